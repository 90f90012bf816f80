import { expect, test } from "vitest";
import { findingsOf } from "../../../src/report/gate/findings.js";
import { COMPOSITE_OPS, nestedModel, normModel } from "../../support/composites.js";
import { checkerOf } from "../../support/pack.js";

const packWith = (placement: object, ...more: object[]) =>
  checkerOf({
    backend: JSON.stringify({ format: 1, id: "a", placement }),
    "ops/a": JSON.stringify([...COMPOSITE_OPS, ...more]),
  });
const delegate = packWith({ kind: "partition" });
const plugin = packWith({ kind: "partition", composites: "inline" });
const figures = ({ summary }) => [summary.delegated, summary.nodes, summary.partitions];
const rules = (result) => findingsOf(result).map(({ rule }) => rule);

test.each(["partition", "whole-model"])("a composite that is taken whole hides its body: %s", (kind) => {
  const result = packWith({ kind })(normModel("acme.norm", "EXP"));
  expect([result.verdict, figures(result), result.causes, rules(result)]).toEqual(["full", [2, 2, 1], [], []]);
  expect(result.subgraphs[0].nodes[0].op).toBe("composite:acme.norm");
  expect(result.subgraphs[1].nodes.map(({ covered }) => covered)).toEqual([true, true]);
});

test("a refused composite stays, and a delegate is offered its body", () => {
  const result = delegate(normModel("acme.norm", "TANH", 0));
  expect(figures(result)).toEqual([2, 4, 2]);
  expect(rules(result)).toEqual(["a/composite:acme.norm/epsilon", "a/MUL/constant"]);
});

test("one that the pack does not name keeps the builtin's name", () => {
  const [node] = delegate(normModel("other")).subgraphs[0].nodes;
  expect(node).toMatchObject({
    op: "STABLEHLO_COMPOSITE",
    violations: [{ rule: "a/STABLEHLO_COMPOSITE/op", found: { name: "other" } }],
  });
});

test("a composite in a dropped partition does not hide its body", () => {
  const result = packWith({ kind: "partition", minNodes: 3 })(normModel("acme.norm", "EXP"));
  expect(figures(result)).toEqual([0, 4, 0]);
  expect(rules(result)).toContain("a/EXP/op");
});

test("a compiler that accepts any composite must still take its body", () => {
  const compiler = packWith({ kind: "whole-model" }, { ops: ["STABLEHLO_COMPOSITE"] });
  expect(compiler(normModel("other", "EXP")).verdict).toBe("none");
});

test("the builtin's rules apply to named composites too", () => {
  const never = { ops: ["STABLEHLO_COMPOSITE"], grants: false, require: { no: { check: "false", says: "No." } } };
  expect(rules(packWith({ kind: "partition" }, never)(normModel("acme.norm")))[0]).toBe("a/composite:acme.norm/no");
});

test("an inlined body joins its host's partition, and sees the constants that it is given", () => {
  const result = plugin(normModel("other"));
  expect([result.verdict, figures(result), rules(result)]).toEqual(["full", [3, 3, 1], []]);
  expect(result.subgraphs[0].nodes[0]).toMatchObject({ inlined: true, placement: "backend" });
  expect(result.subgraphs.map(({ partitions }) => partitions)).toEqual([[[1]], [[0, 1]]]);
});

test("a refusal in an inlined body is reported where the file has it", () => {
  const result = plugin(normModel("other", "EXP"));
  expect([figures(result), rules(result)]).toEqual([[2, 3, 1], ["a/EXP/op"]]);
  expect(result.causes[0].nodes).toEqual([{ subgraph: 1, node: 0 }]);
});

test("each call of a shared body counts, up to a limit", () => {
  expect(figures(plugin(nestedModel("other", 3, 2)))).toEqual([8, 8, 1]);
  expect(() => plugin(nestedModel("other", 40, 2))).toThrow(/Inlining the composites would add over/);
});

test("without a fallback, one refused node fails the model", () => {
  const alone = packWith({ kind: "partition", allOrNothing: true });
  expect(alone(normModel("acme.norm", "EXP")).verdict).toBe("full");
  const result = alone(normModel("other"));
  expect([result.verdict, figures(result)]).toEqual(["none", [0, 4, 0]]);
  expect(result.violations).toMatchObject([{ rule: "a/model/all-or-nothing", found: { refused: 2 } }]);
});
