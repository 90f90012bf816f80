import { describe, expect, it } from "vitest";
import type { Result } from "../../src/engine/report.js";
import type { Graph } from "../../src/model/graph.js";
import { loadShipped, mapperOf } from "../support/mapping.js";
import { checkOn, graphOf, subgraphOf } from "../support/small-graph.js";

const LEGACY = "tosa:version=2.17.0";
const FLOATS = "FLOAT32[1,4]";

const failed = ({ violations, subgraphs }: Result) =>
  [...violations, ...subgraphs.flatMap(({ nodes }) => nodes.flatMap((node) => node.violations))].map(
    ({ rule }) => rule,
  );

function sumNamed(...names: string[]): Graph {
  const subgraph = subgraphOf([FLOATS, FLOATS, FLOATS], ["ADD", [0, 1], [2]]);
  return graphOf({ ...subgraph, tensors: subgraph.tensors.map((tensor, i) => ({ ...tensor, name: names[i] ?? "" })) });
}

function customOp(customName: string): Graph {
  const subgraph = subgraphOf([FLOATS, FLOATS], ["ABS", [0], [1]]);
  return graphOf({ ...subgraph, nodes: subgraph.nodes.map((node) => ({ ...node, op: "CUSTOM", customName })) });
}

describe("entry names", () => {
  it.each([
    [["a", "b", "sum"], []],
    [["", "", ""], []],
    [["a,b", "c", "sum"], ["input-names"]],
    [["a", "", "sum"], ["input-names"]],
    [["a", "b", ""], ["output-names"]],
  ])("%j fail %j", async (names, rules) => {
    const graph = sumNamed(...names);
    expect(failed(await checkOn(LEGACY, graph))).toEqual(rules.map((rule) => `tosa/model/${rule}`));
    expect(failed(await checkOn("iree", graph))).toEqual(rules.map((rule) => `iree/model/${rule}`));
    expect((await checkOn("tosa", graph)).verdict).toBe("full");
  });
});

describe("variables", () => {
  const stateful = (initialized: string): Graph =>
    graphOf(
      subgraphOf(
        ["RESOURCE[]", FLOATS],
        ["CALL_ONCE", [], [], { init_subgraph_index: 1 }],
        ["VAR_HANDLE", [], [0], { shared_name: "state" }],
        ["READ_VARIABLE", [0], [1]],
      ),
      subgraphOf(
        ["RESOURCE[]", `const ${FLOATS}`],
        ["VAR_HANDLE", [], [0], { shared_name: initialized }],
        ["ASSIGN_VARIABLE", [0, 1], []],
      ),
    );

  it("need a first value under their own name", async () => {
    expect(failed(await checkOn("tosa", stateful("state")))).toEqual([]);
    expect(failed(await checkOn("tosa", stateful("other")))).toEqual(["tosa/READ_VARIABLE/initial-value"]);
  });

  it("do not reach IREE", async () => {
    expect((await checkOn("iree", stateful("state"))).verdict).toBe("none");
  });
});

it.each([
  ["tosa", "FlexErf", "full"],
  ["tosa:liftFlex=true", "FlexRelu", "full"],
  ["tosa:liftFlex=true", "FlexSoftmax", "full"],
  ["tosa:liftFlex=true", "FlexTan", "none"],
  ["iree", "FlexRelu", "none"],
])("%s gives %s the verdict %s", async (spec, name, verdict) => {
  expect((await checkOn(spec, customOp(name))).verdict).toBe(verdict);
});

it.each([
  ["tosa", "FLOAT32[1,4]", ["PRO-FP", "8K"]],
  ["tosa", "FLOAT32[-1,4]", ["PRO-FP", "none"]],
  ["tosa", "INT8[1,4] q(0.5, 0)", ["PRO-INT", "EXT-DOUBLEROUND", "EXT-INT16", "8K"]],
  ["tosa:dequantizeSoftmax=true", "INT8[1,4] q(0.5, 0)", ["PRO-FP", "PRO-INT", "8K"]],
])("on %s a SOFTMAX of %s needs %j", async (spec, tensor, needs) => {
  const { requirements } = await checkOn(
    spec,
    graphOf(subgraphOf([tensor, tensor], ["SOFTMAX", [0], [1], { beta: 1 }])),
  );
  expect(requirements.flatMap(({ values }) => values.map(({ value }) => value))).toEqual(needs);
});

it("lists the rescales of an unsigned model at its ends", () => {
  const bytes = "UINT8[2,2] q(0.5, 128)";
  const graph = graphOf(subgraphOf([bytes, bytes, bytes], ["TANH", [0], [1]], ["LOGISTIC", [1], [2]]));
  const { nodes } = mapperOf(loadShipped("tosa"))(graph).subgraphs[0];
  expect(nodes.map(({ mapping }) => mapping.map(({ op }) => op))).toEqual([
    ["tosa.rescale", "tosa.table"],
    ["tosa.table", "tosa.rescale"],
  ]);
}, 30_000);

describe("what real converters write", () => {
  const kerasReshape = (): Graph =>
    graphOf(
      subgraphOf(
        ["FLOAT32[-1,4]", "INT32[2]", "const INT32[1] = [0]", "const INT32[1] = [1]", "INT32[]"].concat(
          "const INT32[] = [2]",
          "INT32[3]",
          "FLOAT32[-1,2,2]",
        ),
        ["SHAPE", [0], [1], { out_type: "INT32" }],
        ["STRIDED_SLICE", [1, 2, 3, 3], [4], { shrink_axis_mask: 1 }],
        ["PACK", [4, 5, 5], [6], { values_count: 3 }],
        ["RESHAPE", [0, 6], [7]],
      ),
    );

  it.each(["tosa", LEGACY, "iree"])("%s drops a shape that only a RESHAPE reads", async (spec) => {
    expect((await checkOn(spec, kerasReshape())).verdict).toBe("full");
    const graph = kerasReshape();
    graph.subgraphs[0].outputs.push(4);
    expect((await checkOn(spec, graph)).verdict).toBe("none");
  });

  it.each([
    [FLOATS, "none"],
    ["INT8[4] q(0.5, 0)", "full"],
  ])("PyTorch's metadata makes a %s constant %s on IREE", async (type, verdict) => {
    const plain = graphOf(subgraphOf([type, `const ${type}`, type], ["ADD", [0, 1], [2]]));
    const graph = { ...plain, metadata: ["keep_stablehlo_constant"] };
    expect((await checkOn("iree", plain)).verdict).toBe("full");
    expect((await checkOn("iree", graph)).verdict).toBe(verdict);
    expect((await checkOn("tosa", graph)).hazards).toHaveLength(Number(verdict === "none"));
  });

  it("IREE takes a name with a comma if a signature gives another", async () => {
    const signatures = [{ key: "serving_default", subgraph: 0, inputs: [], outputs: [] }];
    expect((await checkOn("iree", { ...sumNamed("a,b", "c", "sum"), signatures })).verdict).toBe("full");
  });
});
