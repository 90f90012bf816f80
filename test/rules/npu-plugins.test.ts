/** What the packs of LiteRT's compiler plugins do beyond one node, which their examples cannot show. */
import { expect, it } from "vitest";
import { mapGraph } from "../../src/engine/mapping/map.js";
import type { Result } from "../../src/engine/report.js";
import { Packs } from "../../src/project/packs/packs.js";
import { openBackends } from "../../src/project/targets.js";
import { nestedModel, normModel } from "../support/composites.js";
import { checkOn, graphOf, subgraphOf } from "../support/small-graph.js";

const PLUGINS = ["google-tensor", "intel-npu", "mediatek", "qualcomm"];
const rulesOf = ({ violations }: Result) => violations.map(({ rule }) => rule);
const floats = (count: number) => Array(count).fill("FLOAT32[1,8]");

/** A dense layer with 4-bit weights in blocks, then TANH. */
function blockwise() {
  const subgraph = subgraphOf(
    ["FLOAT32[1,32]", "const INT4[2,32]", "FLOAT32[1,2]", "FLOAT32[1,2]", "const FLOAT16[2,1]"],
    ["FULLY_CONNECTED", [0, 1], [2]],
    ["TANH", [2], [3]],
  );
  const blockTensors = { scales: 4, zeroPoints: -1 };
  subgraph.tensors[1].quantization = {
    kind: "blockwise",
    scales: [],
    zeroPoints: [],
    axis: 0,
    blockSize: 32,
    blockTensors,
  };
  return graphOf(subgraph);
}

it.each(PLUGINS)("%s ends a partition at an unrelated node", async (plugin) => {
  const graph = graphOf(
    subgraphOf([...floats(3), "INT32[2]"], ["TANH", [0], [1]], ["SHAPE", [0], [3]], ["TANH", [1], [2]]),
  );
  const result = await checkOn(plugin, graph);
  expect(result.subgraphs[0].partitions).toEqual([[0], [2]]);
  expect(result.caveat).toContain("has the last word");
});

it.each([
  ["google-tensor", ["rms_norm", "group_norm", "scaled_dot_product_attention"]],
  ["intel-npu", ["rms_norm"]],
  ["mediatek", ["rms_norm", "l2_norm"]],
  ["qualcomm", ["rms_norm", "group_norm", "l2_norm"]],
])("%s takes %j whole, and the body of any other composite", async (plugin, whole) => {
  for (const name of ["rms_norm", "group_norm", "l2_norm", "scaled_dot_product_attention"]) {
    const { verdict, summary } = await checkOn(plugin, normModel(`odml.${name}`));
    expect([name, verdict, summary.nodes]).toEqual([name, "full", whole.includes(name) ? 2 : 3]);
  }
});

it.each([
  ["mediatek", "none", ["mediatek/model/quantization"]],
  ["mediatek:sdk=8.2.23", "partial", []],
  ["qualcomm", "none", ["qualcomm/model/tensor-types"]],
  ["google-tensor", "full", []],
])("%s gives weights in blocks the verdict %s", async (spec, verdict, rules) => {
  const result = await checkOn(spec, blockwise());
  expect([result.verdict, rulesOf(result)]).toEqual([verdict, rules]);
});

it("Intel's plugin claims weights in blocks and then fails", async () => {
  const [node] = (await checkOn("intel-npu", blockwise())).subgraphs[0].nodes;
  expect([node.verdict, node.hazards.map(({ rule }) => rule)]).toEqual(["supported", ["intel-npu/all/blocks"]]);
});

it("one input of rank 6 keeps Intel's plugin from every node", async () => {
  const wide = "FLOAT32[1,1,1,1,1,8]";
  const graph = graphOf(subgraphOf([wide, wide, ...floats(2)], ["NEG", [0], [1]], ["TANH", [2], [3]]));
  const result = await checkOn("intel-npu", graph);
  expect([result.verdict, rulesOf(result)]).toEqual(["none", ["intel-npu/model/input-rank"]]);
});

it("no plugin gets a model with a complex128 tensor", async () => {
  const graph = graphOf(
    subgraphOf(["COMPLEX128[8]", "FLOAT64[8]", ...floats(2)], ["REAL", [0], [1]], ["TANH", [2], [3]]),
  );
  expect(rulesOf(await checkOn("google-tensor", graph))).toEqual(["google-tensor/model/plugin"]);
});

it.each([
  ["inside another", nestedModel("acme.norm", 2, 1)],
  ["that shares its body", nestedModel("acme.norm", 1, 2)],
  ["that is taken whole and shares its body", nestedModel("odml.rms_norm", 1, 2)],
])("no plugin gets a node of a composite %s", async (_, graph) => {
  const result = await checkOn("google-tensor", graph);
  expect([result.verdict, rulesOf(result)]).toEqual(["none", ["google-tensor/model/plugin"]]);
});

it.each([
  ["mediatek", ["FULLY_CONNECTED"]],
  ["mediatek:sdk=8.2.23", ["FULLY_CONNECTED", "RESHAPE"]],
])("%s maps a dense layer of rank 3 to %j, with a bias of zeros", async (spec, ops) => {
  const graph = graphOf(
    subgraphOf(
      ["FLOAT32[1,3,4]", "const INT8[2,4] q([0.5,0.25], [0,0], 0)", "FLOAT32[1,3,2]"],
      ["FULLY_CONNECTED", [0, 1, -1], [2], { keep_num_dims: true }],
    ),
  );
  const [backend] = await openBackends(await Packs.open(), [spec]);
  const { mapping } = mapGraph(backend, graph, "model").subgraphs[0].nodes[0];
  expect(mapping.map(({ op }) => op)).toEqual(ops);
  expect(mapping[0].inputs.slice(1, 3)).toMatchObject([
    { type: "TENSOR_QUANT8_SYMM_PER_CHANNEL", scales: [0.5, 0.25] },
    { type: "TENSOR_FLOAT32", value: [0, 0] },
  ]);
});
