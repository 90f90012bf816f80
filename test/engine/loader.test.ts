import { describe, expect, it } from "vitest";
import type { Graph, Node, Subgraph, Tensor } from "../../src/model/graph.js";
import { bytesSource } from "../../src/model/source.js";
import { readGraph } from "../../src/model/tflite/read.js";
import { writeModel } from "../../src/model/tflite/write.js";
import { checkOn, graphOf, subgraphOf } from "../support/small-graph.js";

const FLOATS = "FLOAT32[2,2]";
const sum = (): Subgraph => subgraphOf([FLOATS, `const ${FLOATS}`, FLOATS], ["ADD", [0, 1], [2]]);
const bytes = (size: number): Tensor["data"] => ({ size, read: () => new Uint8Array(size) });
const affine = (scales: number[], zeroPoints: number[], axis = 0): Partial<Tensor> => ({
  quantization: { kind: "affine", scales, zeroPoints, axis, blockSize: 0 },
});

/** Index 3 adds a tensor that no node uses. */
function withTensor(index: number, change: Partial<Tensor>): Graph {
  const subgraph = sum();
  subgraph.tensors[index] = { ...(subgraph.tensors[index] ?? subgraph.tensors[0]), ...change };
  return graphOf(subgraph);
}

function withNode(op: string, change: Partial<Node>, options: Record<string, unknown> = {}): Graph {
  const subgraph = subgraphOf([FLOATS, FLOATS], [op, [0], [1]]);
  const [node] = subgraph.nodes;
  return graphOf({ ...subgraph, nodes: [{ ...node, ...change, options: { ...node.options, ...options } }] });
}

async function refusals(spec: string, graph: Graph): Promise<string[]> {
  const { violations } = await checkOn(spec, graph);
  return violations.map(({ rule }) => rule.replace(/^.*\/model\//, ""));
}

describe.each(["cpu", "xnnpack"])("on %s", (spec) => {
  it.each<[string, Graph]>([
    ["zero-point-count", withTensor(3, affine([0.5], []))],
    ["channel-axis", withTensor(3, affine([0.5], [0], 2))],
    ["scale-count", withTensor(3, affine([1, 1, 1], [0, 0, 0]))],
    ["constant-size", withTensor(1, { data: bytes(15) })],
    ["tensor-shape", withTensor(3, { shape: [-1, 2] })],
    ["variable-tensor", withTensor(1, { variable: true })],
    ["unused-type", withTensor(3, { type: "#40" })],
    ["tensor-source", withTensor(1, { data: undefined })],
    ["overwritten-constant", withTensor(2, { data: bytes(16) })],
    ["options", withNode("LSTM", { hasOptions: false })],
    ["option-values", withNode("CAST", {}, { out_data_type: undefined })],
    ["reshape-options", withNode("RESHAPE", {}, { new_shape: Array(9).fill(1) })],
    ["op-code", { ...graphOf(sum()), unusedOpcodes: [{ op: "ADD", version: 30 }] }],
    ["op-code", { ...graphOf(sum()), unusedOpcodes: [{ op: "#300", version: 1 }] }],
  ])("a file that breaks %s does not load", async (rule, graph) => {
    expect(await refusals(spec, graph)).toEqual([rule]);
    expect((await checkOn(spec, graph)).verdict).toBe("none");
  });

  it("the release decides what loads", async () => {
    const [long, narrow] = [withTensor(1, { data: bytes(17) }), withTensor(3, { type: "INT2" })];
    expect(await refusals(`${spec}:tensorflow=2.14.0`, long)).toEqual(["constant-size"]);
    expect(await refusals(`${spec}:tensorflow=2.17.0`, long)).toEqual([]);
    expect(await refusals(`${spec}:litert=1.4.0`, narrow)).toEqual(["tensor-type"]);
    expect(await refusals(spec, narrow)).toEqual([]);
  });
});

it("a BUCKETIZE without boundaries may not load", async () => {
  expect((await checkOn("cpu", withNode("BUCKETIZE", {}, { boundaries: [] }))).verdict).toBe("unknown");
});

it("a name without its closing zero fails LiteRT's verifier, and not TFLite Micro", async () => {
  const file = Buffer.from(writeModel(withTensor(0, { name: "pixels" })));
  expect(await refusals("cpu", readGraph(bytesSource(file)))).toEqual([]);
  file[file.indexOf("pixels") + "pixels".length] = 1;
  expect(await refusals("cpu", readGraph(bytesSource(file)))).toEqual(["complete"]);
  expect((await checkOn("tflm", readGraph(bytesSource(file)))).verdict).toBe("full");
});

it("no delegate gets a validation subgraph", async () => {
  const graph = graphOf({ ...sum(), name: "VALIDATION:main" });
  expect((await checkOn("xnnpack", graph)).verdict).toBe("none");
  expect((await checkOn("cpu", graph)).verdict).toBe("full");
});
