import { expect, test } from "vitest";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { PLAIN } from "../../../src/report/style.js";
import { formatDetail } from "../../../src/report/text/detail.js";
import { formatOverview } from "../../../src/report/text/overview.js";
import { loadTexts } from "../../support/mapping.js";
import { checkerOf } from "../../support/pack.js";
import { chainOf } from "../../support/project.js";
import { checkOn, graphOf, subgraphOf } from "../../support/small-graph.js";

const textOf = (result) => formatDetail(result, "model", PLAIN);
const packOf = (placement: string, ops: string) => ({
  backend: `{ format: 1, id: acme, placement: ${placement} }`,
  "ops/a": ops,
});
const onePartition = checkerOf(packOf("{ kind: partition, maxPartitions: 1, fix: Raise it. }", "- ops: [ABS]"));

test("a shared op version is blamed on the node that raises it, whose advice follows from its type", async () => {
  const specs = ["FLOAT32[4]", "FLOAT32[4]", "INT64[4]", "INT64[4]"];
  const subgraph = subgraphOf(specs, ["ADD", [0, 0], [1]], ["ADD", [2, 2], [3]]);
  for (const node of subgraph.nodes) node.version = 4;
  const result = await checkOn("gpu", graphOf(subgraph));
  expect(textOf(result)).toContain("shares version 4 with node 1, which needs it for an INT64 input.");
  const adviceOf = ({ violations }) => violations.find(({ rule }) => rule === "gpu/ADD/version").advice;
  expect(result.subgraphs[0].nodes.map(adviceOf)).toEqual(["shared-version", "int32"]);
});

test("a type table names the operand that is wrong, and shows no condition", async () => {
  const gather = subgraphOf(["INT16[4,2]", "INT32[1]", "INT16[1,2]"], ["GATHER", [0, 1], [2]]);
  const text = textOf(await checkOn("tflm", graphOf(gather)));
  expect(text).toContain("Cause: The input is INT16, not FLOAT32 or INT8.");
  expect(text).not.toMatch(/Fix: .*indices/);
  const add = subgraphOf(["INT64[4]", "INT64[4]"], ["ADD", [0, 0], [1]]);
  expect(textOf(await checkOn("xnnpack", graphOf(add)))).toMatch(/Needs: [^&=*]* \[xnnpack\/ADD\/types\]/);
});

test("an open dimension is traced to its input", async () => {
  const subgraph = subgraphOf(["INT8[1,4]", "INT8[1,4]"], ["RELU", [0], [1]]);
  for (const tensor of subgraph.tensors) tensor.signature = [1, -1];
  subgraph.tensors[0].name = "tokens";
  expect(textOf(await checkOn("ethos-u", graphOf(subgraph)))).toContain('dimension 1 of the input "tokens" [1, -1]');
});

test("causes that gain only together say so, and a dropped partition is shown", () => {
  const text = textOf(onePartition(chainOf(["ABS", "ABS", "ABS", "ABS", "NEG", "EXP", "SIN", "ABS"])));
  expect(text).toContain("[####xxx.]");
  expect(text).toMatch(/EXP \(node 5\) {2}No gain alone, only together with/);
  expect(text).toContain("Fix 1, 2 and 3 together: 50% of the work becomes 100%.");
  expect(text).toMatch(/1 dropped partition: 1 node from node 7.\n +Fix: +Raise it./);
});

test("a hazard that waits behind a refusal is shown", () => {
  const check = checkerOf(
    packOf(
      "{ kind: partition }",
      `- ops: [ABS]
  require:
    rank: { check: input.rank > 1, says: A matrix. }
    odd: { check: "input.shape[0] == 3", says: Three rows., effect: aborts-setup }`,
    ),
  );
  expect(textOf(check(chainOf(["ABS"])))).toContain("ABS (node 0)  Then this aborts the set-up.");
});

test.each([
  ["whole-model", false],
  ["whole-model", true],
  ["partition", false],
])("a definite cause comes before a larger undecided one (%s, brief: %s)", (kind, brief) => {
  const ops = "- ops: [ABS]\n  require:\n    r: { check: undecided, says: It holds. }";
  const { compiled } = loadTexts(packOf(`{ kind: ${kind} }`, ops));
  const { causes } = checkGraph(new Backend(compiled, {}, { brief }), chainOf(["ABS", "ABS", "NEG"]), "model");
  expect(causes.map(({ rules }) => rules)).toEqual([["acme/NEG/op"], ["acme/ABS/r"]]);
});

test("advice leads only to ops that the backend has, and suits the framework", () => {
  const fixOn = (ops: string, metadata: string[]) =>
    checkerOf(packOf("{ kind: partition }", `- ops: [${ops}]`))({ ...chainOf(["BROADCAST_TO"]), metadata }).subgraphs[0]
      .nodes[0].violations[0].fix;
  expect(fixOn("ABS", [])).toContain("No change at the source is known to help.");
  expect(fixOn("CONCATENATION", ["keep_stablehlo_constant"])).toContain("torch.cat");
  expect(fixOn("CONCATENATION", ["min_runtime_version"])).toMatch(/^Join copies [^.]*\.$/);
});

test.each([
  ["ethos-u", "by Vela, for an Arm Ethos-U NPU"],
  ["edgetpu-custom-op", "by the Edge TPU compiler, for a Coral Edge TPU"],
  ["DISPATCH_OP", "by a LiteRT compiler plugin, for an NPU"],
])("a model with %s is already compiled, and its node is not listed as refused", (name, words) => {
  const text = textOf(onePartition(chainOf([`custom:${name}`])));
  expect(text).toContain(`The model is already compiled ${words}`);
  expect(text).not.toContain("Refused");
});

test("no line of the overview is wider than the terminal", () => {
  const result = onePartition(chainOf(["ABS", `custom:${"long".repeat(30)}`]));
  const text = formatOverview([result], { style: PLAIN, overview: true, packs: [], columns: 80 });
  expect(Math.max(...text.split("\n").map(({ length }) => length))).toBe(80);
});
