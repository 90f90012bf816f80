import type { Backend } from "../engine/backend.js";
import type { Code } from "../engine/compiled.js";
import type { Expr } from "../language/expression/expr.js";
import type { Pack, Stated } from "../language/pack/pack.js";

/** The pack under test, on one target. */
export interface Subject {
  pack: Pack;
  backend: Backend;
  /** Compiles a part of one of the pack's conditions for `backend.run`. */
  print(expr: Expr): Code;
}

export const appliesToTarget = ({ backend, print }: Subject, { targetCondition }: Stated): boolean =>
  !targetCondition || backend.run(print(targetCondition.expr)) === true;
