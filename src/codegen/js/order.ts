/** Which side of `&&` or `||` to evaluate first. Three-valued logic gives the same value in either order. */
import { COMMON_FACTS } from "../../engine/likeness.js";
import type { Expr } from "../../language/expr.js";
import type { Pack } from "../../language/pack.js";
import { measure } from "../cost.js";

/** Whether the expression itself, apart from its parts, reads something in which alike nodes may differ. */
export function readsParticular(expr: Expr): boolean {
  if (expr.kind === "fact") return !COMMON_FACTS[expr.of.type.kind]?.includes(expr.name);
  if (expr.kind === "option") return expr.type.kind === "list" || expr.type.kind === "bytes";
  return expr.kind === "call" && expr.name === "dim";
}

/** Whether it is the same for all alike nodes, and loops only over short lists: their operands, and literals. */
const isGeneral = measure<boolean>((expr, ofParts) => {
  const isRange = expr.kind === "call" && expr.name === "range";
  return !isRange && !readsParticular(expr) && !ofParts.includes(false);
});

/** A general side goes first: where it settles the value, it does so for all alike nodes. */
export function inOrder({ left, right }: Expr & { kind: "and" | "or" }, helpers: Pack["helpers"]): [Expr, Expr] {
  return !isGeneral(left, helpers) && isGeneral(right, helpers) ? [right, left] : [left, right];
}
