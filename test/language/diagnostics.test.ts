import { describe, expect, test } from "vitest";
import { loadTexts, mistakesIn } from "../support/mapping.js";
import { ruleOn } from "../support/pack.js";

const inOps = (text: string) => mistakesIn({ "ops/a": text });
const inCheck = (check: string) =>
  inOps(`- ops: [CONV_2D]\n  require:\n    r:\n      says: S.\n      check: ${check}\n`);

test("every mistake of a file comes in one run, each with its place and a suggestion", () => {
  expect(
    inOps(`- ops: [CONV2D, ADD]
  requires: {}
  types:
    - { input: FLOAT23, filtre: INT8 }
  require:
    one: { check: input.rnak < 4, says: S. }
    two: { check: input.rank < 4, says: S., effect: abort-setup }
    three: { check: lhs.type == INT9, says: S., needs: [tow] }
`),
  ).toEqual([
    "ops/a.yaml:1:9 Unknown op CONV2D. Did you mean CONV_2D?",
    "ops/a.yaml:2:3 Unknown key requires. Did you mean require?",
    "ops/a.yaml:4:16 Unknown type FLOAT23. Did you mean FLOAT32?",
    expect.stringMatching(/^ops\/a.yaml:4:25 ADD has no operand filtre\./),
    "ops/a.yaml:6:25 Tensor has no fact rnak. Did you mean rank?",
    "ops/a.yaml:7:53 effect cannot be abort-setup. Did you mean aborts-setup?",
    "ops/a.yaml:8:33 Unknown name INT9. Did you mean INT8?",
    "ops/a.yaml:8:57 No rule tow comes before this one. Did you mean two?",
  ]);
});

test("a diagnostic carries its line", () => {
  const [{ excerpt }] = loadTexts({ "ops/a": "- ops: [ADD]\r\n  nope: 1\r\n" }).diagnostics;
  expect(excerpt).toBe("  nope: 1");
});

test.each([
  ["quoted", '"input.rank > 1 && filtr.constant"', "5:33"],
  ["folded", ">-\n        input.rank > 1\n        && filtr.constant", "7:12"],
  ["plain, on two lines", "input.rank > 1 &&\n        filtr.constant", "6:9"],
])("the column points into a %s condition", (_, check, place) => {
  expect(inCheck(check)).toEqual([`ops/a.yaml:${place} Unknown name filtr. Did you mean filter?`]);
});

test.each([
  ["input.rank", "must be bool, but is int"],
  ["options.stride > 1", "CONV_2D has no option stride. Did you mean stride_w?"],
  ["options.padding == INT8", "cannot take Padding and TensorType"],
  ['input.type == "INT8"', "Write a type without quotes."],
  ["target.runtime >= 7.10", "Write a version in quotes."],
  ["target.runtim == 1", "Did you mean runtime?"],
  ["input.rank = 4", "CEL compares with ==."],
  ["input.rank > 1 and true", "CEL writes &&"],
  ["bias == null", ".present"],
  ["input.shape.length > 1", "Use size(x)."],
  ["prodcut(input.shape) > 1", "Did you mean product?"],
  ["input.constructor == 1", "Tensor has no fact constructor"],
])("%s is explained", (check, message) => {
  expect(inCheck(`'${check}'`)).toEqual([expect.stringContaining(message)]);
});

test("a condition is typed against each op of its block", () => {
  expect(inOps(ruleOn("options.stride_w == 1", "CONV_2D, ADD"))).toEqual([
    expect.stringContaining("ADD has no option stride_w"),
  ]);
});

test("a block's when and a model rule cannot read the node, even through a helper", () => {
  const helpers = { "helpers/a": "small: size(inputs) < 3\n" };
  expect(mistakesIn({ ...helpers, "ops/a": "- { ops: [ADD], when: small }" })).toEqual([
    expect.stringContaining("can read only target"),
  ]);
  expect(
    mistakesIn({ backend: "format: 1\nid: a\nmodel: { require: { r: { check: node.version > 1, says: S. } } }" }),
  ).toEqual([expect.stringContaining("can read only model and target")]);
});

describe("YAML's traps", () => {
  test.each(["!bias.present && input.rank > 1", "!bias.present", "!bias.present || true", "!(bias.present)"])(
    "%s",
    (check) => {
      expect(inCheck(check)).toEqual([expect.stringContaining(`Quote the condition: '${check}'`)]);
    },
  );

  test("a condition with a colon", () => {
    expect(inCheck("bias.present ? true : false")).toEqual([
      expect.stringContaining("Quote it: 'bias.present ? true : false'"),
    ]);
  });

  test("an unquoted version", () => {
    const backend = 'format: 1\nid: a\nparameters:\n  v: { type: version, values: ["2.19", 2.20], default: "2.19" }';
    expect(mistakesIn({ backend })).toEqual([
      'backend.yaml:4:40 Without quotes, 2.20 is read as the number 2.2. Write "2.20".',
    ]);
  });

  test.each([
    ["a tab", "- ops: [ADD]\n\tmaxVersion: 1\n", "Use spaces."],
    ["a second document", "- ops: [ADD]\n---\n- ops: [MUL]\n", "one YAML document"],
    [
      "a duplicate key",
      "- ops: [ADD]\n  maxVersion: 1\n  maxVersion: 2\n",
      "Duplicate key maxVersion: it is also on line 2.",
    ],
    ["an op in lower case", "- ops: [conv_2d]\n", "upper case. Did you mean CONV_2D?"],
    ["a comma in a flow map", "- { ops: [ADD], require: { r: { check: 'true', says: One, two. } } }", "needs quotes"],
    ["lines that end in a carriage return", "# ops\r- ops: [ADDD]\r", "2:9 Unknown op ADDD"],
    ["UTF-16", "-\0 \0o\0", "Save it as UTF-8."],
    ["a map for a list", "ops: [ADD]\n", "The file must be a list, but is a map."],
    ["an alias without an anchor", "- ops: *some\n", "No anchor &some"],
  ])("%s", (_, text, message) => {
    expect(inOps(text)).toEqual([expect.stringContaining(message)]);
  });
});

test("a newer format asks for an upgrade", () => {
  expect(mistakesIn({ backend: "format: 2\nid: a\n" })).toEqual([expect.stringContaining("Upgrade oprules")]);
});
