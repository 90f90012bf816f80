import { expect, test } from "vitest";
import { blockwise, featurePack } from "../../codegen/features.js";
import { firstNode, loadTexts, mapperOf, mistakesIn, nodeGraph } from "../../support/mapping.js";

const map = mapperOf(featurePack());
const nodeOf = (...args: Parameters<typeof nodeGraph>) => firstNode(map(nodeGraph(...args)));
const perChannel = (graph, tensor: number, axis: number) => {
  graph.subgraphs[0].tensors[tensor].quantization = {
    kind: "affine",
    scales: [0.5, 0.25],
    zeroPoints: [0, 1],
    axis,
    blockSize: 0,
  };
  return graph;
};

test("channels follow a transpose, even where all dimensions are equal", () => {
  const io = "INT8[1,2,2,2] q(2, 0)";
  const graph = perChannel(nodeGraph("CONV_2D", [io, "const INT8[2,2,2,2]", "const INT32[2]"], [io]), 1, 0);
  const [once, twice, { inputs }] = firstNode(map(graph)).mapping;
  const quantization = { scales: [0.5, 0.25], zeroPoints: [128, 129] };
  expect(inputs).toMatchObject([
    { ...quantization, axis: 0 },
    { ...quantization, axis: 3 },
    { scales: [1, 0.5], axis: 0 },
  ]);
  expect(once.outputs[0]).toMatchObject({ ...quantization, axis: 1 });
  expect(twice.outputs[0]).toMatchObject({ ...quantization, type: "I16S", axis: 0 });
});

test("channels follow a reshape, and a shape that leaves them open is refused", () => {
  const io = "FLOAT32[1,2,2,2]";
  const depthwise = perChannel(nodeGraph("DEPTHWISE_CONV_2D", [io, "const INT8[1,2,2,2]"], [io]), 1, 3);
  expect(firstNode(map(depthwise)).mapping[0].inputs[0]).toMatchObject({ shape: [2, 2, 1, 2], axis: 3 });
  const dense = (filter: string) => firstNode(map(perChannel(nodeGraph("FULLY_CONNECTED", [io, filter], [io]), 1, 0)));
  expect(dense("const INT8[2,4]").mapping[0].inputs.map(({ axis }) => axis)).toEqual([1, 1, 1]);
  expect(dense("const INT8[2,2]").violations[0].message).toContain("Give it a perm or an axis.");
  expect(dense("const INT8[3,4]").verdict).toBe("unsupported");
});

test.each([
  ["[2]", 3, 0],
  ["[1,1,1,2]", 0, 3],
])("a bias %s that a converter gave the axis %i has the axis %i", (shape, given, axis) => {
  const graph = perChannel(nodeGraph("ADD", [`const INT32${shape}`, "FLOAT32[2]"], ["FLOAT32[2]"]), 0, given);
  expect(firstNode(map(graph)).mapping[0].inputs[0]).toMatchObject({ scales: [0.5, 0.25], axis });
});

test("blocks follow a transpose", () => {
  const [reshaped, transposed] = firstNode(map(blockwise())).mapping[0].inputs;
  expect(reshaped).toEqual({ tensor: 1, type: "I4S", shape: [1, 8, 8], axis: 2, blockSize: 4, blockScales: 3 });
  expect(transposed).toMatchObject({ axis: 0, blockSize: 4, blockScales: 3, blockPerm: [1, 0] });
});

test("each use of a template has its own temporaries", () => {
  const temps = (operands) => operands.map(({ temp }) => temp);
  const { mapping } = nodeOf("ABS", ["INT8[2] q(0.5, 1)"], ["INT8[2] q(1, 0)"]);
  expect(mapping.map(({ inputs }) => temps(inputs))).toEqual([[undefined], [0], [1], [2], [1, 3]]);
  expect(mapping[3].outputs[0]).toEqual({ temp: 3, type: "U8S", shape: [2], scale: 0.5, zeroPoint: 129 });
});

test("a table is quantized as its operand is declared", () => {
  const { table } = nodeOf("LOGISTIC", ["INT8[1] q(0.1, 3)"], ["INT8[1] q(0.00390625, -128)"]).mapping[0].parameters;
  const real = (q: number) => 1 / (1 + Math.exp(-(q - 3) * Math.fround(0.1)));
  expect(table.value).toEqual(Array.from({ length: 256 }, (_, i) => Math.min(255, Math.round(256 * real(i - 128)))));
  const coarse = nodeOf("GELU", ["INT16[1] q(0.000244140625, 0)"], ["INT16[1] q(0.001, 0)"]).mapping[0].parameters
    .table;
  // GELU at -8, -1, 0, 1 and 8.
  expect([0, 14, 16, 18, 32].map((i) => coarse.value[i])).toEqual([0, -159, 0, 841, 8000]);
  expect(nodeOf("LOGISTIC", ["FLOAT32[1]"], ["FLOAT32[1]"]).verdict).toBe("unknown");
});

test("a constant must fit an unsigned or narrow type", () => {
  expect(nodeOf("RESHAPE", ["FLOAT32[15]"], ["FLOAT32[15]"]).verdict).toBe("supported");
  expect(nodeOf("RESHAPE", ["FLOAT32[16]"], ["FLOAT32[16]"]).violations[0].message).toBe(
    "A constant does not fit U4S.",
  );
});

test("a pack's own helper comes before a newer function of its name", () => {
  const backend = 'format: 1\nid: acme\ndefine: { "log(n: int)": n + 1 }';
  const pack = loadTexts({ backend, "ops/a": "- { ops: [ABS], map: { op: X, inputs: [INT32: log(1)] } }" });
  expect(firstNode(mapperOf(pack)(nodeGraph("ABS", ["FLOAT32[1]"], ["FLOAT32[1]"]))).mapping[0].inputs[0].value).toBe(
    2,
  );
});

const api = `operations:
  X: { inputs: { operands: tensor* }, parameters: { axis: INT32, either: INT32|FLOAT32? } }
  Y: {}
templates:
  blind: { emit: [{ op: Y, inputs: [pre] }] }
  reads: { parameters: { x: Tensor }, emit: [{ op: Y, when: x.rank > 1 }] }
  empty: { returns: y, emit: [Y] }
`;
const PRE = "{ op: Y, outputs: [{ temp: pre, as: TENSOR_INT32 }] }";

test.each([
  ["{ op: X }", "X needs the parameter axis."],
  ["{ op: X, parameters: { axis: 1, axes: 1 } }", "X has no parameter axes. Did you mean axis?"],
  ["{ op: X, parameters: { axis: { FLOAT32: 1.0 } } }", "X takes axis (INT32) here"],
  ["{ op: X, parameters: { axis: 1, either: 1 } }", "Say which type"],
  [`{ emit: [${PRE}, { use: blind }] }`, "with: { pre: pre }"],
  [`{ emit: [${PRE}, { use: reads, with: { x: pre } }] }`, "x was given a temporary"],
  ["{ use: reads, with: { x: lhs }, result: r }", "returns nothing"],
  ["{ use: empty, result: r }", "makes no temporary y"],
  ["{ op: Y, inputs: [{ table: x, as: INT32 }] }", "A table is a tensor"],
  ["{ op: Y, inputs: [{ tensor: lhs, perm: '[0]' }] }", "perm does not go with tensor"],
])("%s is a mistake", (mapping, message) => {
  expect(mistakesIn({ api, "ops/a": `- ops: [ADD]\n  map: ${mapping}` })).toEqual([expect.stringContaining(message)]);
});
