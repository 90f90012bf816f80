import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseTensor } from "../../src/model/build.js";
import { bytesSource } from "../../src/model/source.js";
import { readGraph } from "../../src/model/tflite/read.js";
import { firstNode, loadShipped, mapperOf, nodeGraph } from "../support/mapping.js";
import { probes } from "../support/probes.js";

const packs = { neuron: loadShipped("neuron"), nnapi: loadShipped("nnapi") };
const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

test.each(Object.keys(packs))("every op that %s takes has a mapping", (id) => {
  const { ops, mappings } = packs[id].pack;
  expect([...ops.keys()].filter((op) => !mappings.ops.has(op))).toEqual([]);
});

test.each([
  ["neuron-8", packs.neuron, { runtime: "8" }],
  ["nnapi-30", packs.nnapi, { sdk: 30 }],
])("the probes are mapped as the delegate mapped them for %s", (name, pack, target) => {
  const recorded = JSON.parse(gunzipSync(fixture(`${name}-mappings.json.gz`)).toString());
  const map = mapperOf(pack, target);
  const mapped = [...probes()].filter(({ name }) => name in recorded);
  expect(mapped).toHaveLength(Object.keys(recorded).length);
  for (const { name, bytes } of mapped)
    expect(firstNode(map(readGraph(bytesSource(bytes)))).mapping, name).toMatchObject(recorded[name]);
});

describe("neuron", () => {
  const customOp = (name: string, target = {}) =>
    mapperOf(packs.neuron, target)(readGraph(bytesSource(fixture(`custom-ops/${name}.tflite`)))).subgraphs[0].nodes;

  test.each([
    ["7", 0x0100],
    ["8", 0x0200],
  ])("on runtime %s a compiled network is an operand of type %i", (runtime, id) => {
    const name = "com.mediatek.compiled_network";
    expect(customOp("precompile_mixed_split", { runtime })[2].mapping).toMatchObject([
      { op: "EXTENSION", extension: { name, id: 0 }, inputs: [{ tensor: 3 }, { extension: { name, id }, bytes: 300 }] },
    ]);
  });

  test("detection post-processing has its tensors reordered and its options spelled out", () => {
    const [{ inputs, outputs }] = customOp("detection_postprocess")[0].mapping;
    expect(inputs.map(({ tensor, value, string }) => tensor ?? value ?? string)).toEqual([
      ...[1, 0, 2, 10, 11, 5, 6, false, 3, 1, 100, 0.25, 0.5, false],
      "detectionpostprocessingmtk",
    ]);
    expect(outputs.map(({ tensor }) => tensor)).toEqual([5, 3, 4, 6]);
  });

  test("any custom op is claimed, and cannot be mapped, if the magic number cannot be read", () => {
    const graph = nodeGraph("CUSTOM", ["FLOAT32[1]"], ["FLOAT32[1]"], { customName: "Other" });
    expect(firstNode(mapperOf(packs.neuron)(graph)).verdict).toBe("unsupported");
    expect(firstNode(mapperOf(packs.neuron, { magicFails: true })(graph))).toMatchObject({
      hazards: [{ effect: "aborts-setup" }],
      mappingError: "The delegate has no operation for this custom op.",
    });
  });
});

