/** The numbers at which an op's rules may change their minds. */
import { descendants, type Expr } from "../../language/expression/expr.js";
import type { Rule } from "../../language/pack/pack.js";
import type { Subject } from "../subject.js";
import type { Hints } from "./draw.js";

export const SMALL: Hints = { ints: [1, 2, 3, 4, 8], reals: [0.5, 1, 2] };
const MAX_INT = 2 ** 22;

export function hintsOf({ pack, backend }: Subject, { when, check }: Rule): Hints {
  const numbers = new Set<number>();
  const entered = new Set<string>();
  const visit = (root: Expr | undefined): void => {
    for (const expr of root ? descendants(root) : []) {
      const value = expr.kind === "parameter" ? backend.target[expr.name] : expr.kind === "literal" && expr.value;
      if (typeof value === "number" && value !== 0) numbers.add(Math.abs(value));
      if (expr.kind !== "helper" || entered.has(expr.name)) continue;
      entered.add(expr.name);
      visit(pack.helpers.get(expr.name)?.body.expr);
    }
  };
  visit(when?.expr);
  visit(check.expr);
  // A limit may be on a product of two sizes.
  const ints = [...numbers]
    .filter(Number.isInteger)
    .flatMap((n) => [n - 1, n, n + 1, 2 * n, Math.ceil(Math.sqrt(n + 1))]);
  const reals = [...numbers].flatMap((n) => [n, n * 0.99, n * 1.01, 1 / n]);
  return { ints: [...SMALL.ints, ...ints.filter((n) => n <= MAX_INT)], reals: [...SMALL.reals, ...reals] };
}
