/** What LiteRT 2.4.1 did on WebGPU with graphs of several nodes, which a rule's examples cannot state. */
import { describe, expect, it } from "vitest";
import type { Result } from "../../src/engine/report.js";
import { checkOn, graphOf, type Step, subgraphOf } from "../support/small-graph.js";

const hazardsOf = ({ subgraphs, hazards }: Result) =>
  [...hazards, ...subgraphs.flatMap(({ nodes }) => nodes.flatMap((node) => node.hazards))].map(({ rule }) =>
    rule.replace("ml-drift/", ""),
  );
const check = (specs: string[], steps: Step[], target = "", outputs: number[] = []) => {
  const subgraph = subgraphOf(specs, ...steps);
  return checkOn(`ml-drift${target}`, graphOf({ ...subgraph, outputs: [...subgraph.outputs, ...outputs] }));
};
const hazards = async (...args: Parameters<typeof check>) => hazardsOf(await check(...args));

const ROWS = "FLOAT32[1,4,8]";
const STRIDES = { stride_h: 1, stride_w: 1, padding: "VALID" };
const dense = (input: number, output: number): Step => [
  "FULLY_CONNECTED",
  [input, 0, -1],
  [output],
  { keep_num_dims: true },
];

describe("a tensor between two nodes that the GPU merges", () => {
  const specs = ["const FLOAT32[8,8]", "const FLOAT32[8]", ROWS, ROWS, ROWS];
  const before = (op: string): Step[] => [[op, [2, 1], [3]], dense(3, 4)];
  const after = (op: string): Step[] => [dense(2, 3), [op, [3, 1], [4]]];

  it.each([
    [before("ADD"), ["FULLY_CONNECTED/folded-input"]],
    [before("MUL"), ["FULLY_CONNECTED/folded-input"]],
    [before("SUB"), []],
    [after("MUL"), ["MUL/folded-output"]],
    [after("DIV"), []],
  ])("is lost if it is an output: %#", async (steps, expected) => {
    expect([await hazards(specs, steps, "", [3]), await hazards(specs, steps)]).toEqual([expected, []]);
  });

  it.each([
    ["LOG_SOFTMAX", ["ADD/folded-output"]],
    ["TANH", []],
  ])("is lost if its other reader is on the CPU: %s", async (reader, expected) => {
    expect(await hazards([...specs, ROWS], [...after("ADD"), [reader, [3], [5]]])).toEqual(expected);
  });

  it("is lost before a slice that keeps everything", async () => {
    const bounds = ["const INT32[3]", "const INT32[3] = [1, 4, 8]"];
    const steps: Step[] = [
      ["TANH", [2], [3]],
      ["SLICE", [3, 0, 1], [4]],
    ];
    expect(await hazards([...bounds, ROWS, ROWS, ROWS], steps, "", [3])).toEqual(["SLICE/idle-output"]);
  });
});

it("a factor is folded into a layer of one channel, though it has several", async () => {
  const specs = ["const FLOAT32[1,8]", "const FLOAT32[8]", ROWS, "FLOAT32[1,4,1]", ROWS];
  expect(await hazards(specs, [dense(2, 3), ["MUL", [3, 1], [4]]])).toEqual(["MUL/folded-broadcast"]);
});

it.each([
  [8, "[8]", ["CONV_2D/folded-channels"]],
  [8, "[]", []],
  [6, "[6]", []],
])("a convolution in two groups of %i channels, after a MUL by %s", async (channels, factor, expected) => {
  const image = `FLOAT32[1,4,4,${channels}]`;
  const weights = [`const FLOAT32[${channels},3,3,${channels / 2}]`, `const FLOAT32${factor}`];
  const steps: Step[] = [
    ["MUL", [2, 1], [3]],
    ["CONV_2D", [3, 0], [4], STRIDES],
  ];
  expect(await hazards([...weights, image, image, `FLOAT32[1,2,2,${channels}]`], steps)).toEqual(expected);
});

describe("a merged pad", () => {
  const padded = ["FLOAT32[1,1,2,1]", "FLOAT32[1,2,2,1]", "FLOAT32[1,1,1,1]"];
  const pool = (op: string): Step => [op, [2], [3], { ...STRIDES, filter_height: 2, filter_width: 2 }];

  it.each([
    ["0, 0", ["AVERAGE_POOL_2D/merged-pad"]],
    ["0, 1", []],
  ])("is also the joining of zeros: %s", async (values, expected) => {
    const steps: Step[] = [["CONCATENATION", [0, 1], [2], { axis: 1 }], pool("AVERAGE_POOL_2D")];
    expect(await hazards([`const FLOAT32[1,1,2,1] = [${values}]`, ...padded], steps)).toEqual(expected);
  });

  it("is lost if it is an output", async () => {
    const specs = ["const INT32[4,2] = [0, 0, 1, 0, 0, 0, 0, 0]", ...padded, "const FLOAT32[1,2,2,1]"];
    const steps: Step[] = [
      ["PAD", [1, 0], [2]],
      ["CONV_2D", [2, 4], [3], STRIDES],
    ];
    expect([await hazards(specs, steps, "", [2]), await hazards(specs, steps)]).toEqual([
      ["CONV_2D/padded-output"],
      [],
    ]);
  });

  it.each([
    [2, ["ADD/pad-value"]],
    [0, []],
  ])("of channels before an ADD loses its value %i", async (value, expected) => {
    const specs = ["const INT32[3,2] = [0, 0, 0, 0, 0, 4]", `const FLOAT32[] = [${value}]`, "FLOAT32[1,4,4]"];
    const steps: Step[] = [
      ["PADV2", [2, 0, 1], [3]],
      ["ADD", [3, 4], [5]],
    ];
    expect(await hazards([...specs, ROWS, ROWS, ROWS], steps)).toEqual(expected);
  });
});

