import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { findModels } from "../../src/model/bundles/find.js";
import { ModelError } from "../../src/model/error.js";
import type { Graph } from "../../src/model/graph.js";
import { flexLookup } from "../../src/model/tflite/flexbuffer.js";
import { readGraph } from "../../src/model/tflite/read.js";
import { writeFlexMap } from "../../src/model/tflite/write.js";
import { floatValues, intValues } from "../../src/model/values.js";
import { inflate } from "../../src/project/models/file-source.js";
import { plain } from "../support/plain-graph.js";
import { probes } from "../support/probes.js";

const options = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) };
/** Reading more than this many times a file's size means that shared offsets have multiplied the work. */
const MAX_READ_FACTOR = 100;

const small = readFileSync("examples/models/precompile_mixed.tflite");
const CORPORA = {
  probes: Array.from(probes(), ({ bytes }) => bytes),
  networks: ["examples/models/gru_while_loop_fp32.tflite", "test/fixtures/resnet_buffer_offsets_dynint8.tflite"].map(
    (path) => readFileSync(path),
  ),
  bundles: [
    readFileSync("test/fixtures/zip64.task"),
    gunzipSync(readFileSync("test/fixtures/two-models.litertlm.gz")),
    zipSync({ "a.task": zipSync({ "b.tflite": small }, { level: 0, mtime: 1e12 }) }, { mtime: 1e12 }),
  ],
};

const edit = fc.record({
  kind: fc.constantFrom("flip", "flip", "word", "word", "nudge", "alias", "truncate"),
  where: fc.noBias(fc.nat()),
  // Most of a network is weights, and its tables are at the two ends.
  near: fc.constantFrom(Number.POSITIVE_INFINITY, 512, -512),
  value: fc.oneof(fc.integer(), fc.constantFrom(0, 1, -1, -2, -4, 1000, 2 ** 16, 2 ** 28, 2 ** 31 - 1, -(2 ** 31))),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 4 });

function mutate(original: Uint8Array, changes: (typeof edit extends fc.Arbitrary<infer T> ? T : never)[]): Buffer {
  let bytes = Buffer.from(original);
  for (const { kind, where, near, value } of changes) {
    if (bytes.length < 8) break;
    const offset = where % Math.min(bytes.length - 3, Math.abs(near));
    const at = near > 0 ? offset : bytes.length - 4 - offset;
    const word = at & ~3;
    if (kind === "truncate") bytes = bytes.subarray(0, at);
    else if (kind === "flip") bytes[at] ^= 1 << (value & 7);
    else if (kind === "word") bytes.writeInt32LE(value, word);
    else if (kind === "nudge") bytes.writeInt32LE((bytes.readInt32LE(word) + (value % 9)) | 0, word);
    // An offset to any word of the file, before or after it, makes shared and cyclic tables.
    else bytes.writeInt32LE(((Math.abs(value) % bytes.length) & ~3) - word, word);
  }
  return bytes;
}

function use(graph: Graph): void {
  plain(graph);
  for (const { tensors, nodes, inputs, outputs } of graph.subgraphs) {
    const operands = nodes.flatMap((node) => [node.inputs, node.outputs, node.intermediates]).flat();
    const indices = [...inputs, ...outputs, ...operands.filter((index) => index !== -1)];
    expect(indices.filter((index) => !tensors[index])).toEqual([]);
    for (const tensor of tensors) intValues(tensor) ?? floatValues(tensor);
  }
}

test.each(Object.entries(CORPORA))(
  "damaged %s give a sound graph or a ModelError",
  (name, corpus) => {
    const outcomes = new Set<string>();
    const property = fc.property(fc.noBias(fc.nat(corpus.length - 1)), edits, (index, changes) => {
      const bytes = mutate(corpus[index], changes);
      let allowance = MAX_READ_FACTOR * (bytes.length + 1000);
      const read = (offset: number, length: number) => {
        allowance -= length;
        if (offset < 0 || length < 0 || offset + length > bytes.length) throw new Error("read outside the file");
        if (allowance < 0) throw new Error("read too much");
        return bytes.subarray(offset, offset + length);
      };
      try {
        for (const { source } of findModels({ size: bytes.length, read }, inflate)) use(readGraph(source));
        outcomes.add("read");
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        outcomes.add("refused");
      }
    });
    fc.assert(property, { ...options, numRuns: options.numRuns / (name === "networks" ? 10 : 1) });
    expect([...outcomes].sort()).toEqual(["read", "refused"]);
  },
  0,
);

test("a damaged FlexBuffer gives a scalar or nothing", () => {
  const record = { a: 1, bb: "text", c: 0.1, d: true, e: -70_000 };
  const map = writeFlexMap(record);
  const property = fc.property(edits, fc.constantFrom(...Object.keys(record), "z"), (changes, key) => {
    const value = flexLookup(mutate(map, changes), key);
    return value === null || ["undefined", "number", "string", "boolean"].includes(typeof value);
  });
  fc.assert(property, options);
}, 0);
