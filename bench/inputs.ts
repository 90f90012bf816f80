/** Makes the benchmark's models and packs. */
import fs from "node:fs";
import path from "node:path";
import { OPS } from "../src/model/tflite/catalogue.js";
import { BUFFER, MODEL, NODE, SUBGRAPH, TENSOR } from "../src/model/tflite/slots.js";
import { writeModel } from "../src/model/tflite/write.js";
import { addHeads, built } from "../test/support/random-graph.js";
import { type RawTable, rawModel } from "../test/support/raw-model.js";
import { graphOf, type Step, subgraphOf } from "../test/support/small-graph.js";

const MIB = 2 ** 20;
const LAYERS = 64;

/** A chain in which RELU, which every backend takes, alternates with SIGN. Each tensor has its own name. */
export function writeChain(file: string, nodes: number): void {
  const { tensors, nodes: pair } = subgraphOf(["FLOAT32[1,8]"], ["RELU", [0], [0]], ["SIGN", [0], [0]]);
  const chain = {
    name: "main",
    tensors: Array.from({ length: nodes + 1 }, (_, i) => ({ ...tensors[0], name: `layer_${i}/output` })),
    nodes: Array.from({ length: nodes }, (_, i) => ({ ...pair[i % 2], inputs: [i], outputs: [i + 1] })),
    inputs: [0],
    outputs: [nodes],
  };
  fs.writeFileSync(file, writeModel(graphOf(chain as ReturnType<typeof subgraphOf>)));
}

/** Blocks of 7 nodes that split attention heads at rank 5, which `rules fix` has to fold one by one. */
export function writeAttention(file: string, nodes: number): void {
  const blocks = built((g) => {
    let last = addHeads(g);
    for (let count = 7; count < nodes; count += 7) last = addHeads(g, last);
  });
  fs.writeFileSync(file, writeModel(blocks));
}

/** 64 FULLY_CONNECTED layers with 1,023 MiB of weights, each followed by a RELU_0_TO_1 for `rules fix` to replace. */
export function writeLayers(file: string): void {
  const layers = Array.from({ length: LAYERS }, (_, i) => 3 * i);
  const row = "FLOAT32[1,2047]";
  const specs = [row, ...layers.flatMap(() => ["const FLOAT32[2047,2047]", row, row])];
  const steps = layers.flatMap((at): Step[] => [
    ["FULLY_CONNECTED", [at, at + 1, -1], [at + 2]],
    ["RELU_0_TO_1", [at + 2], [at + 3]],
  ]);
  fs.writeFileSync(file, writeModel(graphOf(subgraphOf(specs, ...steps))));
}

/** 64 ADDs of constants between the FlatBuffer's tables. 1,023 MiB is the most that its builder can hold. */
export function writeInlineWeights(file: string): void {
  const shape = `FLOAT32[${(1023 * MIB) / LAYERS / 4}]`;
  const specs = [...Array<string>(LAYERS + 1).fill(shape), ...Array<string>(LAYERS).fill(`const ${shape}`)];
  const steps = Array.from({ length: LAYERS }, (_, i): Step => ["ADD", [i, LAYERS + 1 + i], [i + 1]]);
  fs.writeFileSync(file, writeModel(graphOf(subgraphOf(specs, ...steps))));
}

/** The same network with 5 GiB of constants after the FlatBuffer, as a sparse file. */
export function writeOffsetWeights(file: string): void {
  const size = (5 * 1024 * MIB) / LAYERS;
  const times = (count: number, make: (i: number) => RawTable): RawTable[] =>
    Array.from({ length: count }, (_, i) => make(i));
  const subgraph = {
    [SUBGRAPH.tensors]: times(2 * LAYERS + 1, (i) => ({
      [TENSOR.shape]: [size / 4],
      [TENSOR.buffer]: Math.max(0, i - LAYERS),
    })),
    [SUBGRAPH.inputs]: [0],
    [SUBGRAPH.outputs]: [LAYERS],
    [SUBGRAPH.nodes]: times(LAYERS, (i) => ({ [NODE.inputs]: [i, LAYERS + 1 + i], [NODE.outputs]: [i + 1] })),
  };
  const buffers = times(LAYERS, (i) => ({ [BUFFER.offset]: BigInt(MIB + i * size), [BUFFER.size]: BigInt(size) }));
  // An empty operator code is ADD.
  const model = {
    [MODEL.version]: 3,
    [MODEL.opcodes]: [{}],
    [MODEL.subgraphs]: [subgraph],
    [MODEL.buffers]: [{}, ...buffers],
  };
  fs.writeFileSync(file, rawModel(model));
  fs.truncateSync(file, MIB + LAYERS * size);
}

/** A pack with a table and three rules for each of 200 ops. */
export function writeVendorPack(dir: string): void {
  const ops = [...OPS.keys()].filter((op) => op !== "CUSTOM").slice(0, 200);
  const block = (op: string, i: number): string => `- ops: [${op}]
  maxVersion: ${1 + (i % 5)}
  types:
    - { input: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8] }
  require:
    rank: { check: input.rank <= ${4 + (i % 3)}, says: The input of ${op} has few dimensions., fix: Reshape it. }
    size: { check: output.elements < ${1_000_000 + i}, says: The output of ${op} fits the buffer., fix: Tile it. }
    scale: { when: input.type == INT8, check: input.scale < ${i + 1}.0, says: The scale of ${op} is small. }
`;
  fs.mkdirSync(path.join(dir, "ops"), { recursive: true });
  fs.writeFileSync(path.join(dir, "backend.yaml"), "format: 1\nid: vendor\n");
  fs.writeFileSync(path.join(dir, "ops/all.yaml"), ops.map(block).join("\n"));
}

export function writeCopies(dir: string, model: string, count: number): void {
  fs.mkdirSync(dir);
  const first = path.join(dir, "0.tflite");
  fs.copyFileSync(model, first);
  for (let i = 1; i < count; i++) fs.linkSync(first, path.join(dir, `${i}.tflite`));
}
