import fc from "fast-check";
import { expect, test } from "vitest";
import { checkerOf } from "../../support/pack.js";
import { chainOf } from "../../support/project.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const packWith = (settings: string, ops = "- { ops: [RELU, ADD, RESHAPE, RANDOM_UNIFORM] }") =>
  checkerOf({ backend: `format: 1\nid: a\n${settings}`, "ops/a": ops });
const plain = packWith("");
const partitionsOf = (result) => result.subgraphs[0].partitions;
const floats = (n: number) => Array(n).fill("FLOAT32[4]");

/** The partitioner as its description reads: sweep the nodes again and again. */
function bySweeping(nodes) {
  const done = new Set();
  const partitions = [];
  const ready = (i) => !done.has(i) && nodes[i].inputs.every((tensor) => tensor === 0 || done.has(tensor - 1));
  while (done.size < nodes.length) {
    const side = nodes[nodes.findIndex((_, i) => ready(i))].op;
    const members = [...nodes.keys()].filter((i) => nodes[i].op === side && ready(i) && done.add(i));
    if (side === "ADD") partitions.push(members);
  }
  return partitions;
}

test("partitions equal those of the quadratic algorithm on random graphs", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom("ADD", "MUL"), fc.nat(), fc.nat()), { minLength: 1, maxLength: 30 }),
      (rows) => {
        const subgraph = subgraphOf(
          floats(rows.length + 1),
          ...rows.map(([op, a, b], i) => [op, [a % (i + 1), b % (i + 1)], [i + 1]]),
        );
        expect(partitionsOf(plain(graphOf(subgraph)))).toEqual(bySweeping(subgraph.nodes));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test("a partition need not be contiguous", () => {
  const graph = graphOf(subgraphOf(floats(4), ["RELU", [0], [1]], ["TANH", [0], [2]], ["RELU", [1], [3]]));
  expect(partitionsOf(plain(graph))).toEqual([[0, 2]]);
});

test("stateful nodes keep their order, unless control edges say otherwise", () => {
  const subgraph = subgraphOf(["RESOURCE[]", ...floats(3)], ["RELU", [0], [1]], ["TANH", [0], [2]], ["RELU", [0], [3]]);
  expect(partitionsOf(plain(graphOf(subgraph)))).toEqual([[0], [2]]);
  expect(partitionsOf(plain(graphOf({ ...subgraph, controlEdges: [[2, 1]] })))).toEqual([[0, 2]]);
});

test.each(["partition", "whole-model"])("a cyclic graph is an error for a %s backend", (kind) => {
  const graph = graphOf(subgraphOf(floats(2), ["RELU", [1], [0]], ["TANH", [0], [1]]));
  expect(() => packWith(`placement: { kind: ${kind} }`)(graph)).toThrow(/cycle/);
});

const SPLIT = chainOf(["RELU", "TANH", "RELU", "RELU", "RELU", "ABS", "RELU", "RELU"]);

test("limits keep the largest partitions, and say why a node stays", () => {
  const capped = packWith("placement: { kind: partition, maxPartitions: 2 }")(SPLIT);
  expect(partitionsOf(capped)).toEqual([
    [2, 3, 4],
    [6, 7],
  ]);
  expect(capped.subgraphs[0].nodes[0]).toMatchObject({
    verdict: "supported",
    placement: "cpu",
    placementReason: "The backend takes only the 2 largest partitions.",
  });
  expect(partitionsOf(packWith("placement: { kind: partition, minNodes: 3 }")(SPLIT))).toEqual([[2, 3, 4]]);
});

test("causes are ranked by placing again, not by counting nodes", () => {
  const graph = chainOf(["TANH", "EXP", "TANH", "EXP", "RELU", "RELU", "ABS", "RELU", "RELU", "RELU"]);
  const { summary, causes } = packWith("placement: { kind: partition, maxPartitions: 1 }")(graph);
  expect(summary).toMatchObject({ nodes: 10, supported: 5, delegated: 3, partitions: 1 });
  expect(causes.map(({ rules, after }) => [rules[0], after.delegated])).toEqual([
    ["a/ABS/op", 6],
    ["a/TANH/op", 3],
    ["a/EXP/op", 3],
  ]);
});

test("a dynamic tensor keeps a static-only backend away, and its node is named", () => {
  const withShape = (shape: string) =>
    graphOf(subgraphOf([...floats(3), shape], ["RELU", [0], [1]], ["RESHAPE", [1, 3], [2]]));
  const check = packWith("placement: { kind: partition, staticOnly: true }");
  expect(check(withShape("INT32[1]"))).toMatchObject({
    verdict: "none",
    violations: [{ rule: "a/model/static", found: { node: 1, op: "RESHAPE" } }],
    causes: [{ after: { delegated: 2 } }],
  });
  expect(check(withShape("const INT32[1] = [4]")).verdict).toBe("full");
  expect(plain(withShape("INT32[1]")).verdict).toBe("full");
});

test("a whole-model backend is never partial", () => {
  const check = packWith("placement: { kind: whole-model }");
  expect(check(SPLIT)).toMatchObject({ verdict: "none", subgraphs: [{ partitions: [] }] });
  expect(check(chainOf(["RELU", "RELU"]))).toMatchObject({ verdict: "full", subgraphs: [{ partitions: [[0, 1]] }] });
});

test.each([
  ["model: { require: { one: { check: size(model.subgraphs) > 1, says: S. } } }", "none", "a/model/one"],
  ["model: { require: { one: { check: 'model.subgraphs[5].index > 1', says: S. } } }", "unknown", "a/model/one"],
  ["availability: { never: { when: false, says: S. } }", "none", "a/model/availability"],
])("%s gives %s", (settings, verdict, rule) => {
  expect(packWith(settings)(chainOf(["RELU"]))).toMatchObject({
    verdict,
    violations: [{ rule }],
    summary: { delegated: 0 },
  });
});

test("the first kernel case that holds decides, and a reference node learns what it missed", () => {
  const check = packWith(
    "placement: { kind: kernel }",
    "- { ops: [RELU], kernels: { int8: { when: input.type == INT8, use: optimized, says: An int8 input. } } }",
  );
  expect(check(chainOf(["RELU"], "INT8[4]")).subgraphs[0].nodes[0].placement).toBe("optimized");
  expect(check(chainOf(["RELU"])).subgraphs[0].nodes[0]).toMatchObject({
    placement: "reference",
    toOptimize: [{ rule: "a/RELU/int8", found: { "input.type": "FLOAT32" } }],
  });
});
