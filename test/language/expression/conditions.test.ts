import { Environment } from "@marcbachmann/cel-js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { printCode } from "../../../src/compile/expression.js";
import { Backend } from "../../../src/engine/backend.js";
import { factsOf } from "../../../src/engine/check.js";
import { BOOL } from "../../../src/language/expression/expr.js";
import { parseCondition } from "../../../src/language/expression/parse.js";
import { typeAs } from "../../../src/language/expression/typecheck.js";
import { DIALECT, firstNode, loadTexts, nodeGraph } from "../../support/mapping.js";
import { checkerOf, ruleOn } from "../../support/pack.js";

/** Well-typed CEL over `inputs[0].shape` and `node.version`, with divisions and indices that may fail. */
const { bool: conditions } = fc.letrec((tie) => {
  const of = (template: (...parts: string[]) => string, ...parts) =>
    fc.tuple(...parts).map((each) => template(...each));
  const pick = (leaves, branches) =>
    fc.oneof({ maxDepth: 4, depthSize: "medium", depthIdentifier: "cel" }, fc.constantFrom(...leaves), ...branches);
  const [bool, int, double, list, text] = ["bool", "int", "double", "list", "text"].map(tie);
  const order = fc.constantFrom("<", "<=", ">", ">=", "==", "!=");
  const infix = (a, op, b) => `(${a} ${op} ${b})`;
  return {
    bool: pick(
      ["true", "false"],
      [
        of(infix, bool, fc.constantFrom("&&", "||", "=="), bool),
        of(infix, int, order, int),
        of(infix, double, order, double),
        of(infix, int, fc.constant("in"), list),
        of(infix, list, fc.constantFrom("==", "!="), list),
        of((a) => `!${a}`, bool),
        of((a, b, c) => `(${a} ? ${b} : ${c})`, bool, bool, bool),
        of(
          (l, macro, a, op, b) => `${l}.${macro}(x, ${a} / x ${op} ${b})`,
          list,
          fc.constantFrom("all", "exists"),
          int,
          order,
          int,
        ),
        of((a, method, b) => `${a}.${method}(${b})`, text, fc.constantFrom("startsWith", "endsWith", "contains"), text),
      ],
    ),
    int: pick(
      ["0", "1", "2", "(-3)", "7", "node.version"],
      [
        of(infix, int, fc.constantFrom("+", "-", "*", "/", "%"), int),
        of((l, i) => `${l}[${i}]`, list, int),
        of((l) => `size(${l})`, fc.oneof(list, text)),
        of((a) => `(-${a})`, int),
        of((a, b, c) => `(${a} ? ${b} : ${c})`, bool, int, int),
        of((a, b) => `cel.bind(y, 2, y * ${a} - ${b})`, int, int),
      ],
    ),
    double: pick(
      ["0.5", "0.1", "(-2.25)"],
      [of(infix, double, fc.constantFrom("+", "-", "*"), double), of((a) => `double(${a})`, int)],
    ),
    list: pick(
      ["inputs[0].shape", "[0, 1, 2]"],
      [
        of((a, b) => `[${a}, ${b}]`, int, int),
        of(infix, list, fc.constant("+"), list),
        of((l, a) => `${l}.map(x, ${a} % x)`, list, int),
        of((l, a) => `${l}.filter(x, x > ${a})`, list, int),
      ],
    ),
    text: pick(['""', '"a"', '"é😀"'], [of(infix, text, fc.constant("+"), text), of((a) => `string(${a})`, int)]),
  };
});

test("compiled conditions agree with the CEL interpreter, an error there being undecided here", () => {
  const interpreter = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false });
  const backend = new Backend(loadTexts({}).compiled, {});
  const scope = {
    dialect: DIALECT,
    parameters: {},
    helpers: { names: () => [], get: () => undefined },
    reach: "node",
    lets: [],
    locals: new Map(),
  };
  const outcomes = new Map();
  fc.assert(
    fc.property(conditions, fc.array(fc.nat(4), { maxLength: 4 }), fc.nat(3), (text, shape, version) => {
      fc.pre(text.length <= 4000);
      let expected: boolean | undefined;
      try {
        expected = interpreter.evaluate(text, {
          inputs: [{ shape: shape.map(BigInt) }],
          node: { version: BigInt(version) },
        });
      } catch (error) {
        if (error.name !== "EvaluationError") throw error;
      }
      const graph = nodeGraph("ADD", [`FLOAT32[${shape}]`], [], { version });
      const [node] = factsOf(graph, backend).subgraphs[0].nodes;
      expect(backend.run(printCode(typeAs(parseCondition(text), scope, BOOL)), node)).toBe(expected);
      outcomes.set(expected, (outcomes.get(expected) ?? 0) + 1);
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 3000) },
  );
  for (const outcome of [true, false, undefined]) expect(outcomes.get(outcome)).toBeGreaterThan(100);
}, 3_600_000);

