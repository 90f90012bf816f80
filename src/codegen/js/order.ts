/** Which side of `&&` or `||` to evaluate first. Either order gives the same value, since no condition throws. */
import { COMMON_FACTS } from "../../engine/likeness.js";
import type { Expr } from "../../language/expr.js";
import type { Pack } from "../../language/pack.js";
import { partsOf } from "../cost.js";

/** Whether the expression itself, apart from its parts, reads something in which alike nodes may differ. */
export function readsParticular(expr: Expr): boolean {
  if (expr.kind === "fact") return !COMMON_FACTS[expr.of.type.kind]?.includes(expr.name);
  if (expr.kind === "option") return expr.type.kind === "list" || expr.type.kind === "bytes";
  return expr.kind === "call" && expr.name === "dim";
}

const general = new WeakMap<Expr, boolean>();

/** Whether it is the same for all alike nodes, and loops only over short lists: their operands, and literals. */
function isGeneral(expr: Expr, helpers: Pack["helpers"]): boolean {
  if (!general.has(expr)) {
    const isRange = expr.kind === "call" && expr.name === "range";
    const parts = partsOf(expr, helpers);
    general.set(expr, !isRange && !readsParticular(expr) && parts.every((part) => isGeneral(part, helpers)));
  }
  return general.get(expr) as boolean;
}

/** A general side goes first: where it settles the value, it does so for all alike nodes. */
export function inOrder({ left, right }: Expr & { kind: "and" | "or" }, helpers: Pack["helpers"]): [Expr, Expr] {
  return !isGeneral(left, helpers) && isGeneral(right, helpers) ? [right, left] : [left, right];
}
