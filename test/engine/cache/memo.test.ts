import { expect, test } from "vitest";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { loadTexts, nodeGraph } from "../../support/mapping.js";
import { checkerOf, ruleOn } from "../../support/pack.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const verdicts = (result) => result.subgraphs[0].nodes.map(({ verdict }) => verdict);

test.each([
  ["lhs.shape[0] == 1", ["INT8[1]", "INT8[2]"]],
  ["lhs.dim(0) == 1", ["INT8[1]", "INT8[2]"]],
  ["lhs.scale == 0.5", ["INT8[1] q(0.5, 0)", "INT8[1] q(0.25, 0)"]],
  ["lhs.values == [1]", ["const INT8[1] = [1]", "const INT8[1] = [2]"]],
  ["lhs.constant", ["const INT8[1]", "INT8[1]"]],
  ["node.index == 0", ["INT8[1]", "INT8[1]"]],
])("%s tells two nodes apart", (check, operands) => {
  const graph = graphOf(subgraphOf([...operands, "INT8[1]", "INT8[1]"], ["ADD", [0], [2]], ["ADD", [1], [3]]));
  expect(verdicts(checkerOf({ "ops/a": ruleOn(check) })(graph))).toEqual(["supported", "unsupported"]);
});

test("so does whether two operands are one tensor", () => {
  const graph = graphOf(subgraphOf(Array(4).fill("INT8[1]"), ["ADD", [0, 0], [2]], ["ADD", [0, 1], [3]]));
  expect(verdicts(checkerOf({ "ops/a": ruleOn("lhs == rhs") })(graph))).toEqual(["supported", "unsupported"]);
});

test("a skipped rule passes on the failure of one that it needs", () => {
  const check = checkerOf({
    "ops/a": `- ops: [ADD]
  require:
    a: { check: "lhs.shape[0] == 1", says: A. }
    b: { needs: [a], check: lhs.rank == 1, says: B. }
    c: { needs: [b], check: "lhs.shape[0] < 2", says: C. }
`,
  });
  const graph = graphOf(subgraphOf(["INT8[1]", "INT8[2]", "INT8[1]", "INT8[1]"], ["ADD", [0], [2]], ["ADD", [1], [3]]));
  expect(check(graph).subgraphs[0].nodes[1].violations.map(({ rule }) => rule)).toEqual(["acme/ADD/a"]);
});

test("backends share no result if a helper or a parameter differs", () => {
  const memos = [];
  const graph = nodeGraph("ADD", ["INT8[3]"], []);
  const verdictWith = (least: number, cores: number) => {
    const { compiled } = loadTexts({
      "helpers/a": `least: ${least}`,
      "ops/a": ruleOn("lhs.shape[0] > least * target.cores"),
    });
    return checkGraph(new Backend(compiled, { cores }, { memos }), graph, "m").verdict;
  };
  expect([verdictWith(1, 1), verdictWith(1, 1), verdictWith(3, 1), verdictWith(1, 3)]).toEqual([
    "full",
    "full",
    "none",
    "none",
  ]);
  expect(memos).toHaveLength(3);
});