it.each([
  ["ADD", ["ADD/split-parts"]],
  ["MUL", []],
])("the %s of a split's halves", async (op, expected) => {
  const steps: Step[] = [
    ["SPLIT", [0, 1], [2, 3], { num_splits: 2 }],
    [op, [2, 3], [4]],
  ];
  expect(await hazards(["const INT32[] = [2]", "FLOAT32[1,4,16]", ROWS, ROWS, ROWS], steps)).toEqual(expected);
});

it("the result of a CAST cannot be both an output and a factor in float16", async () => {
  const specs = ["BOOL[1,4,8]", ROWS, ROWS, ROWS];
  const steps: Step[] = [
    ["CAST", [0], [1]],
    ["MUL", [1, 2], [3]],
  ];
  expect(await hazards(specs, steps, "", [1])).toEqual(["MUL/cast-output"]);
  expect([await hazards(specs, steps), await hazards(specs, steps, ":precision=float32", [1])]).toEqual([[], []]);
});

describe("a masked softmax", () => {
  const ROW = "FLOAT32[1,5]";
  const softmax: Step = ["SOFTMAX", [2], [3], { beta: 1 }];

  it.each([
    ["-1e9, -1e9, -1e9, -1e9, 0", "", ["SOFTMAX/masked-start"]],
    ["-1e9, -1e9, -1e9, -1e9, 0", ":precision=float32", []],
    ["-1e9, -1e9, -1e9, -1e9, 0", ":capping=true", []],
    ["-1e4, -1e4, -1e4, -1e4, 0", "", []],
    ["0, -1e9, -1e9, -1e9, -1e9", "", []],
  ])("with the constant mask %s%s", async (mask, target, expected) => {
    const steps: Step[] = [["ADD", [1, 0], [2]], softmax];
    expect(await hazards([`const ${ROW} = [${mask}]`, ROW, ROW, ROW], steps, target)).toEqual(expected);
  });

  it("gets only a note if the mask is an input", async () => {
    const steps: Step[] = [["SELECT_V2", [4, 1, 0], [2]], softmax];
    const result = await check(["const FLOAT32[] = [-1e9]", ROW, ROW, ROW, "BOOL[1,5]"], steps);
    expect([hazardsOf(result), result.notes?.map(({ rule }) => rule)]).toEqual([[], ["ml-drift/model/computed-masks"]]);
  });
});

it.each([
  ["LOG_SOFTMAX", 6, ["ARG_MAX/log-probabilities"], 1],
  ["TANH", 6, [], 1],
  ["LOGISTIC", 6, [], undefined],
  ["LOG_SOFTMAX", 8, [], undefined],
])("an ARG_MAX after %s, of %i scores", async (op, count, expected, notes) => {
  const scores = `FLOAT32[1,${count}]`;
  const steps: Step[] = [
    [op, [1], [2]],
    ["ARG_MAX", [2, 0], [3], { output_type: "INT32" }],
    ["NEG", [3], [4]],
  ];
  const result = await check(["const INT32[] = [1]", scores, scores, "INT32[1]", "INT32[1]"], steps);
  expect([hazardsOf(result), result.notes?.length]).toEqual([expected, notes]);
});

it("norms get one note in float16, and none in float32", async () => {
  const specs = ["const INT32[] = [2]", ROWS, ROWS, "FLOAT32[1,4,1]", "FLOAT32[1,4,1]"];
  const steps: Step[] = [
    ["MUL", [1, 1], [2]],
    ["MEAN", [2, 0], [3], { keep_dims: true }],
    ["RSQRT", [3], [4]],
  ];
  const [half, full] = [await check(specs, steps), await check(specs, steps, ":precision=float32")];
  expect([half.verdict, hazardsOf(half), half.notes?.length, full.notes]).toEqual(["full", [], 1, undefined]);
});

it("takes one partition, and nothing if the CPU may not run the rest", async () => {
  const steps = ["TANH", "LOG_SOFTMAX", "TANH", "TANH"].map((op, i): Step => [op, [i], [i + 1]]);
  const specs = Array(5).fill(ROWS);
  expect((await check(specs, steps)).subgraphs[0]?.partitions).toEqual([[2, 3]]);
  expect((await check(specs, steps, ":cpu=false")).verdict).toBe("none");
});

it("the classic delegate points here", async () => {
  const { notes } = await checkOn("gpu", graphOf(subgraphOf([ROWS, ROWS], ["LOG_SOFTMAX", [0], [1]])));
  expect(notes?.[0]?.fix).toContain("--backend ml-drift");
});
