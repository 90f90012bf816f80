import { expect, test } from "vitest";
import { firstNode, loadTexts, mapperOf, nodeGraph } from "../../support/mapping.js";

const add = nodeGraph("ADD", ["FLOAT32[2]", "INT8[2] q(0.5, -3)"], ["FLOAT32[2]"]);
const mapAdd = (map: string, files = {}) =>
  firstNode(mapperOf(loadTexts({ ...files, "ops/a": `- ops: [ADD]\n  map: ${map}` }))(add));

const api = `types:
  INT32: { scalar: int32 }
  FLOAT32: { scalar: float32 }
  REAL: { tensor: float32 }
  BYTE: { tensor: uint8 }
enums:
  Padding: { SAME: 1 }
conversions:
  default:
    - { when: tensor.type == FLOAT32, as: REAL }
    - { when: tensor.type == INT8, as: BYTE, zeroPoint: tensor.zeroPoint + 128 }
templates:
  real:
    parameters: { t: Tensor }
    cases:
      - { when: t.type == INT8, emit: [{ op: WIDEN, inputs: [t], outputs: [{ temp: wide, as: REAL, shape: t.shape }] }, wide] }
      - t
  pair: { parameters: { a: int, b: int }, emit: [INT32: a, INT32: b] }
hooks:
  half: { parameters: { t: Tensor, part: int }, says: Half of it. }
`;
const valuesOf = (inputs: string) =>
  mapAdd(`{ op: X, inputs: [${inputs}] }`, { api }).mapping[0].inputs.map(({ value }) => value);

test("a pack needs no api.yaml", () => {
  const pack = loadTexts({
    "ops/a": `- ops: [CONV_2D]
  map:
    - emit:
        - op: CONV_2D
          inputs: [input, filter, bias, INT32: options.padding, INT32: options.stride_w]
          outputs: [output]`,
  });
  const graph = nodeGraph("CONV_2D", ["FLOAT32[1]", "const FLOAT32[1]"], ["FLOAT32[1]"], {
    options: { padding: "VALID", stride_w: 2 },
  });
  const inputs = [
    { tensor: 0 },
    { tensor: 1 },
    { omitted: true },
    { type: "INT32", value: 1 },
    { type: "INT32", value: 2 },
  ];
  expect(firstNode(mapperOf(pack)(graph)).mapping).toEqual([{ op: "CONV_2D", inputs, outputs: [{ tensor: 2 }] }]);
});

test("operations without operands are only listed", () => {
  const { mapping } = mapAdd(
    "{ emit: [{ when: rhs.type == INT8, op: x.rescale }, { when: lhs.rank > 1, op: x.reshape }, x.add] }",
  );
  expect(mapping).toEqual(["x.rescale", "x.add"].map((op) => ({ op, inputs: [], outputs: [] })));
});

test("an operation among operands is emitted first, with the pack's conversions", () => {
  const wide = { temp: 0, type: "REAL", shape: [2] };
  const real = (tensor: number) => ({ tensor, type: "REAL", shape: [2] });
  expect(mapAdd("{ op: same, inputs: [{ for: t, in: inputs, use: real, with: { t: t } }] }", { api }).mapping).toEqual([
    { op: "WIDEN", inputs: [{ tensor: 1, type: "BYTE", shape: [2], scale: 0.5, zeroPoint: 125 }], outputs: [wide] },
    { op: "ADD", inputs: [real(0), wide], outputs: [real(2)] },
  ]);
});

test("state and hooks are reported with their tensors", () => {
  const map =
    "{ op: X, inputs: [{ hook: half, with: { t: rhs, part: 1 }, as: REAL, shape: '[1]' }], outputs: [state: lhs] }";
  expect(mapAdd(map, { api }).mapping[0]).toMatchObject({
    inputs: [{ hook: "half", args: [1, 1], type: "REAL", shape: [1] }],
    outputs: [{ temp: 0, type: "REAL", shape: [2], state: 0 }],
  });
});

