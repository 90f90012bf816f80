import { expect, test } from "vitest";
import { mistakesIn } from "../../support/mapping.js";

const api = `types:
  INT32: { code: 1, scalar: int32 }
  FLOAT32: { code: 0, scalar: float32 }
  TENSOR_FLOAT32: { code: 3, tensor: float32 }
enums:
  Padding: { SAME: 1, VALID: 2 }
operations:
  ADD: { code: 0, inputs: { lhs: tensor, rhs: tensor, activation: INT32, beta: FLOAT32? } }
  JOIN: { code: 1, inputs: { parts: tensor*, axis: INT32 } }
conversions:
  default: [{ as: TENSOR_FLOAT32 }]
templates:
  zero: { parameters: { n: int }, emit: [INT32: n] }
  again: { emit: [use: again] }
hooks:
  split: { parameters: { t: Tensor }, says: Half of it. }
`;
const mistakesOf = (map: string) => mistakesIn({ api, "ops/a": `- ops: [ADD]\n  map: ${map}\n` });

test.each([
  "{ op: ADD, inputs: [lhs, rhs, INT32: 0] }",
  "{ op: same, inputs: [each: inputs, INT32: 0, { when: lhs.rank > 1, FLOAT32: 1 }] }",
  "{ op: { ADD: JOIN }, inputs: [lhs, rhs, lhs, { use: zero, with: { n: lhs.rank } }] }",
  "{ op: ADD, inputs: [{ for: i, in: range(3), cases: [{ when: i < 2, tensor: lhs }, INT32: i] }] }",
  "{ op: ADD, inputs: [lhs, { hook: split, with: { t: rhs }, like: rhs }, INT32: 0] }",
])("%s fits the API", (map) => {
  expect(mistakesOf(map)).toEqual([]);
});

test.each([
  ["ADDD", "2:8 api.yaml has no operation ADDD. Did you mean ADD?"],
  ["{ op: { ADDD: JOIN } }", "2:16 Unknown op ADDD. Did you mean ADD?"],
  [
    "{ op: ADD, inputs: [lhs, rhs, FLOAT32: 1] }",
    "2:38 ADD takes activation (INT32) here, but this operand is FLOAT32.",
  ],
  ["{ op: ADD, inputs: [lhs, INT32: 1] }", "2:33 ADD takes rhs (a tensor) here, but this operand is INT32."],
  ["{ op: ADD, inputs: [lhs, rhs] }", "2:19 The inputs of ADD end before activation (INT32)."],
  ["JOIN", "2:8 The inputs of JOIN end before axis (INT32)."],
  [
    "{ op: ADD, inputs: [lhs, rhs, INT32: 0], outputs: [output, lhs] }",
    "2:67 ADD has no more outputs. It takes output.",
  ],
  ["{ op: ADD, inputs: [lhs, rhs, INT23: 0] }", "2:38 Unknown operand type INT23. Did you mean INT32?"],
  ["{ op: ADD, input: [lhs] }", "2:26 input must be"],
  ["{ op: ADD, inputs: [lhs, rsh, INT32: 0] }", "2:33 Unknown name rsh."],
  [
    "{ op: ADD, inputs: [lhs, rhs, INT32: lhs.scale] }",
    "2:45 The value of INT32 must be int, but is float. Convert it with int().",
  ],
  [
    "{ op: ADD, inputs: [lhs, rhs, INT32: options.fused_activation_function] }",
    "2:45 api.yaml gives no codes for ActivationFunctionType.",
  ],
  ["{ op: ADD, inputs: [lhs, rhs, { INT32: 0, scale: 1 }] }", "2:57 INT32 is a scalar, which has no scale."],
  [
    "{ op: ADD, inputs: [lhs, { tensor: rhs, as: defualt }] }",
    "2:52 Unknown operand type or conversion defualt. Did you mean default?",
  ],
  ["{ op: ADD, inputs: [{ temp: t, like: lhs }] }", "2:30 temp belongs among an operation's outputs."],
  ["{ op: ADD, inputs: [{ tensor: lhs, each: inputs }] }", "2:43 each does not go with tensor in one item."],
  ["{ op: ADD, inputs: [use: zeor] }", "2:33 Unknown template zeor. Did you mean zero?"],
  ["{ op: ADD, inputs: [use: zero] }", "2:28 with lacks n, of type int."],
  ["{ op: ADD, inputs: [{ hook: split, with: { t: 1 }, like: lhs }] }", "2:54 This must be Tensor, but is int."],
  ["{ for: i, in: lhs.rank, emit: [] }", "2:22 for needs a list, not int."],
  ["{ for: i, emit: [] }", "2:8 for and in go together."],
  ["{ when: lhs.rank > 1 }", "2:8 This item needs op, emit or cases."],
  [
    "[{ emit: [] }, { when: lhs.rank > 1, emit: [] }]",
    "2:23 This alternative is never reached: the one at ops/a.yaml:2 comes first.",
  ],
  ["[{ when: lhs.rank > 1, emit: [] }, { when: lhs.rank > 1, emit: [] }]", "2:43 This alternative is never reached"],
  ["{ op: { extension: com.acme.x, operation: run } }", "2:27 Unknown extension com.acme.x."],
])("%s is refused at its place", (map, expected) => {
  expect(mistakesOf(map)).toContainEqual(expect.stringContaining(`ops/a.yaml:${expected}`));
});

