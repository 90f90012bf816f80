/** Which ops a block applies to. */

import type { Catalogue } from "../../model/catalogue.js";
import { ANY_COMPOSITE, isCompositeOp, isPrefix, matchesOp, ownName } from "../../model/op-pattern.js";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import type { Dialect } from "../dialect.js";
import type { Block } from "../schema/ops.generated.js";
import { didYouMean } from "../suggest.js";
import { namesIn, placeOf } from "../yaml/places.js";
import type { Place } from "./pack.js";

export interface Selection {
  shared: boolean;
  /** Builtins, custom ops, composites and prefixes. */
  ops: string[];
  except: string[];
}

export function checkOpName({ name, place }: { name: string; place: Place }, { ops }: Catalogue): string {
  if (isCompositeOp(name) && !ops.has(ANY_COMPOSITE)) throw new RuleError(place, "This dialect has no composites.");
  if (ownName(name) !== "" || (ops.has(name) && name !== "CUSTOM")) return name;
  if (name === "all") throw new RuleError(place, "Write ops: all, without brackets.");
  if (ops.has(name.toUpperCase()) && name.toUpperCase() !== "CUSTOM")
    throw new RuleError(place, `Unknown op ${name}: builtins are in upper case. Did you mean ${name.toUpperCase()}?`);
  const advice = name === "CUSTOM" ? "" : didYouMean(name, ops.keys());
  throw new RuleError(place, `Unknown op ${name}.${advice || " Write a custom op as custom:NAME."}`);
}

export function readSelection(block: Block, dialect: Dialect, diagnostics: Diagnostics): Selection {
  const read = (key: "ops" | "except"): string[] => [
    ...new Set(diagnostics.attemptEach(namesIn(block, key), (op) => checkOpName(op, dialect.catalogue))),
  ];
  const shared = block.ops === "all";
  const granted = block.grants ? dialect.allOps : [];
  const selection = { shared, ops: shared ? granted : read("ops"), except: read("except") };
  if (block.except && !shared && !selection.ops.some((op) => isPrefix(op) || op === ANY_COMPOSITE))
    diagnostics.error(placeOf(block, "except"), "except goes with ops: all, or with a prefix such as custom:*.");
  return selection;
}

export function selects({ shared, ops, except }: Selection, op: string): boolean {
  return (shared || ops.some((pattern) => matchesOp(pattern, op))) && !except.some((pattern) => matchesOp(pattern, op));
}
