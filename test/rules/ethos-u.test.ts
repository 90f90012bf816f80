import { describe, expect, it } from "vitest";
import type { Result } from "../../src/engine/report.js";
import { checkOn, graphOf, subgraphOf } from "../support/small-graph.js";

const int8 = (shape: string): string => `INT8[${shape}] q(0.5, 0)`;
const placements = ({ subgraphs }: Result): unknown => subgraphs[0]?.nodes.map(({ placement }) => placement);
const hazards = (result: Result): unknown => result.hazards.map(({ rule, found }) => [rule, found]);

describe("Vela's rewrites", () => {
  it.each([
    ["NONE", ["backend", "backend", "backend"]],
    ["RELU", ["cpu", "backend", "cpu"]],
  ])("join a dilated convolution whose fused activation is %s", async (activation, expected) => {
    const parameters = ["const INT32[2] = [2, 2]", "const INT32[2,2]", `const ${int8("2,3,3,2")}`];
    const options = { stride_h: 1, stride_w: 1, padding: "VALID", fused_activation_function: activation };
    const subgraph = subgraphOf(
      [...parameters, ...["1,8,8,2", "4,4,4,2", "4,2,2,2", "1,4,4,2"].map(int8)],
      ["SPACE_TO_BATCH_ND", [3, 0, 1], [4]],
      ["CONV_2D", [4, 2], [5], options],
      ["BATCH_TO_SPACE_ND", [5, 0, 1], [6]],
    );
    expect(placements(await checkOn("ethos-u", graphOf(subgraph)))).toEqual(expected);
  });

  it.each([
    [int8("-1,2,4"), int8("-1,8"), "backend"],
    ["FLOAT32[-1,2,4]", "FLOAT32[-1,8]", "cpu"],
  ])("drop the shape arithmetic of a RESHAPE only on the NPU (%s)", async (input, output, expected) => {
    const subgraph = subgraphOf(
      [
        input,
        "INT32[3]",
        "const INT32[1]",
        "const INT32[1] = [1]",
        "INT32[]",
        "const INT32[] = [8]",
        "INT32[2]",
        output,
      ],
      ["SHAPE", [0], [1]],
      ["STRIDED_SLICE", [1, 2, 3, 3], [4], { shrink_axis_mask: 1 }],
      ["PACK", [4, 5], [6], { values_count: 2 }],
      ["RESHAPE", [0, 6], [7]],
    );
    expect(placements(await checkOn("ethos-u", graphOf(subgraph)))).toEqual(Array(4).fill(expected));
  });
});

describe("Vela's validation", () => {
  it("stops at a node that would have stayed on the CPU", async () => {
    const subgraph = subgraphOf(Array(3).fill("FLOAT32[4]"), ["RELU", [0], [1]], ["HARD_SWISH", [1], [2]]);
    expect(hazards(await checkOn("ethos-u", graphOf(subgraph)))).toEqual([
      ["ethos-u/model/eight-bit-ops", { nodes: [1] }],
    ]);
  });

  it.each([
    ["u55", ["ethos-u/model/bool-edges"]],
    ["u65", ["ethos-u/model/bool-edges"]],
    ["u85", []],
  ])("takes a bool output only on the U85 (%s)", async (npu, rules) => {
    const subgraph = subgraphOf([int8("4"), int8("4"), "BOOL[4]"], ["LESS", [0, 1], [2]]);
    const result = await checkOn(`ethos-u:npu=${npu}`, graphOf(subgraph));
    expect(result.hazards.map(({ rule }) => rule)).toEqual(rules);
  });
});
