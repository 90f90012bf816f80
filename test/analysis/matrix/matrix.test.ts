import { describe, expect, test } from "vitest";
import { matrixCsv } from "../../../src/analysis/matrix/csv.js";
import { buildMatrix } from "../../../src/analysis/matrix/matrix.js";
import { Diagnostics } from "../../../src/language/diagnostics.js";
import { Dialect } from "../../../src/language/dialect.js";
import { dialectSource } from "../../../src/project/packs/dialects.js";
import { loadTexts } from "../../support/mapping.js";

const dialect = new Dialect(dialectSource(), new Diagnostics());

function matrixOf(blocks: object[], backend?: object) {
  const texts = {
    "ops/all": JSON.stringify(blocks),
    ...(backend && { backend: JSON.stringify({ format: 1, id: "acme", ...backend }) }),
  };
  const { pack, diagnostics } = loadTexts(texts);
  expect(diagnostics).toEqual([]);
  return buildMatrix(
    [{ pack, locate: (place) => place, keyOf: (op) => op, adviceFor: () => "", evidenceFor: () => "" }],
    dialect,
  );
}

const rule = (check: string, rest = {}) => ({ require: { it: { check, says: "It holds.", ...rest } } });
const FLOAT = { types: [{ input: "FLOAT32" }] };

describe("a cell's status for any type, float32 and int8", () => {
  test.each([
    [{}, "supported supported supported"],
    [FLOAT, "supported supported unsupported"],
    [{ types: [{ output: "FLOAT32" }] }, "supported supported unsupported"],
    [{ types: [{ inputs: "FLOAT32" }] }, "supported supported unsupported"],
    [{ types: [{ input: "FLOAT32", when: "input.rank == 4" }] }, "conditional conditional unsupported"],
    [
      { types: [{ input: "FLOAT32" }, { input: "INT8", when: 'target.runtime < "8"' }] },
      "supported supported unsupported",
    ],
    [{ maxVersion: 2 }, "conditional conditional conditional"],
    [{ when: 'target.runtime < "8"' }, "unsupported unsupported unsupported"],
    [rule("target.cores > 8"), "unsupported unsupported unsupported"],
    [rule("target.cores < 8 || input.rank == 1"), "supported supported supported"],
    [rule("input.scale > 0.0", { when: "input.type == INT8" }), "conditional supported conditional"],
    [rule("node.op == MUL || input.rank == 1"), "conditional conditional conditional"],
    [rule("input.rank < 5", { effect: "wrong-results" }), "conditional conditional conditional"],
    [rule("input.type != INT8", { effect: "aborts-setup" }), "conditional supported unsupported"],
    [rule("false", { effect: "driver-decides" }), "conditional conditional conditional"],
    [rule("sum(range(2000000)) > 0"), "conditional conditional conditional"],
    [rule("undecided"), "unknown unknown unknown"],
    [rule("input.rank < 5 && undecided"), "unknown unknown unknown"],
    [rule("input.type == FLOAT32 || undecided"), "conditional supported unknown"],
    [rule("decided(rhs.values)"), "conditional conditional conditional"],
    [rule("size(inputs.map(t, t.type).filter(t, t == INT8)) == 0"), "conditional conditional unsupported"],
    [
      rule("((input.rank > 1 ? inputs : [rhs]) + outputs).all(t, t.type != INT8)"),
      "conditional conditional unsupported",
    ],
    [rule("output.constant || output.type != INT8"), "conditional supported unsupported"],
    [rule("!output.variable"), "conditional conditional conditional"],
    [
      { ...FLOAT, fold: { when: "input.constant", follows: "any-consumer", says: "Folded." } },
      "conditional conditional conditional",
    ],
  ])("%j", (block, expected) => {
    const [{ ops, defaultTarget }] = matrixOf([{ ops: ["ADD"], ...block }]).backends;
    const cell = ops.ADD.cells[defaultTarget];
    expect([cell, cell.byType.FLOAT32 ?? cell, cell.byType.INT8 ?? cell].map(({ status }) => status).join(" ")).toBe(
      expected,
    );
  });

  test("a shared rule makes every op conditional, and grants none", () => {
    const [{ ops }] = matrixOf([{ ops: ["ADD"] }, { ops: "all", ...rule("input.rank < 5") }]).backends;
    expect([ops.ADD, ops.MUL].map(({ cells }) => cells[0].status)).toEqual(["conditional", "unsupported"]);
  });
});

test("a kernel is called optimized only if no node can miss it", () => {
  const kernels = {
    odd: { when: "input.type == INT16 && input.rank > 4", use: "reference", says: "Odd." },
    fast: { when: "input.type in [INT8, INT16]", use: "optimized", says: "Fast." },
  };
  const [cell] = matrixOf([{ ops: ["ADD"], kernels }], { placement: { kind: "kernel" } }).backends[0].ops.ADD.cells;
  const { INT8, INT16, FLOAT32 } = cell.byType;
  expect([cell, INT8, INT16, FLOAT32].map(({ kernel }) => kernel)).toEqual([
    "mixed",
    "optimized",
    "mixed",
    "reference",
  ]);
});

test("targets are what the rules tell apart, and versions keep the pack's order", () => {
  const parameters = {
    mode: { type: "string", values: ["new", "old"], default: "new" },
    unused: { type: "int", values: [1, 2], default: 1 },
    release: { type: "version", values: ["19", "2", "3"], default: "3" },
  };
  const [backend] = matrixOf([{ ops: ["ADD"], when: 'target.mode == "new" && target.release < "10"' }], {
    parameters,
  }).backends;
  expect(backend.targets.map(({ label }) => label)).toEqual([
    ...["19", "2", "3"].map((each) => `mode=new, release=${each}`),
    "mode=old",
  ]);
  expect([backend.defaultTarget, backend.versionParameter, backend.ops.ADD.since]).toEqual([2, "release", "2"]);
});

test("a mapping's picture has its alternatives, temporaries and lets", () => {
  const emit = [
    { op: "ABS", inputs: ["input"], outputs: [{ temp: "size", as: "TENSOR_FLOAT32", shape: "input.shape" }] },
    { op: "ADD", inputs: ["size", { INT32: "axis" }] },
  ];
  const block = { ops: ["ABS"], let: { axis: "input.rank - 1" }, map: [{ when: "input.rank > 4", emit }, "same"] };
  const first = [
    { name: "ABS", outputs: [{ role: "temporary", text: "size" }] },
    { name: "ADD", inputs: [{ text: "size" }, { type: "INT32", text: "axis" }] },
  ];
  expect(matrixOf([block]).backends[0].ops.ABS.mapping).toMatchObject({
    items: [{ kind: "choice", cases: [{ when: "input.rank > 4", items: first }, { items: [{ name: "ABS" }] }] }],
    lets: [{ name: "axis", text: "input.rank - 1" }],
  });
});

test("CSV quotes its fields and starts no formula", () => {
  const matrix = matrixOf([{ ops: ['custom:a,"b"'] }]);
  matrix.backends[0].ops['custom:a,"b"'].cells[0].evidence = "=1+1";
  expect(matrixCsv(matrix)).toMatch(/^"custom:a,""b""",Custom,acme,.*,'=1\+1\r$/m);
});
