/** Reads a lookup table: a real function, at each value that a quantized tensor can hold. */
import { RuleError } from "../diagnostics.js";
import { call, fact, int, literal, local } from "../expression/build.js";
import { BOOL, DOUBLE, type Expr, INT, listOf, type Type } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Formula } from "../pack/pack.js";
import { placeOf } from "../yaml/places.js";
import { fitted } from "./form.js";
import type { ItemSpec } from "./operand.js";

/** The lowest value of each type, and how many it has. */
const DOMAINS = { INT4: [-8, 16], INT8: [-128, 256], UINT8: [0, 256], INT16: [-32768, 65536], UINT16: [0, 65536] };
const REALS = listOf(DOUBLE);

const undecided = (type: Type): Expr => ({ kind: "undecided", type });
const real = (value: Expr): Expr => call("double", DOUBLE, value);

function byType(tensor: Expr, column: 0 | 1): Expr {
  const type = fact(tensor, "type");
  return Object.entries(DOMAINS).reduceRight<Expr>((no, [name, row]) => {
    const test = call("eq", BOOL, type, literal(name, type.type));
    return { kind: "if", test, yes: int(row[column] as number), no, type: INT };
  }, undecided(INT));
}

/** The function's values, from the lowest value of `from` up. They are undecided unless it has one scale. */
export function readReals(spec: ItemSpec, from: Formula, scope: Scope): Formula {
  if (scope.lets.some(({ name }) => name === "x"))
    throw new RuleError(placeOf(spec, "table"), "In a table, x is the real input. Give the let x another name.");
  const locals = new Map(scope.locals).set("x", local("x", DOUBLE));
  const written = fitted(readFormula(spec, "table", { ...scope, locals }), DOUBLE, "A table's function");
  // No name in a rule file has a space, so these hide none.
  const [position, lowest, count] = ["table entry", "table start", "table size"].map((name) => local(name, INT)) as [
    Expr,
    Expr,
    Expr,
  ];
  // With fewer entries than values, they are spread evenly, and the last is one past the highest value.
  const offset = spec.entries
    ? call("div", DOUBLE, real(call("mul", INT, position, count)), real(int(spec.entries - 1)))
    : real(position);
  const steps = call("add", DOUBLE, offset, real(call("sub", INT, lowest, fact(from.expr, "zeroPoint"))));
  const scale = real(fact(from.expr, "scale"));
  const bind = (name: string, value: Expr, body: Expr): Expr => ({ kind: "bind", name, value, body, type: body.type });
  const loop: Expr = {
    kind: "loop",
    macro: "map",
    name: "table entry",
    list: call("range", listOf(INT), int(0), spec.entries ? int(spec.entries) : count),
    body: bind("x", call("mul", DOUBLE, steps, scale), written.expr),
    type: REALS,
  };
  const yes = bind("table start", byType(from.expr, 0), bind("table size", byType(from.expr, 1), loop));
  const test = call("gt", BOOL, scale, literal(0, DOUBLE));
  return { ...written, expr: { kind: "if", test, yes, no: undecided(REALS), type: REALS } };
}
