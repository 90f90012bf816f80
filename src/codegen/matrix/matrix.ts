/** Typed packs to the data behind the site, which `rules/schema/matrix.schema.json` describes. */
import browsing from "../../../rules/dialects/tflite/browsing.json";
import type { Dialect } from "../../language/dialect.js";
import type { Matrix, Op } from "../../language/schema/matrix.generated.js";
import { OPS } from "../../model/catalogue.js";
import { type Column, describeBackend, type Row } from "./backend.js";

const FAMILIES = Object.keys(browsing.families);

/** The group with the longest pattern that covers the op. */
function closest<T>(op: string, groups: [patterns: string[], value: T][]): T {
  const fits = groups.flatMap(([patterns, value]) =>
    patterns
      .filter((pattern) => (pattern.endsWith("*") ? op.startsWith(pattern.slice(0, -1)) : op === pattern))
      .map(({ length }) => ({ length, value })),
  );
  return fits.reduce((best, fit) => (fit.length > best.length ? fit : best)).value;
}

export function buildMatrix(columns: Column[], dialect: Dialect): Matrix {
  const builtins = [...OPS.keys()].filter((op) => op !== "CUSTOM");
  const names = new Set([...builtins, "custom:*", ...columns.flatMap(({ pack }) => [...pack.ops.keys()])]);
  const ops = [...names]
    .sort()
    .map(
      (name): Op => ({
        name,
        code: OPS.get(name)?.code,
        family: closest(
          name,
          Object.entries(browsing.families).map(([family, patterns]) => [patterns, family]),
        ),
        ...dialect.operandNames(name),
        typedBy: closest(
          name,
          browsing.typedBy.map(({ ops, operands }) => [ops, operands]),
        ),
      }),
    )
    .sort((a, b) => FAMILIES.indexOf(a.family) - FAMILIES.indexOf(b.family));
  const rows = ops.map(({ name, typedBy }): Row => {
    const { operands } = dialect.scopeOf(name);
    return { name, typed: typedBy.map((each) => operands.get(each)).filter((expr) => expr?.kind === "operand") };
  });
  const { types } = browsing;
  const backends = columns.map((column) => describeBackend(column, rows, types));
  return { format: 1, types, families: FAMILIES, ops, backends };
}
