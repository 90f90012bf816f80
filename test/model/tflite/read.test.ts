import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ModelError } from "../../../src/model/error.js";
import { bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import {
  BUFFER,
  EXTERNAL,
  MODEL,
  NODE,
  OPCODE,
  QUANTIZATION,
  SIGNATURE,
  SUBGRAPH,
  TENSOR,
} from "../../../src/model/tflite/slots.js";
import { intValues } from "../../../src/model/values.js";
import { type RawTable, rawModel } from "../../support/raw-model.js";

const read = (bytes: Uint8Array) => readGraph(bytesSource(bytes));
const INT32 = 2;

type Parts = Partial<Record<"model" | "opcode" | "subgraph" | "node" | "tensor" | "buffer", RawTable>>;

/** A model of one ADD node and one tensor, with some fields replaced. */
function file({ model, opcode = {}, subgraph, node, tensor, buffer = {} }: Parts): Uint8Array {
  const nodes = [{ [NODE.inputs]: [0], [NODE.outputs]: [0], ...node }];
  const tensors = [{ [TENSOR.shape]: [1], [TENSOR.type]: INT32, ...tensor }];
  return rawModel({
    [MODEL.version]: 3,
    [MODEL.opcodes]: [opcode],
    [MODEL.subgraphs]: [{ [SUBGRAPH.tensors]: tensors, [SUBGRAPH.nodes]: nodes, ...subgraph }],
    [MODEL.buffers]: [{}, buffer],
    ...model,
  });
}
const nodeOf = (parts: Parts) => read(file(parts)).subgraphs[0].nodes[0];
const tensorOf = (parts: Parts) => read(file(parts)).subgraphs[0].tensors[0];

describe("the converter's models", () => {
  test("ops, options and per-channel quantization", () => {
    const { nodes, tensors } = read(readFileSync("examples/models/classifier.tflite")).subgraphs[0];
    expect(nodes).toHaveLength(31);
    expect(nodes[0]).toMatchObject({
      op: "CONV_2D",
      version: 3,
      options: { padding: "SAME", stride_w: 2, dilation_w_factor: 1, fused_activation_function: "RELU6" },
    });
    const [image, filter] = nodes[0].inputs.map((index) => tensors[index]);
    expect(image).toMatchObject({ type: "INT8", shape: [1, 64, 64, 3], data: undefined });
    expect(image.quantization.scales[0]).toBeCloseTo(2 / 255, 4);
    expect(filter.quantization.scales).toHaveLength(8);
    expect(Array.from(filter.quantization.zeroPoints)).toEqual(Array(8).fill(0));
    expect(Array.from(intValues(tensors[nodes[28].inputs[1]]))).toEqual([1, 2]);
  });

  test("weights that are stored by offset", () => {
    const { nodes, tensors } = read(readFileSync("test/fixtures/resnet_buffer_offsets_dynint8.tflite")).subgraphs[0];
    const filters = nodes.filter(({ op }) => op === "CONV_2D").map(({ inputs }) => tensors[inputs[1]]);
    // Symmetric quantization puts each filter's largest weight at ±127.
    const peaks = filters
      .filter(({ type }) => type === "INT8")
      .map((t) => Math.max(...Array.from(intValues(t), Math.abs)));
    expect(new Set(peaks)).toEqual(new Set([127]));
  });

  test("signatures", () => {
    const { signatures } = read(readFileSync("test/fixtures/autoencoder_two_signatures_int8.tflite"));
    expect(signatures.map(({ subgraph }) => subgraph)).toEqual([0, 1]);
    expect(signatures.map(({ key }) => key).sort()).toEqual(["decode", "encode"]);
  });
});

describe("as in the runtime", () => {
  test("the op is the larger of the old and the new code", () => {
    expect(nodeOf({ opcode: { [OPCODE.oldCode]: 3 } }).op).toBe("CONV_2D");
    expect(nodeOf({ opcode: { [OPCODE.oldCode]: 127, [OPCODE.code]: 150 } }).op).toBe("GELU");
  });

  test("another op's options table is ignored", () => {
    const relu = (tag: number) => nodeOf({ node: { [NODE.optionsTag]: tag, [NODE.optionsTag + 1]: { 0: 1 } } });
    expect(relu(11)).toMatchObject({ hasOptions: true, options: { fused_activation_function: "RELU" } });
    expect(relu(21)).toMatchObject({ hasOptions: false, options: { fused_activation_function: "NONE" } });
  });

  test("buffer 0, a placeholder offset and an empty vector make no constant", () => {
    const tensor = { [TENSOR.buffer]: 1 };
    const empty = { [BUFFER.data]: new Uint8Array() };
    expect(tensorOf({ model: { [MODEL.buffers]: [{ [BUFFER.data]: new Uint8Array(4) }] } }).data).toBeUndefined();
    expect(tensorOf({ tensor, buffer: { [BUFFER.offset]: 1n, [BUFFER.size]: 1n } }).data).toBeUndefined();
    expect(tensorOf({ tensor, buffer: empty }).data).toBeUndefined();
    expect(tensorOf({ tensor: { ...tensor, [TENSOR.shape]: [0] }, buffer: empty }).data.size).toBe(0);
  });

  test("a range without scales is no quantization", () => {
    expect(tensorOf({ tensor: { [TENSOR.quantization]: { 0: [0], 1: [1] } } }).quantization).toBeUndefined();
  });

  test("malformed control edges are ignored", () => {
    const model = { [MODEL.metadata]: [{ 0: "model_control_dependencies", 1: 1 }] };
    const edges = (...bytes: number[]) =>
      read(file({ model, buffer: { [BUFFER.data]: Uint8Array.from(bytes) } })).subgraphs[0].controlEdges;
    expect(edges(1, 1, 1, 0, 0)).toEqual([[0, 0]]);
    expect(edges(1, 1, 255, 255, 255, 255, 15)).toBeUndefined();
    expect(edges(2, 1, 0)).toBeUndefined();
    expect(() => edges(1, 1, 1, 0, 2)).toThrow("refers to node 1");
  });
});

test("what is newer than the catalogue is marked, not refused", () => {
  expect(nodeOf({ opcode: { [OPCODE.code]: 999 } }).op).toBe("#999");
  expect(tensorOf({ tensor: { [TENSOR.type]: 99 } }).type).toBe("#99");
  const node = { [NODE.optionsTag]: 11, [NODE.optionsTag + 1]: { 0: 77 } };
  expect(nodeOf({ node }).options).toEqual({ fused_activation_function: undefined, pot_scale_int16: true });
  expect(tensorOf({ tensor: { [TENSOR.quantization]: { [QUANTIZATION.detailsTag]: 9 } } }).quantization.kind).toBe(
    "other",
  );
});

test("a tensor in an external file is a constant without values", () => {
  const model = { [MODEL.external]: [{ [EXTERNAL.id]: 7, [EXTERNAL.length]: 4n }] };
  const tensor = tensorOf({ model, tensor: { [TENSOR.external]: 7 } });
  expect([tensor.data.size, intValues(tensor)]).toEqual([4, undefined]);
});

test("custom options may be stored by offset", () => {
  const { customOptions } = nodeOf({ node: { [NODE.largeOffset]: 4n, [NODE.largeSize]: 4n } });
  expect(new TextDecoder().decode(customOptions.read())).toBe("TFL3");
});

const many = <T>(count: number, item: T): T[] => Array(count).fill(item);

test.each<[string, Parts]>([
  ["no subgraph", { model: { [MODEL.subgraphs]: [] } }],
  ["operator code 1", { node: { [NODE.opcode]: 1 } }],
  ["node 0 of subgraph 0 refers to tensor 1", { node: { [NODE.inputs]: [0, 1] } }],
  ["refers to tensor -2", { node: { [NODE.outputs]: [-2] } }],
  ["refers to tensor 5", { node: { [NODE.intermediates]: [5] } }],
  ["an input or output of subgraph 0", { subgraph: { [SUBGRAPH.outputs]: [1] } }],
  ["buffer 2", { tensor: { [TENSOR.buffer]: 2 } }],
  ["external buffer 3", { tensor: { [TENSOR.external]: 3 } }],
  ["truncated", { tensor: { [TENSOR.buffer]: 1 }, buffer: { [BUFFER.offset]: 8n, [BUFFER.size]: 1n << 40n } }],
  ["truncated", { tensor: { [TENSOR.buffer]: 1 }, buffer: { [BUFFER.offset]: -8n, [BUFFER.size]: 16n } }],
  ["calls subgraph 1", { opcode: { [OPCODE.code]: 119 }, node: { [NODE.optionsTag]: 93, 4: { 1: 1 } } }],
  ["a signature refers to subgraph 1", { model: { [MODEL.signatures]: [{ [SIGNATURE.subgraph]: 1 }] } }],
  ["a signature refers to tensor 1", { model: { [MODEL.signatures]: [{ [SIGNATURE.inputs]: [{ 1: 1 }] }] } }],
  ["64 dimensions", { tensor: { [TENSOR.shape]: many(65, 1) } }],
  ["1000000 nodes", { subgraph: { [SUBGRAPH.nodes]: many(1_000_001, 0) } }],
  ["parts overlap", { subgraph: { [SUBGRAPH.nodes]: many(5000, { [NODE.inputs]: many(5000, 0) }) } }],
  ["parts overlap", { subgraph: { [SUBGRAPH.tensors]: many(5000, { [TENSOR.name]: "x".repeat(50_000) }) } }],
  ["parts overlap", { model: { [MODEL.subgraphs]: many(900, { [SUBGRAPH.nodes]: many(900, {}) }) } }],
])("a bad model is refused: %s", (message, parts) => {
  expect(() => read(file(parts))).toThrow(ModelError);
  expect(() => read(file(parts))).toThrow(message);
});

test("tensors that share a buffer share its decoded values", () => {
  const tensor = { [TENSOR.shape]: [100_000], [TENSOR.type]: 4, [TENSOR.buffer]: 1 };
  const parts = {
    subgraph: { [SUBGRAPH.tensors]: many(1000, tensor) },
    buffer: { [BUFFER.data]: new Uint8Array(800_000) },
  };
  const values = read(file(parts)).subgraphs[0].tensors.map((t) => (intValues(t) as Float64Array).buffer);
  expect(new Set(values).size).toBe(1);
});

test.each([
  ["", "is empty"],
  ["version https://git-lfs.github.com/spec/v1\noid sha256:0", "git lfs pull"],
  ["\x08\x08\x12\x07pytorch", "ONNX"],
  ["\x08\x01\x12\xa0\x03", "SavedModel"],
  ["\x89HDF\r\n\x1a\n", "Keras"],
  ["<!DOCTYPE html><html>", "web page"],
  ["hello", "not a TFLite model"],
  ["\x1c\0\0\0TFL3", "truncated"],
])("a file that starts with %j is named", (start, message) => {
  expect(() => read(Buffer.from(start, "latin1"))).toThrow(message);
});
