import { expect, test } from "vitest";
import { parseTensor, singleNodeGraph } from "../../../src/model/build.js";
import { bytesSource } from "../../../src/model/source.js";
import { ENUMS, OPS } from "../../../src/model/tflite/catalogue.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { plain } from "../../support/plain-graph.js";
import { probes } from "../../support/probes.js";

test("every probe is read, and reads the same once it is written again", () => {
  let count = 0;
  for (const { name, bytes } of probes()) {
    const graph = readGraph(bytesSource(bytes));
    expect(plain(readGraph(bytesSource(writeModel(graph)))), name).toBe(plain(graph));
    count++;
  }
  expect(count).toBe(3438);
});

const SAMPLES = { bool: true, float: 0.5, string: "é", bytes: Uint8Array.of(1, 2, 3) };

test("every option of every op survives", () => {
  for (const [op, info] of OPS) {
    const options = info.options.map(({ name, kind, list, slot, enum: enumName }) => {
      const count = /subgraph|called/.test(name) ? 0 : slot + 2;
      const value = enumName ? Object.keys(ENUMS[enumName]).at(-1) : kind === "int" ? count : SAMPLES[kind];
      return [name, list ? [value, value] : value];
    });
    const graph = singleNodeGraph({ op, inputs: [], outputs: [], options: Object.fromEntries(options) });
    expect(plain(readGraph(bytesSource(writeModel(graph)))), op).toBe(plain(graph));
  }
});

test("control edges, blocks and an old schema version survive", () => {
  const blockTensors = { scales: 1, zeroPoints: -1 };
  const quantization = { kind: "blockwise" as const, scales: [], zeroPoints: [], axis: 1, blockSize: 32, blockTensors };
  const inputs = [{ ...parseTensor("const INT4[2,32]"), quantization }, parseTensor("const FLOAT16[2,1]")];
  const graph = { ...singleNodeGraph({ op: "#999", inputs, outputs: [] }), oddSchemaVersion: 2 };
  const [main] = graph.subgraphs;
  main.nodes = Array(200).fill(main.nodes[0]);
  main.controlEdges = [[3, 199]];
  graph.metadata = ["model_control_dependencies"];
  expect(plain(readGraph(bytesSource(writeModel(graph))))).toBe(plain(graph));
});
