/** Sees in how a shape is written which dimensions of a tensor it takes, so that quantization follows a transpose. */
import { call, fact, int } from "../expression/build.js";
import { type Expr, INT, listOf } from "../expression/expr.js";
import type { Formula } from "../pack/pack.js";

/** The value of each `let` and template parameter of a mapping, by its unique name. */
export type LocalValues = ReadonlyMap<string, Expr>;

const INTS = listOf(INT);
const NOTHING: Expr = { kind: "list", items: [], type: INTS };

/** A list with, for each item of `shape`, the dimension of `tensor` that it is, or -1. It is empty if none shows. */
export function originsOf(shape: Formula, tensor: Formula | undefined, values: LocalValues): Expr {
  if (!tensor) return NOTHING;
  const own = JSON.stringify(resolve(tensor.expr, values));
  const trace = (expr: Expr, known: LocalValues): Expr | undefined => {
    const isTensor = (of: Expr): boolean => JSON.stringify(resolve(of, known)) === own;
    const isShape = (list: Expr): boolean => list.kind === "fact" && list.name === "shape" && isTensor(list.of);
    const dimensionIn = (item: Expr): Expr | undefined => {
      if (item.kind !== "call") return undefined;
      const [of, index] = item.args as [Expr, Expr];
      const reads = item.name === "dim" ? isTensor(of) : item.name === "index" && isShape(resolve(of, known));
      return reads ? index : undefined;
    };
    const list = expr.kind === "local" ? known.get(expr.name) : undefined;
    if (list) return trace(list, known);
    if (expr.kind === "bind") {
      const body = trace(expr.body, new Map(known).set(expr.name, resolve(expr.value, known)));
      return body && { ...expr, body };
    }
    if (isShape(expr)) return call("range", INTS, int(0), fact(tensor.expr, "rank"));
    if (expr.kind === "if")
      return { ...expr, yes: trace(expr.yes, known) ?? NOTHING, no: trace(expr.no, known) ?? NOTHING };
    if (expr.kind === "loop" && expr.macro === "map") {
      const index = dimensionIn(expr.body);
      return index?.kind === "local" && index.name === expr.name ? expr.list : undefined;
    }
    if (expr.kind !== "list") return undefined;
    const items = expr.items.map((item) => {
      const index = constantOf(dimensionIn(resolve(item, known)));
      if (index === undefined || index >= 0) return int(index ?? -1);
      return call("add", INT, fact(tensor.expr, "rank"), int(index));
    });
    return { kind: "list", items, type: INTS };
  };
  return trace(shape.expr, values) ?? NOTHING;
}

function constantOf(expr: Expr | undefined): number | undefined {
  const negated = expr?.kind === "call" && expr.name === "neg";
  const literal = negated ? expr.args[0] : expr;
  return literal?.kind === "literal" ? Number(literal.value) * (negated ? -1 : 1) : undefined;
}

/** What a name stands for. */
function resolve(expr: Expr, values: LocalValues): Expr {
  if (expr.kind === "bind") return resolve(expr.body, new Map(values).set(expr.name, resolve(expr.value, values)));
  const value = expr.kind === "local" ? values.get(expr.name) : undefined;
  if (!value || expr.kind !== "local") return expr;
  const rest = new Map(values);
  rest.delete(expr.name);
  return resolve(value, rest);
}
