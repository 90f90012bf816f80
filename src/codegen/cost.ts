import { SHORT } from "../engine/runtime.js";
import { children, type Expr, type Primitive } from "../language/expr.js";
import type { Pack } from "../language/pack.js";

const VISITING: ReadonlySet<Primitive> = new Set([
  ...(["concat", "range", "slice", "sum", "product", "sorted", "distinct", "flatten", "least", "greatest"] as const),
  ...(["startsWith", "endsWith", "contains", "split", "join"] as const),
]);

/** Saves walking a helper again at each call of it. */
const known = new WeakMap<Expr, boolean>();

/**
 * Whether evaluating an expression may visit list elements or read weights. One that does neither can be evaluated
 * where the engine would skip it, with no difference in the result, and so needs no lambda around it.
 */
export function isCostly(expr: Expr, helpers: Pack["helpers"]): boolean {
  if (!known.has(expr))
    known.set(expr, costlyItself(expr, helpers) || partsOf(expr, helpers).some((part) => isCostly(part, helpers)));
  return known.get(expr) as boolean;
}

function costlyItself(expr: Expr, helpers: Pack["helpers"]): boolean {
  if (expr.kind === "loop") return true;
  if (expr.kind === "fact") return expr.name === "values" || expr.name === "floats";
  if (expr.kind !== "call") return false;
  const [first, second] = expr.args as [Expr, Expr];
  switch (expr.name) {
    case "eq":
    case "ne":
      return first.type.kind === "list" || first.type.kind === "bytes";
    case "size":
      return first.type.kind === "string";
    case "compareVersions":
      return !expr.args.every(({ kind }) => kind === "literal" || kind === "parameter");
    case "in": {
      const list = bodyOf(second, helpers);
      const isScalar = /^(bool|int|float|double|string|version|enum)$/.test(first.type.kind);
      return !(isScalar && list.kind === "list" && list.items.length <= SHORT);
    }
    default:
      return VISITING.has(expr.name);
  }
}

function bodyOf(expr: Expr, helpers: Pack["helpers"]): Expr {
  return (expr.kind === "helper" && helpers.get(expr.name)?.body.expr) || expr;
}

/** An expression's children, and the body of the helper that it calls. */
export function partsOf(expr: Expr, helpers: Pack["helpers"]): Expr[] {
  const body = bodyOf(expr, helpers);
  return body === expr ? children(expr) : [...children(expr), body];
}
