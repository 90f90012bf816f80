import { describe, expect, it } from "vitest";
import type { Subgraph } from "../../../src/model/graph.js";
import { checkOn, graphOf, subgraphOf } from "../../support/small-graph.js";

/** What a static-only backend finds in each subgraph that it refuses. */
async function gates(...subgraphs: Subgraph[]): Promise<unknown[]> {
  const { violations } = await checkOn("gpu", graphOf(...subgraphs));
  return violations.map(({ found }) => found);
}

const reshapeByInput = (): Subgraph =>
  subgraphOf(["FLOAT32[4]", "INT32[1]", "FLOAT32[4]", "FLOAT32[4]"], ["ABS", [0], [2]], ["RESHAPE", [2, 1], [3]]);

describe("dynamic tensors", () => {
  it("names the node whose shape operand is computed", async () => {
    expect(await gates(reshapeByInput())).toEqual([{ subgraph: 0, node: 1, op: "RESHAPE" }]);
  });

  it("does not take a resizable dimension for one", async () => {
    expect(await gates(subgraphOf(["FLOAT32[-1,4]", "FLOAT32[-1,4]"], ["ABS", [0], [1]]))).toEqual([]);
  });

  it.each([
    ["MUL", []],
    ["ADD", [{ subgraph: 0, node: 2, op: "RESHAPE" }]],
  ])("follows a shape through %s only if that kernel computes it early", async (op, expected) => {
    const tensors = ["FLOAT32[4]", "INT32[1]", "const INT32[1] = [1]", "INT32[1]", "FLOAT32[4]"];
    const subgraph = subgraphOf(tensors, ["SHAPE", [0], [1]], [op, [1, 2], [3]], ["RESHAPE", [0, 3], [4]]);
    expect(await gates(subgraph)).toEqual(expected);
  });

  it("counts a string that is an output, and not one that is only read", async () => {
    const gather = subgraphOf(["STRING[4]", "INT32[2]", "STRING[2]"], ["GATHER", [0, 1], [2]]);
    expect(await gates(gather)).toEqual([{ subgraph: 0, node: 0, op: "GATHER" }]);
    expect(await gates(subgraphOf(["STRING[4]"]))).toEqual([{ subgraph: 0, tensor: 0 }]);
    expect(await gates(subgraphOf(["STRING[4]", "BOOL[4]"], ["EQUAL", [0, 0], [1]]))).toEqual([]);
  });

  it.each([
    ["FLOAT32[2]", []],
    ["FLOAT32[4]", [{ subgraph: 0, node: 0, op: "WHILE" }]],
  ])("judges a loop that turns FLOAT32[2] into %s", async (result, expected) => {
    const options = { cond_subgraph_index: 1, body_subgraph_index: 2 };
    const main = subgraphOf(["FLOAT32[2]", "FLOAT32[2]"], ["WHILE", [0], [1], options]);
    const condition = subgraphOf(["FLOAT32[2]", "BOOL[1]"], ["CAST", [0], [1]]);
    const body = subgraphOf(["FLOAT32[2]", "const INT32[1]", result], ["TILE", [0, 1], [2]]);
    expect(await gates(main, condition, body)).toEqual(expected);
  });

  it("keeps the backend from the later subgraphs too", async () => {
    const plain = (): Subgraph => subgraphOf(["FLOAT32[4]", "FLOAT32[4]"], ["ABS", [0], [1]]);
    const { subgraphs } = await checkOn("gpu", graphOf(plain(), reshapeByInput(), plain()));
    expect(subgraphs.map(({ partitions }) => partitions)).toEqual([[[0]], [], []]);
  });
});
