import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Result } from "../../src/engine/report.js";
import { bytesSource } from "../../src/model/source.js";
import { readGraph } from "../../src/model/tflite/read.js";
import { checkOn, graphOf, type Step, subgraphOf } from "../support/small-graph.js";

const ANALYZER = "gpu:stage=analyzer,version=2.17.0";
const IMAGE = "FLOAT32[1,4,4,2]";

const verdicts = ({ subgraphs }: Result): unknown => subgraphs[0]?.nodes.map(({ verdict }) => verdict);
const chain = (...ops: string[]) =>
  graphOf(subgraphOf(Array(ops.length + 1).fill(IMAGE), ...ops.map((op, i): Step => [op, [i], [i + 1]])));

function halfConvolutionThen(op: string) {
  const tensors = ["const FLOAT16[2,1,1,2]", "FLOAT32[2,1,1,2]", "const FLOAT16[2]", "FLOAT32[2]", IMAGE, IMAGE, IMAGE];
  const convolution: Step = ["CONV_2D", [4, 1, 3], [5], { stride_w: 1, stride_h: 1 }];
  return graphOf(subgraphOf(tensors, ["DEQUANTIZE", [0], [1]], ["DEQUANTIZE", [2], [3]], convolution, [op, [5], [6]]));
}

describe("the delegate", () => {
  it.each([
    ["gpu", [[2, 3]]],
    ["gpu:partitions=0", [[2, 3]]],
    ["gpu:partitions=2", [[0], [2, 3]]],
  ])("keeps the largest partitions as %s", async (spec, partitions) => {
    const { subgraphs } = await checkOn(spec, chain("ABS", "CEIL", "ABS", "ABS"));
    expect(subgraphs[0]?.partitions).toEqual(partitions);
  });

  it.each([
    ["ABS", [[0, 1, 2, 3]]],
    ["CEIL", [[2]]],
  ])("takes the DEQUANTIZE of float16 weights only with the whole graph (%s)", async (op, partitions) => {
    expect((await checkOn("gpu", halfConvolutionThen(op))).subgraphs[0]?.partitions).toEqual(partitions);
  });

  it.each([
    ["FLOAT32[4]", "supported"],
    ["INT32[4]", "unsupported"],
  ])("judges a comparison that is cast to %s", async (result, verdict) => {
    const tensors = ["FLOAT32[4]", "FLOAT32[4]", "BOOL[4]", result, result];
    const subgraph = subgraphOf(tensors, ["LESS", [0, 1], [2]], ["CAST", [2], [3]], ["ABS", [3], [4]]);
    expect(verdicts(await checkOn("gpu", graphOf(subgraph)))).toEqual([verdict, verdict, verdict]);
  });

  it("says which flag adds it to a build", async () => {
    const { verdict, violations } = await checkOn("gpu:platform=chromeos", chain("ABS"));
    expect(verdict).toBe("none");
    expect(violations[0]?.fix).toMatch(/-DFORCE_ENABLE_GPU_DELEGATE.*-DCL_DELEGATE_NO_GL/);
    for (const spec of ["gpu:platform=chromeos,forceEnable=true", "gpu:platform=linux,noGl=true"])
      expect((await checkOn(spec, chain("ABS"))).verdict).toBe("full");
  });
});

describe("the Analyzer", () => {
  it("refuses a convolution with float16 weights", async () => {
    const result = await checkOn(ANALYZER, halfConvolutionThen("ABS"));
    expect(verdicts(result)).toEqual(["supported", "supported", "unsupported", "supported"]);
  });

  it("sees no constant whose bytes follow the FlatBuffer", async () => {
    const file = new URL("../fixtures/resnet_buffer_offsets_dynint8.tflite", import.meta.url);
    const graph = readGraph(bytesSource(readFileSync(file)));
    const first = async (spec: string) => (await checkOn(spec, graph)).subgraphs[0]?.nodes[0];
    expect(await first(ANALYZER)).toMatchObject({ op: "PAD", violations: [{ rule: "gpu/PAD/runtime-input" }] });
    expect(await first("gpu")).toMatchObject({ op: "PAD", verdict: "supported" });
  });

  it("passes any op from 2.19 on, with a warning", async () => {
    const graph = chain("CEIL", "ABS");
    Object.assign(graph.subgraphs[0]?.nodes[1] ?? {}, { op: "CUSTOM", customName: "Mine" });
    expect((await checkOn(ANALYZER, graph)).verdict).toBe("none");
    expect(await checkOn("gpu:stage=analyzer,version=2.19.1", graph)).toMatchObject({
      verdict: "full",
      hazards: [{ rule: "gpu/model/analyzer-checks" }],
    });
  });
});
