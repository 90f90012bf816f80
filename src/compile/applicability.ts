/** What a `when` says before any node is at hand, so that `rules explain` can leave out rules that never apply. */
import { children, type Expr } from "../language/expression/expr.js";
import type { Helpers } from "../language/pack/pack.js";

/**
 * The condition with each part undecided that reads more than the target and the op, or `undefined` if that leaves
 * nothing. Where it is false, the condition is false of every node.
 */
export function onOpAndTarget(expr: Expr, helpers: Helpers, known: readonly string[] = []): Expr | undefined {
  if (isKnown(expr, helpers, known)) return expr;
  const inner = (part: Expr, names = known): Expr | undefined => onOpAndTarget(part, helpers, names);
  if (expr.kind === "and" || expr.kind === "or") {
    const [left, right] = [inner(expr.left), inner(expr.right)];
    const undecided: Expr = { kind: "undecided", type: expr.type };
    return (left ?? right) && { ...expr, left: left ?? undecided, right: right ?? undecided };
  }
  if (expr.kind === "call" && expr.name === "not") {
    const operand = inner(expr.args[0] as Expr);
    return operand && { ...expr, args: [operand] };
  }
  if (expr.kind === "bind") {
    const keeps = isKnown(expr.value, helpers, known);
    const body = inner(expr.body, keeps ? [...known, expr.name] : known.filter((name) => name !== expr.name));
    return body && (keeps ? { ...expr, body } : body);
  }
  const helper = expr.kind === "helper" && expr.args.length === 0 ? helpers.get(expr.name) : undefined;
  return helper && inner(helper.body.expr, []);
}

function isKnown(expr: Expr, helpers: Helpers, known: readonly string[]): boolean {
  if (expr.kind === "fact" && expr.of.kind === "root") return expr.name === "op";
  if (expr.kind === "root" || expr.kind === "operand") return false;
  if (expr.kind === "local") return known.includes(expr.name);
  const helper = expr.kind === "helper" ? helpers.get(expr.name) : undefined;
  if (helper?.readsNode || helper?.readsModel) return false;
  const inBody = expr.kind === "bind" || expr.kind === "loop" ? [...known, expr.name] : known;
  return children(expr).every((part, i) => isKnown(part, helpers, i === 0 ? known : inBody));
}
