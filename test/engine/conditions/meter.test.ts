import { expect, test } from "vitest";
import { lint } from "../../../src/analysis/lints/index.js";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { Packs } from "../../../src/project/packs/packs.js";
import { openBackends } from "../../../src/project/targets.js";
import { loadTexts } from "../../support/mapping.js";
import { checkerOf, ruleOn } from "../../support/pack.js";
import { chainOf } from "../../support/project.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const ADDS = chainOf(Array(20).fill("ADD"));
const LONG = "size(range(4000000 + node.index)) > 0";
const DOUBLING = [
  '"h0(x: int)": x',
  ...Array.from({ length: 12 }, (_, i) => `"h${i + 1}(x: int)": h${i}(x) + h${i}(x)`),
];

test.each([
  ["long ranges", LONG],
  ["a long helper in a loop", "range(2000000).all(x, h12(x) >= 0)"],
  ["a slow function in a loop", 'range(2000000).all(x, string(x) != "")'],
])("%s end in an error that names the rule", (_, check) => {
  const files = { "helpers/a": DOUBLING.join("\n"), "ops/a": ruleOn(check) };
  expect(() => checkerOf(files)(ADDS)).toThrow(/acme take over 10221000 steps .* ops\/a.yaml:3;/);
});

test("so does reading constants over and over", () => {
  const graph = graphOf(subgraphOf([...Array(9).fill("const INT8[100000]"), "INT8[1]"], ["ADD", [0], [9]]));
  const check = "range(5000).all(x, node.subgraph.tensors.all(t, !t.stored || size(t.values) > 0))";
  expect(() => checkerOf({ "ops/a": ruleOn(check) })(graph)).toThrow("take over 14020000 steps");
});

test("each model has its own steps", () => {
  const ops = `${ruleOn(LONG)}- { ops: [RELU], when: target.cores > 0 }\n`;
  const backend = new Backend(loadTexts({ "ops/a": ops }).compiled, { cores: 1 });
  expect(() => checkGraph(backend, ADDS, "m")).toThrow("steps");
  for (const op of ["RELU", "ADD", "ADD", "ADD"]) expect(checkGraph(backend, chainOf([op]), "m").verdict).toBe("full");
});

test("a pack's examples share theirs", () => {
  const examples = Array.from({ length: 9 }, (_, i) => `    - { lhs: "INT8[${i}]", expect: supported }\n`);
  const { pack, compiled } = loadTexts({ "ops/a": `${ruleOn(LONG)}  examples:\n${examples.join("")}` });
  expect(lint(pack, compiled).filter(({ severity }) => severity === "error")).toMatchObject([
    { message: expect.stringContaining("The examples up to this one take over") },
  ]);
});

test.each(["LOGISTIC", "READ_VARIABLE"])("no shipped rule walks the model again for each %s", async (op) => {
  const graph = chainOf(Array(2000).fill(op), "INT8[4] q(0.00390625, -128)");
  for (const backend of await openBackends(await Packs.open())) {
    if (backend.pack.dialect !== "tflite") continue;
    checkGraph(backend, graph, "m");
    expect(backend.meter.taken, backend.pack.id).toBeLessThan(2000 * 1000);
  }
});
