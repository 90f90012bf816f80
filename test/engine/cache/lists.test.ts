import { expect, test } from "vitest";
import { SHAPES } from "../../../bench/shapes.js";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { loadTexts } from "../../support/mapping.js";
import { checkerOf, ruleOn } from "../../support/pack.js";
import { chainOf } from "../../support/project.js";

const CHAIN = chainOf(Array.from({ length: 200 }, (_, i) => (i % 3 ? "RELU" : "ADD")));
const NODES = "node.subgraph.nodes";

/** The indices of the nodes with each verdict, and the steps for each node. */
function run(check: string, graph = CHAIN, ops = "ADD, RELU", more = "") {
  const helpers = '"before(n: Node)": n.index < node.index';
  const backend = new Backend(loadTexts({ "helpers/a": helpers, "ops/a": ruleOn(check, ops) + more }).compiled, {});
  const { nodes } = checkGraph(backend, graph, "m").subgraphs[0];
  const having = (wanted: string) => nodes.filter(({ verdict }) => verdict === wanted).map(({ index }) => index);
  return {
    supported: having("supported"),
    unknown: having("unknown"),
    stepsPerNode: backend.meter.taken / nodes.length,
  };
}
const where = (test: (i: number) => boolean) => [...Array(200).keys()].filter(test);

test.each([
  [`size(${NODES}.filter(n, n.op == node.op)) == 67`, (i) => i % 3 === 0],
  [`${NODES}.filter(n, n.outputs[0] == input).exists(n, n.op == ADD)`, (i) => i % 3 === 1],
  [`size(${NODES}.filter(n, n.op != node.op).map(n, n.outputs[0])) == 67`, (i) => i % 3 !== 0],
  [`(${NODES} + ${NODES}).all(n, n.op == ADD || node.op == RELU)`, (i) => i % 3 !== 0],
])("%s walks the list once", (check, holds) => {
  const { supported, stepsPerNode } = run(check);
  expect(supported).toEqual(where(holds));
  expect(stepsPerNode).toBeLessThan(20);
});

test.each([
  `size(${NODES}.filter(n, n.index < node.index)) < 5`,
  `size(${NODES}.filter(n, before(n))) < 5`,
  `cel.bind(own, [node.index], ${NODES}.exists(n, n.index < 5 && n.index in own))`,
  `[node].all(n, ${NODES}.exists(m, [m].exists(k, k == n && k.index < 5)))`,
])("%s is worked out for each node", (check) => {
  expect(run(check).supported).toEqual([0, 1, 2, 3, 4]);
});

test("an undecided key or value leaves a look-up undecided", () => {
  expect(run(`size(${NODES}.filter(n, 1 / n.index == node.index)) >= 0`).supported).toEqual([]);
  expect(run(`size(${NODES}.filter(n, n.index == 1 / node.index)) >= 0`).unknown).toEqual([0]);
});

test("a fold is seen by a loop that ran before it", () => {
  const fold = "- { ops: [RELU], fold: { when: node.index == 4, follows: any-consumer, says: S. } }";
  const { supported } = run("!node.subgraph.tensors.exists(t, t.constant)", CHAIN, "ADD", fold);
  expect(supported.filter((i) => i % 3 === 0)).toEqual([0, 3]);
});

test("the limit allows for each reader of a wide weight", () => {
  const check = "range(size(inputs[1].scales)).all(i, inputs[1].scales[i] * input.scale == inputs[2].scales[i])";
  const many = Array.from({ length: 8 }, () => check).join(" && ");
  const graph = SHAPES["readers of one per-channel weight"](500);
  expect(checkerOf({ "ops/a": ruleOn(many, "FULLY_CONNECTED") })(graph).verdict).toBe("full");
});

test("a version is in a list that spells it otherwise", () => {
  for (const list of ['["7", "8.0"]', 'slice([target.runtime, "8.0"], 1, 2)'])
    expect(checkerOf({ "ops/a": ruleOn(`target.runtime in ${list}`) })(chainOf(["ADD"])).verdict).toBe("full");
});
