/** Constructors of typed expressions, for the type checker and for the rules that shorthands stand for. */
import { BOOL, type Entity, type Expr, INT, NODE, type Primitive, STRING, type Type } from "./expr.js";
import { FACTS } from "./facts.js";

export const THIS_NODE: Expr = { kind: "root", name: "node", type: NODE };

export const literal = (value: boolean | number | string, type: Type): Expr => ({ kind: "literal", value, type });
export const bool = (value: boolean): Expr => literal(value, BOOL);
export const int = (value: number): Expr => literal(value, INT);
export const string = (value: string): Expr => literal(value, STRING);
export const local = (name: string, type: Type): Expr => ({ kind: "local", name, type });
export const call = (name: Primitive, type: Type, ...args: Expr[]): Expr => ({ kind: "call", name, args, type });

/** `name` must be a fact of the entity that `of` is. */
export function fact(of: Expr, name: string): Expr {
  return { kind: "fact", of, name, type: FACTS[of.type.kind as Entity][name] as Type };
}

/** Joins terms with `&&` or `||` in a balanced tree, so that a long table does not make a deep expression. */
export function joined(kind: "and" | "or", terms: Expr[]): Expr {
  if (terms.length <= 1) return terms[0] ?? bool(kind === "and");
  const half = Math.ceil(terms.length / 2);
  return { kind, left: joined(kind, terms.slice(0, half)), right: joined(kind, terms.slice(half)), type: BOOL };
}
