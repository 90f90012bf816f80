import { expect, test } from "vitest";
import { buildMatrix } from "../../../src/analysis/matrix/matrix.js";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { Diagnostics } from "../../../src/language/diagnostics.js";
import { Dialect } from "../../../src/language/dialect.js";
import { defaultTarget } from "../../../src/language/pack/target.js";
import { opName } from "../../../src/model/op-pattern.js";
import { bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { dialectSource } from "../../../src/project/packs/dialects.js";
import { Packs } from "../../../src/project/packs/packs.js";
import { columnOf } from "../../../src/site-build/pack.js";
import { probes } from "../../support/probes.js";

const dialect = new Dialect(dialectSource(), new Diagnostics());

test("on the probes, the engine contradicts no cell of a shipped pack, and reports no rule that the cell omits", async () => {
  const packs = await Packs.open();
  const loaded = [];
  for (const id of packs.ids) if ((await packs.compiled(id)).dialect === "tflite") loaded.push(await packs.load(id));
  const compiled = loaded.map((each) => each.compiled);
  const columns = loaded.map(({ pack, compiled }) =>
    columnOf(pack, new Backend(compiled, defaultTarget(pack.parameters)), (place) => place),
  );
  const matrix = buildMatrix(columns, dialect);
  expect(matrix.ops.filter(({ family }) => family === "Other").map(({ name }) => name)).toEqual([
    "DELEGATE",
    "PLACEHOLDER_FOR_GREATER_OP_CODES",
  ]);
  const graphs = [...probes()]
    .map(({ bytes }) => readGraph(bytesSource(bytes)))
    .filter(({ subgraphs }) => subgraphs[0].nodes.length === 1);
  const rows = new Map(matrix.ops.map((op) => [op.name, op]));
  const faults = new Set<string>();
  const seen = new Set<string>();
  for (const { id, targets, ops, rules } of matrix.backends) {
    for (const [t, { spec, parameters }] of targets.entries()) {
      const backend = new Backend(
        compiled.find((pack) => pack.id === id),
        parameters,
      );
      for (const graph of graphs.filter((_, n) => n % targets.length === t)) {
        const [
          {
            nodes: [node],
            tensors,
          },
        ] = graph.subgraphs;
        const row = rows.get(opName(node));
        if (!row) continue;
        const typeOf = ({ side, index }) => tensors[node[side][index]]?.type;
        const types = new Set(row.typedBy.map((name) => typeOf(dialect.scopeOf(row.name).operands.get(name))));
        const cell = ops[row.name].cells[t];
        const typed =
          types.size === 1 &&
          node.inputs.some((index) => index >= 0 && !tensors[index].data) &&
          cell.byType[[...types][0]];
        const { verdict, placement, violations, hazards } = checkGraph(backend, graph, "").subgraphs[0].nodes[0];
        for (const { status, kernel, rules: listed } of [cell, typed].filter(Boolean)) {
          const ruleOf = ({ rule }) => listed.map((index) => rules[index]).find(({ id }) => id === rule);
          const reported = [...violations, ...hazards].filter(({ rule }) => !rule.endsWith("/catalogue"));
          const isWrong = {
            supported: reported.some((each) => !ruleOf(each)?.types),
            conditional: !reported.every(ruleOf),
            unknown: verdict === "supported",
            unsupported: verdict === "supported" && hazards.length === 0,
          }[status];
          const isOtherKernel =
            verdict === "supported" && ["optimized", "reference"].includes(kernel) && kernel !== placement;
          if (isWrong || isOtherKernel) faults.add(`${spec} ${row.name} ${[...types]}: ${status}, ${verdict}`);
          seen.add(status);
        }
      }
    }
  }
  expect([...faults]).toEqual([]);
  expect([...seen]).toEqual(expect.arrayContaining(["supported", "conditional", "unsupported"]));
});
