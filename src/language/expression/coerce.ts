/** The implicit conversions: between kinds of number, and from a string to a version. */
import { call } from "./build.js";
import { DOUBLE, type Expr, FLOAT, INT, listOf, type Type, typeName, VERSION } from "./expr.js";

const NUMBERS: readonly string[] = ["int", "float", "double"];

export const isNumber = (type: Type): boolean => NUMBERS.includes(type.kind);
const sameType = (a: Type, b: Type): boolean => typeName(a) === typeName(b);

/** `expr` as a value of `type`, or `undefined` if it does not convert without being asked. */
export function coerce(expr: Expr, type: Type): Expr | undefined {
  if (sameType(expr.type, type)) return expr;
  if (expr.kind === "undecided") return { ...expr, type };
  if (expr.kind === "list" && type.kind === "list") {
    const items = expr.items.map((item) => coerce(item, type.of));
    return items.every((item) => item !== undefined) ? { kind: "list", items, type } : undefined;
  }
  if (expr.type.kind === "string" && type.kind === "version") return { ...expr, type };
  if (!isNumber(expr.type) || (type.kind !== "float" && type.kind !== "double")) return undefined;
  if (expr.kind === "literal") {
    const value = type.kind === "float" ? Math.fround(Number(expr.value)) : expr.value;
    return Number.isFinite(value) ? { ...expr, value, type } : undefined;
  }
  return expr.type.kind === "double" ? undefined : call(type.kind, type, expr);
}

/** The types that a value of `type` might be converted to, narrowest first. */
function widenings(type: Type): Type[] {
  if (type.kind === "list") return widenings(type.of).map(listOf);
  if (isNumber(type)) return [INT, FLOAT, DOUBLE];
  return type.kind === "string" ? [type, VERSION] : [type];
}

/** Converts expressions to the narrowest of their own types that holds them all. */
export function unify(exprs: Expr[]): Expr[] | undefined {
  const typed = exprs.filter((expr) => !isOpen(expr));
  const [first] = typed;
  if (!first) return exprs.every((expr) => sameType(expr.type, (exprs[0] as Expr).type)) ? exprs : undefined;
  for (const type of widenings(first.type)) {
    if (!typed.some((expr) => sameType(expr.type, type))) continue;
    const converted = exprs.map((expr) => coerce(expr, type));
    if (converted.every((expr) => expr !== undefined)) return converted;
  }
  return undefined;
}

/** `undecided` and `[]` fit whatever stands beside them. */
const isOpen = (expr: Expr): boolean => expr.kind === "undecided" || (expr.kind === "list" && expr.items.length === 0);