const CONV = nodeGraph(
  "CONV_2D",
  ["INT8[1,8,8,3] q(0.1, -3)", "const INT8[2,1,1,1] q([0.5, 0.25], [0, 0], 0) = [4, -5]", null],
  ["INT8[1,8,8,2] q(0.3, 0)"],
  { options: { padding: "VALID", stride_w: 2 } },
);
const nodeWith = (check: string) => firstNode(checkerOf({ "ops/a": ruleOn(check, "CONV_2D") })(CONV));

test.each([
  ["input.scale == 0.1 && input.scale * 3.0 == output.scale", "supported"],
  ["double(input.scale) == 0.1", "unsupported"],
  ["filter.scale == 0 && filter.quantization == PER_CHANNEL && filter.scales == [0.5, 0.25]", "supported"],
  ["options.padding == VALID && int(options.padding) == 1 && options.dilation_w_factor == 1", "supported"],
  ["sum(filter.values) == -1 && max(filter.values.map(v, abs(v))) == 5 && input.dim(-1) == 3", "supported"],
  ["round(-2.5) == -3 && -7 / 2 == -3 && bit(5, 2) && !bit(5, 1) && slice(range(5), 1, 3) == [1, 2]", "supported"],
  ['target.runtime > "7.10" && target.runtime < "10" && target.runtime == "8.0"', "supported"],
  [
    "input.isInput && !input.producer.present && input.consumers == [node] && output.producer.op == CONV_2D",
    "supported",
  ],
  ["bias.type == INT32", "unknown"],
  ["!(bias.type == INT32)", "unknown"],
  ["bias.type == INT32 || !bias.present", "supported"],
  ["bias.type == INT32 && input.rank == 9", "unsupported"],
  ["input.shape[4] > 0", "unknown"],
  ["size(input.values) > 0", "unknown"],
  ["1 / (input.rank - 4) == 0", "unknown"],
  ["9007199254740991 + input.rank > 0", "unknown"],
  ["!decided(input.values)", "supported"],
])("%s is %s", (check, verdict) => {
  expect(nodeWith(check).verdict).toBe(verdict);
});

test.each([
  ["input.scale * filter.scale > output.scale", { "input.scale": 0.1, "filter.scale": 0, "output.scale": 0.3 }],
  ["input.shape[3] == options.stride_w", { "input.shape": [1, 8, 8, 3], "options.stride_w": 2 }],
  ["(inputs + outputs).all(t, !t.present || t.rank < 4)", { "inputs[*].rank": [4, 4], "outputs[*].rank": [4] }],
  ["[input, filter].all(t, t.constant)", { "input.constant": false, "filter.constant": true }],
  ["bias.type == INT32", { "bias.type": null }],
  ["range(20) == input.shape", { "input.shape": [1, 8, 8, 3] }],
  ["size(inputs) == 2", { "size(inputs)": 3 }],
])("%s reports its values", (check, found) => {
  expect(nodeWith(check).violations[0].found).toEqual(found);
});

test("values are found through helpers and lets", () => {
  const check = checkerOf({
    "helpers/a": '"small(t: Tensor)": t.rank < 4\n',
    "ops/a":
      "- ops: [CONV_2D]\n  let: { area: input.dim(1) * input.dim(2) }\n  require: { r: { check: small(filter) || area < 9, says: S. } }",
  });
  expect(firstNode(check(CONV)).violations[0].found).toEqual({ "filter.rank": 4, area: 64 });
});

test("text from a rule file stays text in the compiled code", () => {
  const hostile = '"+(globalThis.breached=1)+"`${globalThis.breached=1}`\'*/\\\u2028</script>';
  const block = {
    ops: [`custom:${hostile}`],
    let: { r: JSON.stringify(hostile), b: "r + r", args: "[b].map(globalThis, globalThis)" },
    require: { r: { check: "args[0] == node.customName", says: hostile, fix: hostile } },
  };
  const graph = nodeGraph("CUSTOM", [], [], { customName: hostile });
  const [violation] = firstNode(checkerOf({ "ops/a": JSON.stringify([block]) })(graph)).violations;
  expect(violation).toMatchObject({
    message: hostile,
    found: { args: [hostile + hostile], "node.customName": hostile },
  });
  expect(globalThis.breached).toBeUndefined();
});

test("long values are cut short", () => {
  const ops = `- { ops: [CONV_2D], let: { a: range(20), b: '"${"x".repeat(300)}"' }, require: { r: { check: size(a) == size(b), says: S. } } }`;
  const { a, b } = firstNode(checkerOf({ "ops/a": ops })(CONV)).violations[0].found;
  expect([a.length, a.at(-1), b]).toEqual([17, "and 4 more", `${"x".repeat(200)}...`]);
});
