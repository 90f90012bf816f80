/** Whether a change of placement or of the loader can keep nodes from the backend. */
import type { Logic, Term } from "../logic.js";
import type { Difference } from "./changes.js";

/** For the keys whose direction is known: a value's rank, which is higher where the backend gets more. */
const GENEROSITY: Record<string, (value: unknown) => number> = {
  maxPartitions: (most) => (Number(most) > 0 ? Number(most) : Infinity),
  minNodes: (least) => -Math.max(1, Number(least)),
  staticOnly: (only) => -Number(only),
};

/** Both maps hold the keys of `placement` that are set. */
export function placementChanges(logic: Logic, before: Map<string, Term>, after: Map<string, Term>): Difference[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key): Difference[] => {
    const [old, now] = [before.get(key) ?? logic.value(null), after.get(key) ?? logic.value(null)];
    if (old === now) return [];
    if (old.op !== "value" || now.op !== "value") return [{ kind: "reworked", text: `placement.${key} changed.` }];
    const text = `placement.${key} changed from ${old.value ?? "unset"} to ${now.value ?? "unset"}.`;
    if (key === "kind")
      return [{ kind: [old, now].some(({ value }) => value === "partition") ? "reworked" : "other", text }];
    const rank = GENEROSITY[key];
    if (!rank) return [{ kind: "reworked", text }];
    const [was, is] = [rank(old.value), rank(now.value)];
    return was === is ? [] : [{ kind: is < was ? "tightened" : "loosened", text }];
  });
}

/** Both terms are an outline's `runtime`. A newer runtime has the op versions of an older one. */
export function runtimeChanges(before: Term, after: Term): Difference[] {
  if (before === after) return [];
  if (before.op !== "value" || after.op !== "value") return [{ kind: "reworked", text: "The loader changed." }];
  const [was, is] = [Number(before.value ?? Infinity), Number(after.value ?? Infinity)];
  if (is > was)
    return [{ kind: "loosened", text: `Files ${is === Infinity ? "need load in no" : "load in a newer"} runtime.` }];
  return [{ kind: "tightened", text: `Files must load in ${was === Infinity ? "the" : "an older"} runtime.` }];
}
