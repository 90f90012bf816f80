/** Typed packs to the data behind the site, which `rules/schema/matrix.schema.json` describes. */

import type { Dialect } from "../../language/dialect.js";
import type { Matrix, Op } from "../../language/schema/matrix.generated.js";
import { closestPattern } from "../../model/op-pattern.js";
import { type Column, describeBackend, type MatrixRow } from "./backend.js";
import { browsingOf } from "./browsing.js";

/** The group with the pattern that matches the op most closely. */
function closest<T>(op: string, groups: [patterns: string[], value: T][]): T {
  const byPattern = Object.fromEntries(groups.flatMap(([patterns, value]) => patterns.map((each) => [each, value])));
  return byPattern[closestPattern(op, byPattern) as string] as T;
}

/** It has a row for each op of the dialect, of the packs, and of `moreOps`. */
export function buildMatrix(columns: Column[], dialect: Dialect, moreOps: string[] = []): Matrix {
  const browsing = browsingOf(dialect.catalogue.dialect);
  const families = Object.keys(browsing.families);
  const names = new Set([...dialect.allOps, ...moreOps, ...columns.flatMap(({ pack }) => [...pack.ops.keys()])]);
  const ops = [...names]
    .sort()
    .map(
      (name): Op => ({
        name,
        code: dialect.catalogue.ops.get(name)?.code,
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
    .sort((a, b) => families.indexOf(a.family) - families.indexOf(b.family));
  const rows = ops.map(({ name, typedBy }): MatrixRow => {
    const { operands } = dialect.scopeOf(name);
    return { name, typed: typedBy.map((each) => operands.get(each)).filter((expr) => expr?.kind === "operand") };
  });
  const { types } = browsing;
  const backends = columns.map((column) => describeBackend(column, rows, types));
  return { format: 1, types, families, ops, backends };
}
