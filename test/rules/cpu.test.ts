import { expect, it } from "vitest";
import type { Result } from "../../src/engine/report.js";
import type { Graph, Node } from "../../src/model/graph.js";
import { checkOn, graphOf, type Step, subgraphOf } from "../support/small-graph.js";

function chain(...nodes: Partial<Node>[]): Graph {
  const steps = nodes.map((_, i): Step => ["ABS", [i], [i + 1]]);
  const subgraph = subgraphOf(Array(nodes.length + 1).fill("FLOAT32[4]"), ...steps);
  return graphOf({ ...subgraph, nodes: subgraph.nodes.map((node, i) => ({ ...node, ...nodes[i] })) });
}
const custom = (customName: string): Partial<Node> => ({ op: "CUSTOM", customName });
const needs = ({ requirements }: Result, name: string) => requirements.find((each) => each.name === name);

it("names the oldest runtime that a model needs, and the first node that needs it", async () => {
  const result = await checkOn("cpu", chain({ op: "GELU" }, { op: "EXP", version: 2 }, { op: "ABS", version: 5 }));
  expect(needs(result, "runtime")?.values).toEqual([{ value: "2.12.0", subgraph: 0, node: 1, op: "EXP" }]);
});

it("names no runtime as enough for an op version that it has never heard of", async () => {
  expect(needs(await checkOn("cpu", chain({ op: "GELU" }, { version: 99 })), "runtime")?.undecided).toBe(true);
});

it.each([
  ["cpu", "none"],
  ["cpu:flex=true", "none"],
  ["cpu:flex=true,custom=Sinh", "none"],
  ["cpu:custom=Sinh+Cosh", "none"],
  ["cpu:flex=true,custom=Sinh+Cosh", "full"],
])("lists the ops that need registering, and judges them as %s", async (spec, verdict) => {
  const result = await checkOn(spec, chain(custom("Sinh"), custom("FlexErf"), custom("Cosh"), custom("Mfcc")));
  expect(result.verdict).toBe(verdict);
  expect(needs(result, "customOps")?.values.map(({ value }) => value)).toEqual(["Cosh", "Sinh"]);
  expect(needs(result, "flexOps")?.values.map(({ value }) => value)).toEqual(["FlexErf"]);
});

it.each([
  ["tensorflow=2.14.0", "none"],
  ["runtime=2.14.0", "none"],
  ["tensorflow=2.15.0", "unknown"],
  ["tensorflow=2.17.0", "full"],
  ["litert=2.0.3", "full"],
])("%s does not lend an int16 RSQRT from a newer kernel, and says %s", async (release, verdict) => {
  const graph = graphOf(subgraphOf(["INT16[4] q(0.5, 0)", "INT16[4] q(0.5, 0)"], ["RSQRT", [0], [1]]));
  expect((await checkOn(`cpu:${release}`, graph)).verdict).toBe(verdict);
});

it("names the oldest LiteRT that has an op version, in pip's numbers", async () => {
  expect(needs(await checkOn("cpu", chain({ op: "SIN", version: 2 })), "litert")?.values[0].value).toBe("2.1.6");
});
