import { expect, test } from "vitest";
import { SMALL } from "../../../src/conformance/probes/hints.js";
import { express, RECIPES } from "../../../src/conformance/probes/spec.js";
import { describeTensor } from "../../../src/model/build.js";

/** The first graphs of an op, without the change and with it. */
const pairs = (op: string, change: string) =>
  Array.from({ length: 40 }, (_, seed) =>
    [[], [[change, seed, SMALL]]].map((mutations) => express({ op, recipe: RECIPES.get(op), seed, mutations }).graph),
  );
const mains = (op: string, change: string) => pairs(op, change).map((pair) => pair.map((each) => each.subgraphs[0]));

test("an exported probe has a signature and a converter's metadata", () => {
  const graphs = pairs("ADD", "exported").map(([, graph]) => graph);
  expect(graphs.flatMap(({ metadata }) => metadata)).toContain("keep_stablehlo_constant");
  for (const { signatures, subgraphs } of graphs)
    expect(signatures[0].outputs.map(({ tensor }) => tensor)).toEqual(subgraphs[0].outputs);
});

test("a deep bias has rank 4, with its scales along the last axis", () => {
  const biases = mains("CONV_2D", "deepBias").flatMap(([, { nodes, tensors }]) => tensors[nodes[0].inputs[2]] ?? []);
  expect(new Set(biases.map(({ shape }) => shape.length))).toEqual(new Set([4]));
  const perChannel = biases.filter(({ quantization }) => quantization?.scales.length > 1);
  expect(new Set(perChannel.map(({ quantization }) => quantization.axis))).toEqual(new Set([3]));
});

test("a stale shape changes the output alone", () => {
  const changed = mains("SPACE_TO_BATCH_ND", "staleShape").flatMap(([tidy, { tensors, outputs }]) =>
    [...tensors.keys()]
      .filter((i) => describeTensor(tensors[i]) !== describeTensor(tidy.tensors[i]))
      .map((i) => outputs.includes(i)),
  );
  expect(new Set(changed)).toEqual(new Set([true]));
});

test("a reused operand is a computed one", () => {
  const squares = mains("MUL", "reused").filter(([, { nodes }]) => nodes.length === 2);
  expect(squares.length).toBeGreaterThan(5);
  for (const [, { nodes }] of squares) expect(nodes[1].inputs).toEqual([...nodes[0].outputs, ...nodes[0].outputs]);
});

test("two nodes of an op share the higher version", () => {
  const graphs = mains("MAX_POOL_2D", "sharedCode");
  for (const [, { nodes }] of graphs) expect(nodes[0].version).toBe(nodes[1].version);
  expect(graphs.some(([tidy, { nodes }]) => nodes[1].version > tidy.nodes[0].version)).toBe(true);
});

test("an open batch comes with its shape chain", () => {
  const [[, { nodes, tensors, inputs }]] = mains("MAX_POOL_2D", "shapeChain");
  expect(nodes.map(({ op }) => op)).toEqual(["SHAPE", "STRIDED_SLICE", "PACK", "RESHAPE", "MAX_POOL_2D"]);
  expect(tensors[inputs[0]].signature[0]).toBe(-1);
});
