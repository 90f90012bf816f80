import { expect, test } from "vitest";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { loadTexts } from "../../support/mapping.js";
import { checkerOf, ruleOn } from "../../support/pack.js";
import { graphOf, type Step, subgraphOf } from "../../support/small-graph.js";

const verdicts = (result) => result.subgraphs.flatMap(({ nodes }) => nodes.map(({ verdict }) => verdict[0])).join("");

/** One ADD for each size, all of one kind. */
const adds = (...sizes: number[]) =>
  subgraphOf(
    sizes.flatMap((size) => [`INT8[${size}]`, `INT8[${size}]`]),
    ...sizes.map((_, i): Step => ["ADD", [2 * i], [2 * i + 1]]),
  );

test.each([
  ["node", "small: inputs.all(t, t.shape[0] == 1)", "small"],
  ["tensor", '"small(t: Tensor)": t.shape.all(d, d == 1)', "small(lhs)"],
])("a result kept for a %s serves no other", (keptFor, helper, check) => {
  const twice = `${ruleOn(`${check} || !${check}`)}    again: { check: ${check}, says: It holds. }\n`;
  const files = { "helpers/a": helper, "ops/a": twice };
  expect(loadTexts(files).compiled.helpers.small.cachedPer).toBe(keptFor);
  const graph = graphOf(adds(1, 1, 2, 1, 1, 1, 1, 1, 2, 2, 1), adds(2, 1));
  expect(verdicts(checkerOf(files)(graph))).toBe("ssusssssuusus");
});

test("a result kept for a model serves no other, and is worked out once", () => {
  const { compiled } = loadTexts({
    "helpers/a": "total: sum(model.subgraphs[0].tensors.map(t, t.shape[0]))",
    "ops/a": ruleOn("total > 10 * lhs.shape[0]"),
  });
  const backend = new Backend(compiled, {});
  expect(verdicts(checkGraph(backend, graphOf(adds(1)), "m"))).toBe("u");
  expect(verdicts(checkGraph(backend, graphOf(adds(...Array(500).fill(1))), "m"))).toBe("s".repeat(500));
  expect(backend.meter.taken).toBeLessThan(10_000);
});

test("a kept result still uses up the allowance", () => {
  const check = checkerOf({ "helpers/a": "long: size(range(2000000))", "ops/a": ruleOn("long + long + long > 0") });
  expect(
    checkerOf({ "helpers/a": "long: size(range(2000000))", "ops/a": ruleOn("long + long > 0") })(graphOf(adds(1)))
      .verdict,
  ).toBe("full");
  expect(check(graphOf(adds(1))).verdict).toBe("unknown");
});

test("a helper sees a tensor become constant when its producer is folded", () => {
  const check = checkerOf({
    "helpers/a": '"fixed(t: Tensor)": "[t].all(x, x.constant)"',
    "ops/a": `${ruleOn("fixed(lhs)")}- ops: [DEQUANTIZE]
  fold: { when: input.stored && !fixed(output), follows: any-consumer, says: It is folded. }
`,
  });
  const tensors = ["const FLOAT16[1]", ...Array(4).fill("FLOAT32[1]")];
  const graph = graphOf(subgraphOf(tensors, ["DEQUANTIZE", [0], [1]], ["ADD", [1], [2]], ["ADD", [3], [4]]));
  expect(verdicts(check(graph))).toBe("ssu");
});

test.each([
  ["last(1, 2, 3, 4, 5, 6) == 6", "s"],
  ["last(1, 2, 3, 4, 6, 5) == 6", "u"],
  ["decided(last(1, 2, 3, 4, 1 / 0, 6))", "u"],
])("a helper takes any number of arguments: %s", (check, verdict) => {
  const helper = '"last(a: int, b: int, c: int, d: int, e: int, f: int)": "[a].map(x, f)[0]"';
  expect(verdicts(checkerOf({ "helpers/a": helper, "ops/a": ruleOn(check) })(graphOf(adds(1))))).toBe(verdict);
});
