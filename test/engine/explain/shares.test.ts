import { expect, test } from "vitest";
import { checkerOf } from "../../support/pack.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const check = checkerOf({
  backend: "{ format: 1, id: acme, placement: { kind: partition } }",
  "ops/a": "- ops: [ABS, RESHAPE]",
});
const TENSORS = ["INT8[33]", "INT8[33]", "INT8[33]"];
const pair = (first, second, options = {}) => subgraphOf(TENSORS, [first, [0], [1]], [second, [1], [2], options]);

test("half of the nodes may be nearly none or nearly all of the work", () => {
  expect(check(graphOf(pair("RESHAPE", "NEG"))).summary).toMatchObject({ nodes: 2, delegated: 1, work: 0.01 });
  expect(check(graphOf(pair("ABS", "SHAPE"))).summary.work).toBe(0.99);
  expect(check(graphOf(pair("ABS", "RESHAPE"))).summary.work).toBe(1);
});

test("each signature has its own figures, in which a composite is one node with its body's work", () => {
  const graph = graphOf(
    pair("NEG", "STABLEHLO_COMPOSITE", { decomposition_subgraph_index: 2 }),
    pair("ABS", "ABS"),
    pair("ABS", "RESHAPE"),
  );
  graph.signatures = ["prefill", "decode"].map((key, subgraph) => ({ key, subgraph, inputs: [], outputs: [] }));
  graph.subgraphs[0].tensors[2].name = "net/norm/call";
  const { signatures, subgraphs } = check(graph);
  expect(signatures).toMatchObject([
    { key: "prefill", subgraph: 0, nodes: 2, work: 0.5 },
    { key: "decode", subgraph: 1, nodes: 2, delegated: 2, partitions: 1, work: 1 },
  ]);
  expect(subgraphs[2]?.nodes.map(({ layer }) => layer)).toEqual(["net/norm", "net/norm"]);
});
