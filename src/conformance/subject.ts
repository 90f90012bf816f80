import type { Backend } from "../engine/backend.js";
import type { Code } from "../engine/compiled.js";
import type { Expr } from "../language/expr.js";
import type { Pack, Stated } from "../language/pack.js";

/** The pack under test, on one target. */
export interface Subject {
  pack: Pack;
  backend: Backend;
  /** Compiles a part of one of the pack's conditions for `backend.run`. */
  print(expr: Expr): Code;
}

export const inScope = ({ backend, print }: Subject, { scope }: Stated): boolean =>
  !scope || backend.run(print(scope.expr)) === true;
