import { expect, test } from "vitest";
import { chainOf, featurePack, randomChains } from "../../codegen/features.js";
import { firstNode, loadTexts, mapperOf, mistakesIn, nodeGraph } from "../../support/mapping.js";

const delegate = mapperOf(featurePack());
const plugin = mapperOf(featurePack("features", "{ kind: partition, plugin: true }"));
const outcomes = (result) =>
  result.subgraphs[0].nodes.map(({ verdict, fusion }) => fusion?.split("/").at(-1) ?? verdict);

const relu = nodeGraph("ADD", ["FLOAT32[8]", "FLOAT32[8]"], ["FLOAT32[8]"], {
  options: { fused_activation_function: "RELU" },
});
const PLAIN = "map: [{ when: options.fused_activation_function == NONE, op: Add }]";

test("a node that passes the rules and has no mapping is refused", () => {
  const result = mapperOf(loadTexts({ "ops/a": `- ops: [ADD]\n  ${PLAIN}` }))(relu);
  expect(result.verdict).toBe("none");
  expect(firstNode(result).violations).toMatchObject([
    { rule: "acme/ADD/mapping", message: "No alternative of the mapping applies.", source: "ops/a.yaml:2" },
  ]);
  expect(
    firstNode(mapperOf(loadTexts({ "ops/a": "- { ops: [ADD] }\n- { ops: [ABS], map: same }" }))(relu)).verdict,
  ).toBe("unsupported");
});

test("a pack can say that the real backend claims such a node and aborts", () => {
  const rule = "{ check: options.fused_activation_function == NONE, effect: aborts-setup, says: It is plain. }";
  const node = firstNode(
    mapperOf(loadTexts({ "ops/a": `- ops: [ADD]\n  require: { plain: ${rule} }\n  ${PLAIN}` }))(relu),
  );
  expect(node).toMatchObject({ verdict: "supported", hazards: [{ effect: "aborts-setup" }] });
  expect(node.mappingError).toBe("No alternative of the mapping applies.");
});

test("a mapping may not write the output of a refused node", () => {
  expect(outcomes(delegate(chainOf(["SQUARE", 0], ["SIN", 2])))).toEqual(["unsupported", "unsupported"]);
  expect(outcomes(delegate(chainOf(["SQUARE", 0], ["NEG", 2])))).toEqual(["supported", "supported"]);
});

test("a fusion's last node has its operations", () => {
  const [exp, add] = delegate(chainOf(["EXP", 0], ["ADD", 2, 0])).subgraphs[0].nodes;
  expect(exp).toMatchObject({ placement: "backend", fusion: "features/ADD/left", absorbed: true, mapping: [] });
  expect(add.mapping).toMatchObject([
    {
      op: "Fused",
      inputs: [{ tensor: 0 }, { tensor: 0 }],
      outputs: [{ tensor: 3 }],
      parameters: { alpha: { value: 0.5 } },
    },
  ]);
});

test.each<[string, Parameters<typeof chainOf>, string[]]>([
  [
    "the first that matches",
    [
      ["EXP", 0],
      ["NEG", 0],
      ["ADD", 2, 3],
    ],
    ["both", "both", "both"],
  ],
  [
    "the one that ends last",
    [
      ["EXP", 0],
      ["ADD", 2, 0],
      ["ABS", 3],
    ],
    ["chain", "chain", "chain"],
  ],
  [
    "none if another node reads a result",
    [
      ["EXP", 0],
      ["ADD", 2, 0],
      ["NEG", 2],
    ],
    ["unsupported", "supported", "supported"],
  ],
  [
    "none with one node in two roles",
    [
      ["EXP", 0],
      ["NEG", 2],
      ["ADD", 3, 3],
    ],
    ["unsupported", "supported", "supported"],
  ],
  [
    "none across partitions",
    [
      ["NEG", 0],
      ["SIN", 0],
      ["ADD", 2, 3],
    ],
    ["supported", "unsupported", "supported"],
  ],
])("the fusion taken is %s", (_, nodes, expected) => {
  expect(outcomes(delegate(chainOf(...nodes)))).toEqual(expected);
});

test("a fusion is not taken with a node that the rules refuse", () => {
  const ops = `- { ops: [NEG], map: same }
- ops: [ABS]
  require: { never: { check: input.rank > 1, says: It has two dimensions. } }
  fusions: { pair: { nodes: { neg: { ops: [NEG], writes: input } }, says: Both., map: PAIR } }`;
  const result = mapperOf(loadTexts({ "ops/a": ops }))(chainOf(["NEG", 0], ["ABS", 2]));
  expect(outcomes(result)).toEqual(["supported", "unsupported"]);
  expect(firstNode(result).mapping[0].op).toBe("NEG");
});

