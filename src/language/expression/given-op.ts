import { isCustomOp } from "../../model/op-pattern.js";
import { bool, call } from "./build.js";
import { BOOL, type Expr } from "./expr.js";

const isOwnOp = (expr: Expr | undefined): boolean =>
  expr?.kind === "fact" && expr.name === "op" && expr.of.kind === "root" && expr.of.name === "node";

/** A condition with its tests of `node.op` worked out for one op. */
export function givenOp(expr: Expr, op: string): Expr {
  if (isCustomOp(op)) return expr;
  if (expr.kind === "and" || expr.kind === "or") {
    const [left, right] = [givenOp(expr.left, op), givenOp(expr.right, op)];
    const [known, other] = left.kind === "literal" ? [left, right] : [right, left];
    if (known.kind !== "literal") return { ...expr, left, right };
    return known.value === (expr.kind === "or") ? known : other;
  }
  if (expr.kind !== "call") return expr;
  const [first, second] = expr.args;
  if (expr.name === "not" && first) {
    const inner = givenOp(first, op);
    return inner.kind === "literal" ? bool(!inner.value) : call("not", BOOL, inner);
  }
  const items = second?.kind === "list" ? second.items : [second];
  if (!["eq", "ne", "in"].includes(expr.name) || !isOwnOp(first) || items.some((item) => item?.kind !== "literal"))
    return expr;
  return bool(items.some((item) => item?.kind === "literal" && item.value === op) === (expr.name !== "ne"));
}
