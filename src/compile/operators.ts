/** The primitives that JavaScript has an operator for, and so need no call once their arguments are decided. */

import type { Expr } from "../language/expression/expr.js";
import type { Primitive } from "../language/expression/functions.js";

type CallExpr = Expr & { kind: "call" };

const COMPARISONS: Partial<Record<Primitive, string>> = { eq: "===", ne: "!==", lt: "<", le: "<=", gt: ">", ge: ">=" };

export interface Operator {
  args: Expr[];
  /** Prints the operation on decided values. Its result is decided. It may repeat the first if `repeats` is set. */
  print(...values: string[]): string;
  repeats?: true;
}

export function operatorFor({ name, args }: CallExpr): Operator | undefined {
  const [first, second] = args as [Expr, Expr];
  if (name === "not") return { args, print: (a) => `!${a}` };
  if (name === "abs" || name === "min" || name === "max") return { args, print: (...all) => `Math.${name}(${all})` };
  const isSequence = first.type.kind === "list" || first.type.kind === "bytes";
  if (isSequence) return name === "size" ? { args, print: (a) => `${a}.length` } : undefined;
  const comparison = COMPARISONS[name];
  if (comparison) return { args, print: (a, b) => `${a}${comparison}${b}` };
  const members = name === "in" && second.kind === "list" ? second.items : [];
  if (members.length === 0 || members.length > 8 || members.some(({ kind }) => kind !== "literal")) return undefined;
  return {
    args: [first, ...members],
    print: (a, ...others) => others.map((other) => `${a}===${other}`).join("||"),
    repeats: true,
  };
}
