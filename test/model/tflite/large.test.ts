import { expect, test } from "vitest";
import { withBlob } from "../../../src/model/blob.js";
import { parseTensor, singleNodeGraph } from "../../../src/model/build.js";
import { type ByteSource, bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { BUFFER, MODEL, SUBGRAPH, TENSOR } from "../../../src/model/tflite/slots.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { intValues } from "../../../src/model/values.js";
import { plain } from "../../support/plain-graph.js";
import { rawModel } from "../../support/raw-model.js";

const MIB = 1 << 20;

function heavy(): Uint8Array {
  const weights = Array.from({ length: 64 }, () => parseTensor(`const INT8[${MIB}]`));
  const inputs = [parseTensor("const INT32[2] = [7, -9]"), ...weights];
  return writeModel(singleNodeGraph({ op: "ADD_N", inputs, outputs: [parseTensor("INT8[1]")] }));
}

function bytesRead(source: ByteSource): number {
  let total = 0;
  readGraph({
    size: source.size,
    read: (offset, length) => {
      total += length;
      return source.read(offset, length);
    },
  });
  return total;
}

test("64 MiB of weights between the tables stay unread", () => {
  expect(bytesRead(bytesSource(heavy()))).toBeLessThan(MIB / 2);
});

test("a constant beyond 4 GiB is found, and the weights before it stay unread", () => {
  const far = 5 * 1024 * MIB;
  const head = rawModel({
    [MODEL.subgraphs]: [{ [SUBGRAPH.tensors]: [1, 2].map((i) => ({ [TENSOR.type]: 3, [TENSOR.buffer]: i })) }],
    [MODEL.buffers]: [
      {},
      { [BUFFER.offset]: BigInt(MIB), [BUFFER.size]: BigInt(far - MIB) },
      { [BUFFER.offset]: BigInt(far), [BUFFER.size]: 1n },
    ],
  });
  const source = {
    size: far + 1,
    read: (offset: number, length: number) =>
      Uint8Array.from({ length }, (_, i) => (offset + i === far ? 42 : (head[offset + i] ?? 0))),
  };
  expect(bytesRead(source)).toBeLessThan(20_000);
  expect(readGraph(source).subgraphs[0].tensors.map((tensor) => intValues(tensor)?.[0])).toEqual([undefined, 42]);
});

test("a graph that is larger than the page cache reads back whole", async () => {
  const graph = singleNodeGraph({ op: "ABS", inputs: [parseTensor("INT8[1]")], outputs: [parseTensor("INT8[1]")] });
  const [main] = graph.subgraphs;
  main.nodes = Array.from({ length: 20_000 }, (_, i) => ({ ...main.nodes[0], inputs: [i], outputs: [i + 1] }));
  main.tensors = Array.from({ length: 20_001 }, (_, i) => ({
    ...parseTensor(`INT8[${i % 700},${i % 3}] q(${i >> 2}, ${i % 2})`),
    name: `t${i}`.padEnd(i % 300, "é"),
  }));
  const bytes = writeModel(graph);
  expect(plain(readGraph(bytesSource(bytes))) === plain(graph)).toBe(true);
  expect((await withBlob(new Blob([bytes]), (source) => plain(readGraph(source)))) === plain(graph)).toBe(true);
});

test("of a Blob, only what the work reads is loaded, in a few rounds", async () => {
  let loaded = 0;
  let rounds = 0;
  class CountingBlob extends Blob {
    slice(start: number, end: number) {
      loaded += end - start;
      return super.slice(start, end);
    }
  }
  const values = await withBlob(new CountingBlob([heavy()]), (source) => {
    rounds++;
    return Array.from(intValues(readGraph(source).subgraphs[0].tensors[0]));
  });
  expect(values).toEqual([7, -9]);
  expect(loaded).toBeLessThan(2 * MIB);
  expect(rounds).toBeLessThan(16);
});

test("a Blob's error is that of its real bytes", async () => {
  await expect(withBlob(new Blob(["version https://git-lfs.github.com/spec/v1"]), readGraph)).rejects.toThrow(
    "Git LFS",
  );
});