test("one run reports each wrong operand, and nothing that only follows from them", () => {
  expect(mistakesOf("{ op: ADD, inputs: [lsh, rhs, INT32: nope] }")).toHaveLength(2);
});

test("an alternative cannot read another's temporary", () => {
  const writes = "{ when: lhs.rank > 1, op: JOIN, inputs: [INT32: 0], outputs: [{ temp: half, like: lhs }] }";
  expect(mistakesOf(`[${writes}, { op: JOIN, inputs: [half, INT32: 0] }]`)).toEqual([
    expect.stringContaining("Unknown name half"),
  ]);
});

test("templates and conversions that use themselves are refused", () => {
  expect(mistakesOf("{ use: again }")).toEqual([
    "api.yaml:14:24 Templates use each other without end: again -> again.",
  ]);
  expect(mistakesIn({ api: "conversions:\n  a: [as: b]\n  b: [as: a]\n" })).toEqual([
    "api.yaml:2:3 Conversions use each other without end: a -> b -> a.",
  ]);
});

test("templates that multiply are cut short", () => {
  const levels = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) =>
      `  t${i}: { emit: [${Array(20)
        .fill(`use: t${i + 1}`)
        .join(", ")}] }\n`,
  );
  const files = {
    api: `templates:\n${levels.join("")}  t8: { emit: [] }\n`,
    "ops/a": "- { ops: [ADD], map: { use: t0 } }",
  };
  expect(mistakesIn(files)).toEqual([expect.stringContaining("has over 1000 items")]);
});

test.each([
  ["types: { A: { code: 1 } }", "1:10 Give A either scalar or tensor."],
  ["enums: { Paddin: {} }", "1:10 Unknown enum Paddin. Did you mean Padding?"],
  ["enums: { Padding: { SAEM: 1 } }", "1:21 Padding has no SAEM. Did you mean SAME?"],
  ["operations: { A: { like: B } }", "1:26 No earlier operation is B."],
  ["operations: { A: { inputs: { x: INT23 } } }", "1:33 Unknown operand type INT23. Did you mean INT32?"],
  ["hooks: { h: { parameters: { n: Node }, says: x } }", "1:32 A hook's parameter is"],
])("api.yaml with %s is refused", (text, expected) => {
  expect(mistakesIn({ api: text })).toEqual([expect.stringContaining(`api.yaml:${expected}`)]);
});
