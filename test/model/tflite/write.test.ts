import fs from "node:fs";
import { strFromU8, strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { parseTensor } from "../../../src/model/build.js";
import { zipEntries } from "../../../src/model/bundles/zip.js";
import { bytesSource, viewOf } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import {
  BUFFER,
  METADATA,
  MODEL,
  NODE,
  OPCODE,
  QUANTIZATION,
  SUBGRAPH,
  TENSOR,
} from "../../../src/model/tflite/slots.js";
import { Decoder } from "../../../src/model/tflite/write/decode.js";
import { modelChunks, readEditableGraph, writeModel } from "../../../src/model/tflite/write.js";
import { intValues } from "../../../src/model/values.js";
import { rawModel } from "../../support/raw-model.js";

const open = (bytes: Uint8Array) => readEditableGraph(bytesSource(bytes));
const copy = (bytes: Uint8Array) => writeModel(open(bytes));

/** Every field of a file by slot, with bytes as text. */
function tree(bytes: Uint8Array) {
  const show = (value) =>
    value &&
    (value.fields?.map(show) ?? value.items?.map((item) => item.map(show)) ?? String(value.bytes ?? value.data.read()));
  return new Decoder(bytesSource(bytes)).model().map(show);
}

const FULLY_CONNECTED = { [OPCODE.code]: 9 };
const model = ({ tensor = {}, node = {}, ...rest } = {}) =>
  rawModel({
    [MODEL.version]: 3,
    [MODEL.description]: "made by a test",
    [MODEL.opcodes]: [{ [OPCODE.code]: 19 }, FULLY_CONNECTED],
    [MODEL.buffers]: [{}, { [BUFFER.data]: Uint8Array.of(1, 2) }, { [BUFFER.data]: strToU8("2.20") }],
    [MODEL.metadata]: [{ [METADATA.name]: "min_runtime_version", [METADATA.buffer]: 2 }],
    [MODEL.subgraphs]: [
      {
        [SUBGRAPH.debugMetadata]: 4,
        [SUBGRAPH.tensors]: [
          {
            [TENSOR.shape]: [2],
            [TENSOR.type]: 9,
            [TENSOR.buffer]: 1,
            [TENSOR.quantization]: { [QUANTIZATION.min]: [7] },
            ...tensor,
          },
        ],
        [SUBGRAPH.nodes]: [
          { [NODE.inputs]: [0] },
          {
            [NODE.opcode]: 1,
            [NODE.optionsTag]: 8,
            [NODE.options]: { 0: 99, 5: Uint8Array.of(5) },
            [NODE.debugMetadata]: 6,
            ...node,
          },
        ],
      },
    ],
    ...rest,
  });

test("what a graph leaves out survives", () => {
  expect(tree(copy(model()))).toEqual(tree(model()));
});

test.each(["autoencoder_two_signatures_int8", "resnet_buffer_offsets_dynint8", "custom-ops/detection_postprocess"])(
  "%s is the same, and a second copy has the same bytes",
  (name) => {
    const bytes = fs.readFileSync(`test/fixtures/${name}.tflite`);
    expect(tree(copy(bytes))).toEqual(tree(bytes));
    expect(copy(copy(bytes))).toEqual(copy(bytes));
  },
);

test("a changed part keeps its other fields, and what lost its use is dropped", () => {
  const graph = open(model());
  const [main] = graph.subgraphs;
  main.tensors = [{ ...main.tensors[0], data: parseTensor("const INT8[2] = [8, 9]").data }];
  main.nodes = [{ ...main.nodes[1], options: { ...main.nodes[1].options, keep_num_dims: true } }];
  const bytes = writeModel(graph);
  const written = tree(bytes);
  const [node] = written[MODEL.subgraphs][0][SUBGRAPH.nodes];
  expect([node[NODE.debugMetadata], node[NODE.options][0], node[NODE.options][5]]).toEqual(["6,0,0,0", "99", "5"]);
  expect([written[MODEL.opcodes].length, written[MODEL.buffers][1]]).toEqual([1, []]);
  const [{ nodes, tensors }] = readGraph(bytesSource(bytes)).subgraphs;
  expect([nodes[0].op, nodes[0].options.keep_num_dims, String(intValues(tensors[0]))]).toEqual([
    "FULLY_CONNECTED",
    true,
    "8,9",
  ]);
});

test.each([
  ["a field", { tensor: { 11: 1 } }, "field 11 of a Tensor table"],
  ["an option", { node: { [NODE.options]: { 6: 1 } } }, "field 6 of a FULLY_CONNECTED options table"],
  ["a table of options", { node: { [NODE.optionsTag]: 250 } }, "options of type 250"],
])("%s that is newer than this release is an error", (_, changes, message) => {
  expect(() => open(model(changes))).toThrow(message);
});

test("an appended zip stays whole, with its offsets counted from the start of the file", () => {
  const head = model();
  const zip = zipSync({ "labels.txt": [strToU8("cat\ndog"), { level: 0 }] });
  const view = viewOf(zip);
  const listing = view.getUint32(zip.length - 6, true);
  view.setUint32(listing + 42, head.length, true);
  view.setUint32(zip.length - 6, listing + head.length, true);
  const graph = open(Buffer.concat([head, zip]));
  graph.subgraphs[0].tensors.push(parseTensor("const INT8[1000]"));
  const bytes = writeModel(graph);
  const [{ source }] = zipEntries(bytesSource(bytes));
  expect(strFromU8(source.read(0, source.size))).toBe("cat\ndog");
  expect(viewOf(bytes).getUint32(bytes.length - 6, true)).toBe(bytes.length - zip.length + listing);
});

test("bytes that a custom op points at stay in their place, or the write fails", () => {
  const head = model({ node: { [NODE.customOptions]: Uint8Array.of(0, 8, 0, 0) } });
  const graph = open(Buffer.concat([head, new Uint8Array(2048 - head.length), strToU8("bytecode")]));
  graph.subgraphs[0].nodes.shift();
  expect(strFromU8(writeModel(graph).subarray(2048))).toBe("bytecode");
  graph.subgraphs[0].tensors.push(parseTensor("const INT8[4000]"));
  expect(() => writeModel(graph)).toThrow("they would have to move");
});

test("weights beyond 4 GiB are copied a little at a time, and stay aligned", () => {
  const [offset, size] = [1 << 16, 2 ** 32 + 5];
  const head = rawModel({
    [MODEL.subgraphs]: [{ [SUBGRAPH.tensors]: [{ [TENSOR.buffer]: 1 }] }],
    [MODEL.buffers]: [{}, { [BUFFER.offset]: BigInt(offset), [BUFFER.size]: BigInt(size) }],
  });
  const [start, filler] = [Buffer.concat([head], 2 * offset), new Uint8Array(1 << 20)];
  const read = (at: number, length: number) =>
    at < offset ? start.subarray(at, at + length) : filler.subarray(0, length);
  const lengths = Array.from(modelChunks(readEditableGraph({ size: offset + size, read })), ({ length }) => length);
  expect(Math.max(...lengths)).toBe(1 << 20);
  expect(lengths.reduce((a, b) => a + b)).toBe(offset + size);
});
