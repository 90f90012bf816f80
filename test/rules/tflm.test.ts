import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Backend } from "../../src/engine/backend.js";
import { checkGraph } from "../../src/engine/check.js";
import type { CompiledPack } from "../../src/engine/compiled.js";
import type { NodeResult, Result } from "../../src/engine/report.js";
import type { Pack } from "../../src/language/pack/pack.js";
import type { Tensor } from "../../src/model/graph.js";
import { bytesSource } from "../../src/model/source.js";
import { readGraph } from "../../src/model/tflite/read.js";
import { Packs } from "../../src/project/packs/packs.js";
import { checkOn, graphOf, type Step, subgraphOf } from "../support/small-graph.js";

const nodesOf = ({ subgraphs }: Result) => subgraphs[0]?.nodes as NodeResult[];
const names = (found: readonly { rule: string }[] = []) => found.map(({ rule }) => rule.split("/").at(-1));

describe.each(["tflm", "kelvin", "xtensa", "cmsis-nn", "coral-npu"])("%s", async (id) => {
  const { pack, compiled } = (await (await Packs.open()).load(id)) as { pack: Pack; compiled: CompiledPack };

  it("can register each of its ops", () => {
    expect([...pack.linking.registrations.keys()].sort()).toEqual([...pack.ops.keys()].sort());
  });

  it("has an example on each side of each kernel case", () => {
    const sides = new Map<string, Set<boolean>>();
    for (const { kernels, examples } of pack.ops.values()) {
      const reasons = examples.flatMap(({ graph, target }) =>
        nodesOf(checkGraph(new Backend(compiled, target), graph, ""))
          .filter(({ verdict }) => verdict === "supported")
          .map(({ placementReason }) => placementReason),
      );
      for (const { place, says, when } of kernels) {
        const key = `${place.file}:${place.line}`;
        const seen = sides.get(key) ?? new Set(when ? [] : [false]);
        for (const reason of reasons) seen.add(reason.startsWith(says));
        sides.set(key, seen);
      }
    }
    expect(sides.size > 0).toBe(id !== "tflm");
    expect([...sides].filter(([, seen]) => seen.size < 2).map(([key]) => key)).toEqual([]);
  });
});

describe("Kelvin's RESHAPE", () => {
  it.each([
    [[3, -1], "optimized", []],
    [[-1], "optimized", []],
    [[5, -1], "none", ["element-count"]],
    [[0, -1], "none", ["element-count"]],
    [[-1, -1], "none", ["one-stretch"]],
  ])("from 12 elements to %j runs on %s", async (shape, placement, broken) => {
    const subgraph = subgraphOf(["FLOAT32[2,6]", "FLOAT32[12]"], ["RESHAPE", [0], [1]]);
    (subgraph.tensors[1] as Tensor).shape = shape;
    const [node] = nodesOf(await checkOn("kelvin", graphOf(subgraph)));
    expect([node?.placement, names(node?.violations)]).toEqual([placement, broken]);
  });
});

it("warns of each LOGISTIC that would get another's table on the Coral NPU", async () => {
  const scales = [0.1, 0.2, 0.1];
  const tensors = scales.flatMap((scale) => [`INT8[4] q(${scale}, 0)`, "INT8[4] q(0.00390625, -128)"]);
  const steps = scales.map((_, i): Step => ["LOGISTIC", [2 * i], [2 * i + 1]]);
  const nodes = nodesOf(await checkOn("coral-npu", graphOf(subgraphOf(tensors, ...steps))));
  expect(nodes.map(({ hazards }) => names(hazards))).toEqual([[], ["shared-table"], []]);
});

it.each([
  ["FLOAT32[4]", []],
  ["FLOAT32[8]", ["layout"]],
])("takes a WHILE only if its body keeps each variable's size (%s)", async (result, broken) => {
  const loop: Step = ["WHILE", [0], [1], { cond_subgraph_index: 1, body_subgraph_index: 2 }];
  const graph = graphOf(
    subgraphOf(["FLOAT32[4]", "FLOAT32[4]"], loop),
    subgraphOf(["FLOAT32[4]", "BOOL[4]"], ["CAST", [0], [1]]),
    subgraphOf(["FLOAT32[4]", result], ["NEG", [0], [1]]),
  );
  expect(names(nodesOf(await checkOn("tflm", graph))[0]?.violations)).toEqual(broken);
});

it("refuses a model whose weights follow the FlatBuffer", async () => {
  const graph = readGraph(bytesSource(readFileSync("test/fixtures/resnet_buffer_offsets_dynint8.tflite")));
  const result = await checkOn("tflm", graph);
  expect([result.verdict, names(result.violations)]).toEqual(["none", ["inline-weights"]]);
  expect(names(nodesOf(result)[0]?.violations)).toEqual(["constant-paddings"]);
});