// No recording reaches these, so the expected values are worked out from the delegate's source.
describe("nnapi", () => {
  const mapAt = (sdk: number, graph) => firstNode(mapperOf(packs.nnapi, { sdk })(graph)).mapping;

  test("at level 29 an int8 HARD_SWISH becomes four uint8 operations", () => {
    const mapping = mapAt(29, nodeGraph("HARD_SWISH", ["INT8[4] q(0.125, 0)"], ["INT8[4] q(0.0625, -100)"]));
    expect(mapping.map(({ op, outputs: [{ type, scale, zeroPoint }] }) => [op, type, scale, zeroPoint])).toEqual([
      ["MUL", "TENSOR_QUANT8_ASYMM", Math.fround(2 / 255), 127],
      ["MUL", "TENSOR_QUANT8_ASYMM", 0.0625, 128],
      ["MUL", "TENSOR_QUANT8_ASYMM", Math.fround(8 / 255), 0],
      ["ADD", "TENSOR_QUANT8_ASYMM", 0.0625, 28],
    ]);
  });

  test("a grouped convolution passes its groups before the activation", () => {
    const graph = nodeGraph(
      "CONV_2D",
      ["FLOAT32[1,4,4,6]", "const FLOAT32[3,1,1,2]", "const FLOAT32[3]"],
      ["FLOAT32[1,4,4,3]"],
      {
        options: { stride_w: 1, stride_h: 1, fused_activation_function: "RELU" },
      },
    );
    const [{ op, inputs }] = mapAt(30, graph);
    expect([op, ...inputs.slice(3).map(({ value }) => value)]).toEqual(["GROUPED_CONV_2D", 1, 1, 1, 3, 1]);
  });

  test("a basic LSTM's weights are split by hooks", () => {
    const [data, state] = ["UINT8[1,3] q(0.0078125, 128)", "INT16[1,2] q(0.00048828125, 0)"];
    const last = "UINT8[1,2] q(0.0078125, 128)";
    const graph = nodeGraph(
      "LSTM",
      [data, last, "const UINT8[8,5] q(0.5, 100)", "const INT32[8]", state],
      [last, state],
    );
    const [{ op, inputs, outputs }] = mapAt(30, graph);
    expect([op, inputs.length]).toEqual(["QUANTIZED_16BIT_LSTM", 15]);
    expect(inputs[2]).toMatchObject({ hook: "gateWeights", args: [2, 2, false], shape: [2, 3], zeroPoint: 100 });
    expect(inputs[5]).toMatchObject({ hook: "gateWeights", args: [2, 0, true], shape: [2, 2] });
    expect(outputs).toMatchObject([
      { tensor: 6, state: 4 },
      { tensor: 5, state: 1 },
    ]);
  });

  test("an int8 LSTM passes the quantization of its intermediates", () => {
    const weights = Array(8).fill("const INT8[2,2] q(0.5, 0)");
    const states = ["var INT8[1,2] q(0.5, 1)", "var INT16[1,2] q(0.5, 0)"];
    const rest = [null, null, null, ...Array(4).fill("const INT32[2]"), null, null, ...states, null, null, null, null];
    const graph = nodeGraph("LSTM", ["INT8[1,2] q(0.5, 1)", ...weights, ...rest], ["INT8[1,2] q(0.5, 1)"]);
    const [{ tensors, nodes }] = graph.subgraphs;
    nodes[0].intermediates = [1, 2, 3, 4, 5].map((i) => tensors.push(parseTensor(`INT8[0] q(${i}, ${-i})`)) - 1);
    const [{ op, inputs, outputs }] = mapAt(30, graph);
    expect([op, ...inputs.slice(26).map(({ value }) => value)]).toEqual(["QUANTIZED_LSTM", 1, 2, 3, 4, -5, 5]);
    expect([inputs[0].type, inputs[1].type]).toEqual(["TENSOR_QUANT8_ASYMM_SIGNED", "TENSOR_QUANT8_SYMM"]);
    expect(outputs.map(({ type }) => type)).toEqual([
      "TENSOR_QUANT8_ASYMM_SIGNED",
      "TENSOR_QUANT16_SYMM",
      "TENSOR_QUANT8_ASYMM_SIGNED",
    ]);
  });

  test("a DENSIFY is unpacked by the convolution that reads it", () => {
    const graph = nodeGraph(
      "CONV_2D",
      ["FLOAT32[1,4,4,2]", "FLOAT32[2,1,1,2]", "const FLOAT32[2]"],
      ["FLOAT32[1,4,4,2]"],
    );
    const [subgraph] = graph.subgraphs;
    const sparse = subgraph.tensors.push(parseTensor("const FLOAT32[2,1,1,2]")) - 1;
    subgraph.inputs = [0];
    subgraph.nodes.unshift({ ...subgraph.nodes[0], op: "DENSIFY", inputs: [sparse], outputs: [1], options: {} });
    const [densify, convolution] = mapperOf(packs.nnapi)(graph).subgraphs[0].nodes;
    expect(densify).toMatchObject({ mapping: [], hazards: [] });
    expect(convolution.mapping[0].inputs[1]).toEqual({
      hook: "denseWeights",
      args: [sparse],
      type: "TENSOR_FLOAT32",
      shape: [2, 1, 1, 2],
    });
  });

  test("PACK is one operation from feature level 6", () => {
    const graph = nodeGraph("PACK", ["FLOAT32[2]", "FLOAT32[2]"], ["FLOAT32[2,2]"], { options: { axis: -2 } });
    expect(mapAt(31, graph).map(({ op }) => op)).toEqual(["CONCATENATION", "RESHAPE"]);
    expect(mapAt(1000006, graph)).toMatchObject([{ op: "PACK", inputs: [{ value: 0 }, { tensor: 0 }, { tensor: 1 }] }]);
  });
});
