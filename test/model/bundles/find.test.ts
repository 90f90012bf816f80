import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { inflate as inflateInBrowser, withBlob } from "../../../src/model/blob.js";
import { findModels, type Inflate } from "../../../src/model/bundles/find.js";
import { type ByteSource, bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { inflate } from "../../../src/project/models/file-source.js";

const model = readFileSync("examples/models/classifier.tflite");
const text = Buffer.from("labels");
const stored = (files: Record<string, Uint8Array>) => zipSync(files, { level: 0 });
const nodeCounts = (file: ByteSource, inflater?: Inflate) =>
  Object.fromEntries(findModels(file, inflater).map((m) => [m.entry, readGraph(m.source).subgraphs[0].nodes.length]));
const open = (bytes: Uint8Array, inflater: Inflate = inflate) => nodeCounts(bytesSource(bytes), inflater);

test("a model with zipped metadata appended is one plain model", () => {
  expect(open(Buffer.concat([model, stored({ "labels.txt": text })]))).toEqual({ "": 31 });
});

test("a .task is opened, with its padding and the bundles in it, from a Blob too", async () => {
  const inner = stored({ "b.tflite": model, "labels.txt": text });
  const task = Buffer.concat([new Uint8Array(2), stored({ "a.tflite": model, "._a.tflite": text, "in.task": inner })]);
  expect(open(task)).toEqual({ "a.tflite": 31, "in.task/b.tflite": 31 });
  expect(await withBlob(new Blob([task]), nodeCounts)).toEqual(open(task));
});

test("a Zip64 archive, as Python writes it", () => {
  expect(Object.keys(open(readFileSync("test/fixtures/zip64.task")))).toEqual(["TF_LITE_PREFILL_DECODE"]);
});

test("a .litertlm file, as litert-lm-builder 0.18.1 writes it", () => {
  const bundle = gunzipSync(readFileSync("test/fixtures/two-models.litertlm.gz"));
  expect(Object.keys(open(bundle))).toEqual(["tf_lite_embedder", "tf_lite_prefill_decode"]);
  expect(() => open(bundle.subarray(0, -100))).toThrow("truncated");
  expect(() => open(Buffer.from(bundle).fill(2, 8, 9))).toThrow("has version 2");
});

test("compressed models are unpacked by either host", () => {
  const zip = zipSync({ "a.tflite": model });
  expect([open(zip), open(zip, inflateInBrowser)]).toEqual([{ "a.tflite": 31 }, { "a.tflite": 31 }]);
  expect(() => findModels(bytesSource(zip))).toThrow("Unpack the archive first");
});

function patched(zip: Uint8Array, field: number, value: number): Uint8Array {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(value, bytes.indexOf("PK\x01\x02") + field);
  return bytes;
}

test.each<[string, Uint8Array]>([
  ["Keras", zipSync({ "config.json": text, "model.weights.h5": text })],
  ["SavedModel", zipSync({ "export/saved_model.pb": text })],
  ["holds no TFLite model", stored({ "labels.txt": text })],
  ["not a TFLite model", stored({ "a.tflite": model, "b.tflite": text })],
  ["truncated", stored({ "a.tflite": model }).subarray(0, 2000)],
  ["nested bundles", [1, 2, 3, 4, 5].reduce((inner) => stored({ "x.task": inner }), model as Uint8Array)],
  ["bytes of compressed models", patched(zipSync({ "a.tflite": model }), 24, 2 ** 31)],
  ["cannot be unpacked", patched(zipSync({ "a.tflite": model }), 24, 100)],
  ["overlap", patched(stored({ "a.tflite": text, "b.tflite": model }), 20, model.length)],
])("a bad bundle is refused: %s", (message, bytes) => {
  expect(() => open(bytes)).toThrow(message);
});

test("an entry that cannot be unpacked leaves the others", () => {
  const [a, b] = findModels(bytesSource(patched(zipSync({ "a.tflite": model, "b.tflite": model }), 24, 100)), inflate);
  expect(() => readGraph(a.source)).toThrow("cannot be unpacked");
  expect(readGraph(b.source).subgraphs[0].nodes).toHaveLength(31);
});
