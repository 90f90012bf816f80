import { describe, expect, it } from "vitest";
import type { Result } from "../../src/engine/report.js";
import type { Graph } from "../../src/model/graph.js";
import { checkOn, graphOf, type Step, subgraphOf } from "../support/small-graph.js";

const TENSORFLOW = "xnnpack:version=2.19.1";
const ROW = "FLOAT32[1,2]";

const partitionsOn = async (spec: string, graph: Graph) => (await checkOn(spec, graph)).subgraphs[0]?.partitions;
const hazardsOf = ({ hazards, subgraphs }: Result): string[] =>
  [...hazards, ...subgraphs.flatMap(({ nodes }) => nodes.flatMap((node) => node.hazards))].map(({ rule }) => rule);

describe("folded weights", () => {
  const sharedBy = (op: string) =>
    graphOf(
      subgraphOf(
        ["const FLOAT16[1,2]", ROW, ROW, ROW, ROW],
        ["DEQUANTIZE", [0], [1]],
        ["ADD", [2, 1], [3]],
        [op, [3, 1], [4]],
      ),
    );

  it.each([
    ["MUL", [[0, 1, 2]]],
    ["POW", [[1]]],
  ])("are delegated only with all of their consumers (%s)", async (op, partitions) => {
    expect(await partitionsOn("xnnpack", sharedBy(op))).toEqual(partitions);
  });

  it("keep a DENSIFY delegated when the DEQUANTIZE after it stays on the CPU", async () => {
    const tensors = ["const FLOAT16[1,2]", "FLOAT16[1,2]", ROW, ROW, ROW];
    const subgraph = subgraphOf(tensors, ["DENSIFY", [0], [1]], ["DEQUANTIZE", [1], [2]], ["POW", [3, 2], [4]]);
    Object.assign(subgraph.tensors[0] ?? {}, { sparsity: { traversalOrder: [0, 1], blockMap: [], dimensions: [] } });
    expect(await partitionsOn("xnnpack", graphOf(subgraph))).toEqual([[0]]);
  });

  it("are a hazard as an output of the graph", async () => {
    const graph = graphOf(subgraphOf(["const FLOAT16[1,2]", ROW], ["DEQUANTIZE", [0], [1]]));
    expect(hazardsOf(await checkOn("xnnpack", graph))).toEqual(["xnnpack/model/folded-outputs"]);
  });

  it.each([
    [TENSORFLOW, ["xnnpack/DEPTHWISE_CONV_2D/half-filter"]],
    ["xnnpack", []],
  ])("mix float16 and float32 in a depthwise convolution on %s", async (spec, hazards) => {
    const image = "FLOAT32[1,4,4,2]";
    const tensors = ["const FLOAT16[1,1,1,2]", "FLOAT32[1,1,1,2]", "const FLOAT32[2]", image, image];
    const layer: Step = ["DEPTHWISE_CONV_2D", [3, 1, 2], [4], { stride_w: 1, stride_h: 1, depth_multiplier: 1 }];
    const result = await checkOn(spec, graphOf(subgraphOf(tensors, ["DEQUANTIZE", [0], [1]], layer)));
    expect([result.verdict, hazardsOf(result)]).toEqual(["full", hazards]);
  });
});

describe("variables", () => {
  const reading = (value: string) =>
    graphOf(subgraphOf(["RESOURCE[]", value], ["VAR_HANDLE", [], [0]], ["READ_VARIABLE", [0], [1]]));

  it.each([
    ["xnnpack", ROW, [[0, 1]]],
    ["xnnpack", "INT32[2]", []],
    [TENSORFLOW, ROW, []],
    [`${TENSORFLOW},variableOperators=true`, ROW, [[0, 1]]],
  ])("take their handle along on %s (%s)", async (spec, value, partitions) => {
    expect(await partitionsOn(spec, reading(value))).toEqual(partitions);
  });
});

it.each([
  ["xnnpack", [[0]]],
  ["xnnpack:reshaping=false", []],
])("takes nodes beside a dynamic tensor only with reshaping (%s)", async (spec, partitions) => {
  const graph = graphOf(subgraphOf([ROW, ROW, "INT32[2]", ROW], ["ABS", [0], [1]], ["RESHAPE", [1, 2], [3]]));
  expect(await partitionsOn(spec, graph)).toEqual(partitions);
});

it.each([
  [0.5, []],
  [0, ["xnnpack/FULLY_CONNECTED/block-scales"]],
])("a block scale of %d has the hazards %j", async (scale, rules) => {
  const specs = ["FLOAT32[1,32]", "const INT4[2,32]", "FLOAT32[1,2]", `const FLOAT32[2,1] = [0.5, ${scale}]`];
  const subgraph = subgraphOf(specs, ["FULLY_CONNECTED", [0, 1], [2]]);
  const blockTensors = { scales: 3, zeroPoints: -1 };
  subgraph.tensors[1].quantization = {
    kind: "blockwise",
    scales: [],
    zeroPoints: [],
    axis: 0,
    blockSize: 32,
    blockTensors,
  };
  const [node] = (await checkOn("xnnpack", graphOf(subgraph))).subgraphs[0].nodes;
  expect(node.hazards.map(({ rule }) => rule)).toEqual(rules);
});
