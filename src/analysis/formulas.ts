/** Finds the parts of a typed pack by their shape, so that a new key of the language needs no change here. */
import type { Formula } from "../language/pack/pack.js";

export const isFormula = (value: object): value is Formula => "expr" in value && "text" in value;

/** Every object within a part of a pack for which `wanted` holds. It does not enter formulas or examples' graphs. */
export function partsOf<T extends object>(root: unknown, wanted: (value: object) => value is T): T[] {
  const found: T[] = [];
  const seen = new Set<unknown>([root]);
  // A set's iterator reaches what is added on the way.
  for (const value of seen) {
    if (typeof value !== "object" || value === null) continue;
    if (wanted(value)) found.push(value);
    if ("expr" in value || "subgraphs" in value) continue;
    for (const inner of value instanceof Map ? value.values() : Object.values(value)) seen.add(inner);
  }
  return found;
}
