import { SHORT } from "../engine/conditions/runtime.js";
import { children, type Expr, factInfo } from "../language/expression/expr.js";
import { PRIMITIVES } from "../language/expression/functions.js";
import type { Helpers } from "../language/pack/pack.js";

type ExprMeasure<T> = (expr: Expr, helpers: Helpers) => T;

/**
 * Makes a measure of expressions from one step, which is given the results for an expression's children and for the
 * body of the helper that it calls. Results are kept, so a helper is walked once however often it is called.
 */
export function measure<T>(step: (expr: Expr, ofParts: T[], helpers: Helpers) => T): ExprMeasure<T> {
  const known = new WeakMap<Expr, T>();
  const of: ExprMeasure<T> = (expr, helpers) => {
    if (!known.has(expr)) {
      const body = bodyOf(expr, helpers);
      const parts = body === expr ? children(expr) : [...children(expr), body];
      const ofParts = parts.map((part) => of(part, helpers));
      known.set(expr, step(expr, ofParts, helpers));
    }
    return known.get(expr) as T;
  };
  return of;
}

/**
 * Whether evaluating an expression may visit list elements or read weights. One that does neither can be evaluated
 * where the engine would skip it, with no difference in the result, and so needs no lambda around it.
 */
export const isCostly = measure<boolean>(
  (expr, ofParts, helpers) => ofParts.includes(true) || costlyItself(expr, helpers),
);

function costlyItself(expr: Expr, helpers: Helpers): boolean {
  if (expr.kind === "loop") return true;
  if (expr.kind === "fact") return factInfo(expr).readsWeights === true;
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
      return PRIMITIVES[expr.name].visits === true;
  }
}

function bodyOf(expr: Expr, helpers: Helpers): Expr {
  return (expr.kind === "helper" && helpers.get(expr.name)?.body.expr) || expr;
}
