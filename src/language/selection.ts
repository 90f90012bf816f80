/** Which ops a block applies to. */
import { OPS } from "../model/catalogue.js";
import { type Diagnostics, Mistake } from "./diagnostics.js";
import type { Place } from "./pack.js";
import { namesIn, placeOf } from "./places.js";
import type { Block } from "./schema/ops.generated.js";
import { didYouMean } from "./suggest.js";

export interface Selection {
  shared: boolean;
  /** Builtins, custom ops and prefixes. */
  ops: string[];
  except: string[];
}

export function checkOpName({ name, place }: { name: string; place: Place }): string {
  if (/^custom:./s.test(name) || (OPS.has(name) && name !== "CUSTOM")) return name;
  if (name === "all") throw new Mistake(place, "Write ops: all, without brackets.");
  if (OPS.has(name.toUpperCase()) && name.toUpperCase() !== "CUSTOM")
    throw new Mistake(place, `Unknown op ${name}: builtins are in upper case. Did you mean ${name.toUpperCase()}?`);
  const advice = name === "CUSTOM" ? "" : didYouMean(name, OPS.keys());
  throw new Mistake(place, `Unknown op ${name}.${advice || " Write a custom op as custom:NAME."}`);
}

export function readSelection(block: Block, diagnostics: Diagnostics): Selection {
  const read = (key: "ops" | "except"): string[] => [
    ...new Set(diagnostics.attemptEach(namesIn(block, key), checkOpName)),
  ];
  const shared = block.ops === "all";
  const granted = block.grants ? [...OPS.keys()].map((op) => (op === "CUSTOM" ? "custom:*" : op)) : [];
  const selection = { shared, ops: shared ? granted : read("ops"), except: read("except") };
  if (block.except && !shared && !selection.ops.some((op) => op.endsWith("*")))
    diagnostics.error(placeOf(block, "except"), "except goes with ops: all, or with a prefix such as custom:*.");
  return selection;
}

const covers = (pattern: string, op: string): boolean =>
  pattern.endsWith("*") ? op.startsWith(pattern.slice(0, -1)) : pattern === op;

/** `op` may be a prefix itself, and then stands for the custom ops that nothing names more exactly. */
export function selects({ shared, ops, except }: Selection, op: string): boolean {
  return (shared || ops.some((pattern) => covers(pattern, op))) && !except.some((pattern) => covers(pattern, op));
}