test.each([
  ["{ for: i, in: range(5), let: { j: i * 2 }, when: j > 4, INT32: j }", [6, 8]],
  ["{ let: { a: 1, b: 2 }, use: pair, with: { a: b, b: a } }", [2, 1]],
  ["{ let: { a: 1 }, cases: [{ let: { a: 2 }, when: a > 2, INT32: a }, INT32: a] }", [1]],
  ["FLOAT32: 1.0 / 3.0, REAL: lhs.shape, INT32: SAME", [Math.fround(1 / 3), [2], 1]],
  ["FLOAT32: '-pow(10.0, 39.0)'", ["-Infinity"]],
  ["{ let: { unused: 1 / 0 }, INT32: 1 }", [1]],
])("%s gives %j", (inputs, expected) => {
  expect(valuesOf(inputs)).toEqual(expected);
});

test.each([
  ["{ fail: It cannot. }", "It cannot."],
  ["[{ when: lhs.rank > 4, op: X }]", "No alternative of the mapping applies."],
  ["[{ when: 'lhs.values[0] > 0', op: X }, Y]", "The value of lhs.values[0] > 0 is not known."],
  ["{ op: X, inputs: [INT32: VALID] }", "The value of VALID is not known."],
  [
    "{ emit: [{ when: false, op: X, outputs: [{ temp: t, like: lhs }] }, { op: Y, inputs: [t] }] }",
    "No operation has written the temporary t.",
  ],
  ["{ for: i, in: range(2000000), emit: [{ for: j, in: inputs, emit: [] }] }", "The mapping takes too many steps."],
])("%s keeps the node from passing", (map, message) => {
  const node = mapAdd(map, { api });
  const verdict = message.endsWith("not known.") ? "unknown" : "unsupported";
  expect(node).toMatchObject({ verdict, violations: [{ rule: "acme/ADD/mapping", message }] });
  expect(node.mapping).toBeUndefined();
});

test("a mapping too large to report is left out", () => {
  const mappingError = "The model's mappings are too large to report.";
  expect(mapAdd("{ for: i, in: range(1000000), op: X }")).toMatchObject({ verdict: "supported", mappingError });
});

test("a block's when and an extending pack pick among mappings", () => {
  const base = { "ops/a": `- { ops: [ADD], when: 'target.runtime < "8"', map: OLD }\n- { ops: [ADD], map: NEW }` };
  const child = { "ops/b": "- { ops: [ADD], map: [{ when: target.cores > 4, op: WIDE }] }" };
  const opOn = (target) => firstNode(mapperOf(loadTexts(base, child), target)(add)).mapping[0].op;
  expect([opOn({ runtime: "7" }), opOn({}), opOn({ runtime: "7", cores: 8 })]).toEqual(["OLD", "NEW", "WIDE"]);
});

test("a custom op's own mapping comes before that of its prefix", () => {
  const map = mapperOf(loadTexts({ "ops/a": `- { ops: ["custom:*"], map: ANY }\n- { ops: [custom:one], map: same }` }));
  const opOf = (customName: string) =>
    firstNode(map(nodeGraph("CUSTOM", [], ["FLOAT32[1]"], { customName }))).mapping[0].op;
  expect([opOf("one"), opOf("two")]).toEqual(["one", "ANY"]);
});

test("text from a rule file stays text", () => {
  const name = '`"); process.exit(3); //\\';
  expect(mapAdd(JSON.stringify(name)).mapping[0].op).toBe(name);
  expect(mapAdd(JSON.stringify({ fail: name })).violations[0].message).toBe(name);
});

test("a model mapping names the exported function", () => {
  const backend = `format: 1
id: acme
model:
  map:
    function: model.subgraphs[0].name
    arguments: model.subgraphs[0].inputs.map(t, t.name)
    results: model.signatures[0].outputNames`;
  expect(mapperOf(loadTexts({ backend }))(add).entry).toEqual({
    function: "main",
    arguments: ["t0", "t1"],
    results: null,
  });
});

test("before and after surround every mapping", () => {
  const api = "before: [{ op: OPEN, for: t, in: inputs, when: t.type == INT8 }]\nafter: [CLOSE]";
  expect(mapAdd("{ emit: [A, B] }", { api }).mapping.map(({ op }) => op)).toEqual(["OPEN", "A", "B", "CLOSE"]);
});
