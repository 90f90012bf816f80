/** Constructors of typed expressions, for the type checker and for the rules that shorthands stand for. */

import { BOOL, type Expr, factInfo, INT, NODE, STRING, type Type, typeNamed } from "./expr.js";
import type { Primitive } from "./functions.js";

export const THIS_NODE: Expr = { kind: "root", name: "node", type: NODE };

export const literal = (value: boolean | number | string, type: Type): Expr => ({ kind: "literal", value, type });
export const bool = (value: boolean): Expr => literal(value, BOOL);
export const int = (value: number): Expr => literal(value, INT);
export const string = (value: string): Expr => literal(value, STRING);
export const local = (name: string, type: Type): Expr => ({ kind: "local", name, type });
export const call = (name: Primitive, type: Type, ...args: Expr[]): Expr => ({ kind: "call", name, args, type });

/** The code that the dialect gives a member of an enum. */
export const enumCode = (member: Expr, codes: Readonly<Record<string, number>> | undefined): Expr => ({
  kind: "call",
  name: "code",
  args: [member],
  type: INT,
  codes,
});

/** `name` must be a fact of the entity that `of` is. */
export function fact(of: Expr, name: string): Expr {
  return { kind: "fact", of, name, type: typeNamed(factInfo({ of, name }).type) };
}

/** Joins terms with `&&` or `||` in a balanced tree, so that a long table does not make a deep expression. */
export function joined(kind: "and" | "or", terms: Expr[]): Expr {
  if (terms.length <= 1) return terms[0] ?? bool(kind === "and");
  const half = Math.ceil(terms.length / 2);
  return { kind, left: joined(kind, terms.slice(0, half)), right: joined(kind, terms.slice(half)), type: BOOL };
}