test("for a plugin, any other node in between ends a partition and a fusion", () => {
  const graph = chainOf(["EXP", 0], ["SIN", 0], ["ADD", 2, 0]);
  expect(delegate(graph).subgraphs[0].partitions).toEqual([[0, 2]]);
  expect(outcomes(plugin(graph))).toEqual(["unsupported", "unsupported", "supported"]);
  expect(plugin(chainOf(["NEG", 0], ["SIN", 0], ["NEG", 2])).subgraphs[0].partitions).toEqual([[0], [2]]);
});

test("a plugin sees no omitted inputs, and no model with variables", () => {
  const map = mapperOf(
    loadTexts({
      backend: "format: 1\nid: acme\nplugin: { manufacturer: Acme }",
      "ops/a": "- { ops: [ADD], map: { op: X, outputs: [] } }",
    }),
  );
  const graph = nodeGraph("ADD", [null, "FLOAT32[8]"], ["FLOAT32[8]"]);
  expect(firstNode(map(graph)).mapping[0].inputs).toEqual([{ tensor: 0 }]);
  graph.subgraphs[0].tensors[0].variable = true;
  expect(map(graph)).toMatchObject({ verdict: "none", violations: [{ rule: "acme/model/plugin" }] });
});

test.each([delegate, plugin])("each partition computes all that is read from it", (map) => {
  let fused = 0;
  for (const graph of randomChains(300).filter(({ subgraphs }) =>
    subgraphs[0].nodes.every(({ op }) => op !== "SQUARE"),
  )) {
    const [{ nodes, partitions }] = map(graph).subgraphs;
    const file = graph.subgraphs[0];
    for (const partition of partitions) {
      const operations = partition.flatMap((index) => nodes[index].mapping);
      const [read, written] = ["inputs", "outputs"].map((side) =>
        operations.flatMap((each) => each[side]).map(({ tensor }) => tensor),
      );
      const outside = [
        ...file.outputs,
        ...file.nodes.flatMap(({ inputs }, i) => (partition.includes(i) ? [] : inputs)),
      ];
      const owed = partition.filter((index) => file.nodes[index].op !== "DEQUANTIZE").map((index) => index + 2);
      expect(owed.filter((tensor) => [...read, ...outside].includes(tensor) && !written.includes(tensor))).toEqual([]);
      fused += partition.filter((index) => nodes[index].absorbed).length;
    }
  }
  expect(fused).toBeGreaterThan(10);
});

test.each([
  ["{ a: { ops: [TANH], writes: lhs } }", "No block names TANH"],
  ["{ lhs: { ops: [ADD], writes: lhs } }", "lhs already means something"],
  ["{ a: { ops: [ADD], writes: lhs.rank } }", "Tensor"],
])("the nodes %s are a mistake", (nodes, message) => {
  const ops = `- ops: [ADD]\n  fusions: { f: { nodes: ${nodes}, says: Fused., map: X } }`;
  expect(mistakesIn({ "ops/a": ops })).toEqual([expect.stringContaining(message)]);
});

/** Subgraph `i` calls the next through a composite of the name `names[i]`. The last has `op` alone. */
function nested(op: string, ...names: string[]) {
  const callers = names.map((name, i) => {
    const [subgraph] = chainOf(["STABLEHLO_COMPOSITE", 0]).subgraphs;
    subgraph.nodes[0].options = { name, decomposition_subgraph_index: i + 1 };
    return subgraph;
  });
  const graph = chainOf([op, 0]);
  return { ...graph, subgraphs: [...callers, ...graph.subgraphs] };
}

// As apply_plugin_main of LiteRT 2.2 to 2.4 has it.
test.each([
  ["NEG", ["a"], "full", 1],
  ["NEG", ["a", "b"], "none", 0],
  ["NEG", ["odml.cpu_call"], "none", 0],
  ["NEG", ["odml.npu_call"], "partial", 1],
  ["SIN", ["odml.npu_call"], "none", 0],
])("for a plugin, %s within %j is %s", (op, names, verdict, delegated) => {
  expect(plugin(nested(op, ...names))).toMatchObject({ verdict, summary: { delegated } });
});
