/** Tells what kind of item a map of keys is, which a JSON Schema could only do with unreadable errors. */

import { RuleError } from "../diagnostics.js";
import type { Side } from "../expression/expr.js";
import { didYouMean } from "../suggest.js";
import { placeOf, placeOfKey } from "../yaml/places.js";
import type { Api } from "./api.js";
import type { ItemSpec } from "./operand.js";

const MODIFIERS = ["for", "in", "let", "when"];
const QUANTIZED = ["scale", "zeroPoint", "scales", "zeroPoints", "axis"];
const SIZED = ["shape", ...QUANTIZED];
const FORM = ["as", ...SIZED];
/** Only an operand with data of its own can be transposed. */
const OWN_FORM = [...FORM, "like", "perm"];

/** The key that makes each kind, with the other keys that it takes and the sides on which it may stand. */
const KINDS: Record<string, { keys: string[]; sides?: Side[] }> = {
  op: { keys: ["inputs", "outputs", "parameters"] },
  emit: { keys: [] },
  cases: { keys: [] },
  use: { keys: ["with", "result"] },
  fail: { keys: [] },
  tensor: { keys: [...FORM, "state"], sides: ["inputs", "outputs"] },
  each: { keys: FORM, sides: ["inputs", "outputs"] },
  omitted: { keys: [], sides: ["inputs", "outputs"] },
  temp: { keys: [...OWN_FORM, "state"], sides: ["outputs"] },
  state: { keys: OWN_FORM, sides: ["outputs"] },
  constant: { keys: OWN_FORM, sides: ["inputs"] },
  table: { keys: ["as", "like", "scale", "zeroPoint", "from", "entries"], sides: ["inputs"] },
  hook: { keys: [...OWN_FORM, "with"], sides: ["inputs"] },
  extension: { keys: ["operand", "bytes", "string"], sides: ["inputs"] },
};
const TYPED_CONSTANT: (typeof KINDS)[string] = { keys: SIZED, sides: ["inputs"] };
const KNOWN = [...MODIFIERS, ...Object.entries(KINDS).flatMap(([kind, { keys }]) => [kind, ...keys])];

/** A key of `KINDS`, or the operand type of a constant. `side` is undefined outside any operation. */
export function kindOf(spec: ItemSpec, side: Side | undefined, api: Api): string {
  const keys = Object.keys(spec);
  const unknown = keys.find((key) => !KNOWN.includes(key) && !api.types.has(key));
  if (unknown !== undefined) {
    const what = unknown === unknown.toUpperCase() ? "operand type" : "key";
    throw new RuleError(
      placeOfKey(spec, unknown),
      `Unknown ${what} ${unknown}.${didYouMean(unknown, [...api.types.keys(), ...KNOWN])}`,
    );
  }
  const kind = Object.keys(KINDS).find((key) => key in spec) ?? keys.find((key) => !KNOWN.includes(key));
  if (kind === undefined) {
    const wanted = side
      ? "an operand type or one of tensor, each, temp, constant, omitted and emit"
      : "op, emit or cases";
    throw new RuleError(placeOf(spec), `This item needs ${wanted}.`);
  }
  const { keys: allowed, sides } = Object.hasOwn(KINDS, kind) ? (KINDS[kind] as typeof TYPED_CONSTANT) : TYPED_CONSTANT;
  const stray = keys.find((key) => key !== kind && !MODIFIERS.includes(key) && !allowed.includes(key));
  if (stray) throw new RuleError(placeOfKey(spec, stray), `${stray} does not go with ${kind} in one item.`);
  if (sides && !(side && sides.includes(side)))
    throw new RuleError(placeOfKey(spec, kind), `${kind} belongs among an operation's ${sides.join(" or ")}.`);
  if (side === "inputs" && "state" in spec) throw new RuleError(placeOfKey(spec, "state"), "Only an output has state.");
  if ("for" in spec !== "in" in spec) throw new RuleError(placeOf(spec), "for and in go together.");
  return kind;
}
