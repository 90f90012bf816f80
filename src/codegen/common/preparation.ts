/** Prints the dialect's conditions behind the facts `dynamic` and `precomputed`, and the order of stateful ops. */
import type { Expr } from "../../language/expression/expr.js";
import type { Printer, Routine } from "./printer.js";

type Aspect = "dynamic" | "precomputed" | "stateful";

/** One function for each distinct condition, with the ops that have it. */
export function printPreparation(printer: Printer): Record<Aspect, { ops: string[]; routine: Routine }[]> {
  const printAspect = (aspect: Aspect): { ops: string[]; routine: Routine }[] => {
    const groups = new Map<string, { ops: string[]; expr: Expr }>();
    for (const [op, preparation] of printer.pack.dialect.preparation) {
      const expr = preparation[aspect]?.expr;
      const key = JSON.stringify(expr);
      if (expr && !groups.get(key)?.ops.push(op)) groups.set(key, { ops: [op], expr });
    }
    return [...groups.values()].map(({ ops, expr }) => ({
      ops,
      routine: printer.function({
        name: printer.freshFunction(`${aspect} like ${ops[0]}`),
        result: printer.type(expr.type),
        roots: ["node"],
        reads: [expr],
        body: (scope) => printer.returning(expr, scope),
      }),
    }));
  };
  return {
    dynamic: printAspect("dynamic"),
    precomputed: printAspect("precomputed"),
    stateful: printAspect("stateful"),
  };
}
