import { expect, test } from "vitest";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { loadTexts } from "../../support/mapping.js";
import { ruleOn } from "../../support/pack.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const each = (value: number) => Array(5000).fill(value);
const TENSOR = `INT8[5000] q([${each(0.5)}], [${each(0)}], 0)`;
const source = bytesSource(writeModel(graphOf(subgraphOf([TENSOR, TENSOR], ["RELU", [0], [1]]))));

const verdict = (check: string, graph) =>
  checkGraph(new Backend(loadTexts({ "ops/a": ruleOn(check, "RELU") }).compiled, {}), graph, "m").subgraphs[0].nodes[0]
    .verdict;

test("counting a tensor's scales and zero points does not read them", () => {
  let reads = 0;
  const graph = readGraph({ size: source.size, read: (at, length) => ++reads && source.read(at, length) });
  reads = 0;
  const counts = "size(input.scales) == 5000 && size(input.zeroPoints) == 5000 && input.quantization == PER_CHANNEL";
  expect([verdict(counts, graph), reads]).toEqual(["supported", 0]);
  expect([verdict("input.scales[4999] == 0.5", graph), reads]).toEqual(["supported", 1]);
});

test("a changed copy of a tensor has its own counts", () => {
  const graph = readGraph(source);
  const [input] = graph.subgraphs[0].tensors;
  input.quantization = { ...input.quantization, scales: [1], zeroPoints: [0, 0] };
  expect(verdict("size(input.scales) == 1 && size(input.zeroPoints) == 2", graph)).toBe("supported");
});
