import { describe, expect, test } from "vitest";
import { firstNode, mistakesIn, nodeGraph } from "../support/mapping.js";
import { checkerOf } from "../support/pack.js";
import { chainOf } from "../support/project.js";

const nodesOf = (result) => result.subgraphs[0].nodes;
const rulesOf = (node) => [...node.violations, ...node.hazards].map(({ rule }) => rule);

test("all failures are reported, and a rule whose premise failed is skipped", () => {
  const check = checkerOf({
    "ops/a": `- ops: [RELU]
  maxVersion: 1
  types: [{ input: INT8 }, { input: UINT8, when: target.runtime == "7" }]
  require:
    rank: { check: input.rank == 4, says: Four dimensions., fix: Reshape it. }
    depth: { needs: [rank], check: "input.shape[3] == 1", says: S. }
    after: { needs: [depth], check: false, says: S. }
`,
  });
  const node = firstNode(check(nodeGraph("RELU", ["FLOAT32[2]"], ["FLOAT32[2]"], { version: 2 })));
  expect(rulesOf(node)).toEqual(["acme/RELU/version", "acme/RELU/types", "acme/RELU/rank"]);
  expect(node.violations[1].message).toBe("The input is INT8.");
  expect(node.violations[2]).toEqual({
    rule: "acme/RELU/rank",
    message: "Four dimensions.",
    found: { "input.rank": 1 },
    fix: "Reshape it.",
    source: "ops/a.yaml:5",
  });
});

test("a hazard warns and leaves the verdict", () => {
  const check = checkerOf({
    "ops/a": "- { ops: [RELU], require: { r: { check: input.rank > 1, says: S., effect: wrong-results } } }",
  });
  expect(firstNode(check(chainOf(["RELU"])))).toMatchObject({
    verdict: "supported",
    placement: "backend",
    hazards: [{ effect: "wrong-results" }],
  });
});

test("shared rules constrain ops but grant none", () => {
  const check = checkerOf({
    "ops/a":
      "- { ops: [RELU, TANH] }\n- { ops: all, except: [TANH], require: { r: { check: input.rank > 1, says: S. } } }",
  });
  expect(nodesOf(check(chainOf(["RELU", "TANH", "ABS"]))).map(rulesOf)).toEqual([["acme/all/r"], [], ["acme/ABS/op"]]);
});

test("a block exists only on the targets of its when", () => {
  const check = checkerOf({ "ops/a": `- { ops: [RELU], when: 'target.runtime >= "8"' }` });
  expect(["7", "8"].map((runtime) => check(chainOf(["RELU"]), { runtime }).verdict)).toEqual(["none", "full"]);
});

test("custom ops match by name and by prefix, less the exceptions", () => {
  const check = checkerOf({ "ops/a": '- { ops: ["custom:Flex*", custom:Own], except: [custom:FlexBad] }' });
  const graph = chainOf(["FlexErf", "FlexBad", "Own", "Owner", "constructor"].map((name) => `custom:${name}`));
  expect(nodesOf(check(graph)).map(({ verdict }) => verdict === "supported")).toEqual([
    true,
    false,
    true,
    false,
    false,
  ]);
});

test("an op or a type newer than the catalogue is unknown", () => {
  const graph = chainOf(["RELU", "RELU", "RELU"]);
  graph.subgraphs[0].nodes[0].op = "#999";
  graph.subgraphs[0].tensors[3].type = "#99";
  const result = checkerOf({ "ops/a": "- { ops: [RELU] }" })(graph);
  expect(nodesOf(result).map(({ verdict, placement }) => `${verdict} ${placement}`)).toEqual([
    "unknown cpu",
    "supported backend",
    "unknown cpu",
  ]);
  expect(result.verdict).toBe("unknown");
});

test("a node whose fold is undecided is judged by its checks", () => {
  const check = checkerOf({
    "ops/a":
      "- { ops: [RELU], types: [{ input: INT8 }], fold: { when: 'input.shape[9] > 0', follows: all-consumers, says: S. } }",
  });
  expect(firstNode(check(chainOf(["RELU"]))).verdict).toBe("unsupported");
});

test("requirements name the first node behind the highest value", () => {
  const check = checkerOf({
    backend: "format: 1\nid: a\nrequirements: { release: { says: S., combine: highest } }",
    "ops/a": `- { ops: [RELU], demands: { release: '"2.9"' } }\n- { ops: [TANH], demands: { release: '"2.10"' } }`,
  });
  expect(check(chainOf(["RELU", "TANH", "TANH"])).requirements[0].values).toEqual([
    { value: "2.10", subgraph: 0, node: 1, op: "TANH" },
  ]);
});

describe("extends", () => {
  const base = {
    "helpers/a": "most: 0\n",
    "ops/a":
      "- { ops: [RELU, TANH, ABS], require: { rank: { check: input.rank <= most, says: S. }, never: { check: false, says: S. } } }",
  };
  const child = (backend: string, more = {}) => ({ backend: `format: 1\nid: sub\nextends: acme\n${backend}`, ...more });
  const graph = chainOf(["RELU", "TANH", "ABS", "EXP"]);

  test("drops rules and ops, replaces rules and adds ops", () => {
    const check = checkerOf(
      base,
      child("drop: [RELU/never, ABS]", {
        "ops/b": "- { ops: [TANH, EXP], require: { rank: { check: input.rank <= 1, says: S. } } }",
      }),
    );
    expect(nodesOf(check(graph)).map(rulesOf)).toEqual([["sub/RELU/rank"], ["sub/TANH/never"], ["sub/ABS/op"], []]);
  });

  test("a replaced helper changes the inherited rules", () => {
    expect(rulesOf(firstNode(checkerOf(base, child("define: { most: 1 }"))(graph)))).toEqual(["sub/RELU/never"]);
  });

  test("dropping what is not there is a mistake", () => {
    expect(mistakesIn({ backend: "format: 1\nid: a\ndrop: [RELU/rank]" })).toEqual([
      expect.stringContaining("no inherited rule or op RELU/rank"),
    ]);
  });
});
