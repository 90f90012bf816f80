import { describe, expect, test } from "vitest";
import { lint } from "../../../src/analysis/lints/index.js";
import { loadTexts } from "../../support/mapping.js";
import { ruleOn } from "../../support/pack.js";

/** Each finding as `line message`. */
function lints(ops: string, more = {}) {
  const { pack, compiled, diagnostics } = loadTexts({ "ops/a": ops, ...more });
  expect(diagnostics).toEqual([]);
  return lint(pack, compiled).map(({ line, message }) => `${line} ${message}`);
}
const one = (text: string) => [expect.stringContaining(text)];

describe("constant conditions", () => {
  test.each([
    ['target.runtime >= "7"', true],
    ['target.runtime >= "9" && input.rank == 4', false],
    ["target.cores > 0", true],
    ["input.rank > 4 && input.rank < 2", false],
    ["input.type == INT8 && input.type == UINT8", false],
    ["input.type != INT8 || input.type != UINT8", true],
    ["input.rank >= 0", true],
    ["lhs.type == input.type", true],
  ])("%s is always %s", (check, value) => {
    expect(lints(ruleOn(check))).toEqual(one(`4 This is always ${value}`));
  });

  test.each([
    'target.runtime >= "8"',
    "target.cores > 100",
    "input.rank >= 4 && input.rank <= 4",
    "input.rank > 0",
    "input.rank == 4 || undecided",
    "input.rank == 4 || (input.rank != 4 && undecided)",
    "false",
  ])("%s is fine", (check) => {
    expect(lints(ruleOn(check))).toEqual([]);
  });

  test("one that tells a block's ops apart is fine", () => {
    expect(lints(ruleOn("node.op == ADD", "ADD, MUL"))).toEqual([]);
  });

  test("a block that no target has is reported once", () => {
    expect(lints(`${ruleOn("input.rank == 4")}  when: target.runtime < "7"\n`)).toEqual(one("6 This is always false"));
  });
});

describe("shadowed alternatives", () => {
  const kernels = (first: string, second: string) =>
    `- ops: [ADD]\n  kernels:\n    a: { when: "${first}", use: optimized, says: S. }\n    b: { when: "${second}", use: reference, says: S. }\n`;

  test("a narrower kernel case after a wider one", () => {
    expect(lints(kernels("input.type in [INT8, INT16]", "input.type == INT8 && input.rank == 4"))).toEqual(
      one("4 This alternative is never reached"),
    );
    expect(lints(kernels("input.type == INT8 && input.rank == 4", "input.type in [INT8, INT16]"))).toEqual([]);
  });

  test("a mapping's alternative", () => {
    const map =
      "- ops: [ADD]\n  map:\n    - { when: input.rank <= 4, op: A }\n    - { when: input.rank <= 2, op: B }\n    - { op: C }\n";
    expect(lints(map)).toEqual(one("4 This alternative is never reached"));
  });

  test("an extension's ID", () => {
    const extensions = `com.a.b:\n  operands:\n    x:\n      - { id: 1, when: target.cores > 2 }\n      - { id: 2, when: target.cores > 4 }\n      - { id: 3 }\n`;
    expect(lints("[]", { extensions })).toEqual(one("5 This alternative is never reached"));
  });
});

describe("type rows", () => {
  test.each([
    ["- { ops: [RELU], types: [{ inputs: INT8, input: FLOAT32 }] }", "contradicts itself"],
    ["- { ops: [RELU], types: [{ input: [INT8, UINT8] }, { input: INT8, output: INT8 }] }", "adds nothing"],
    [
      "- { ops: [RELU], types: [{ input: INT8 }, { input: BOOL }] }\n- { ops: all, types: [{ inputs: INT8 }] }",
      "contradicts the table of acme/all/types",
    ],
  ])("%s", (ops, message) => {
    expect(lints(ops)).toEqual(one(message));
  });
});

test("an id may recur only on targets that exclude each other", () => {
  const twice = (a: string, b: string) =>
    [a, b].map((when) => `- { ops: [ADD], when: '${when}', maxVersion: 2 }`).join("\n");
  expect(lints(twice('target.runtime == "7"', 'target.runtime == "8"'))).toEqual([]);
  expect(lints(twice('target.runtime == "7"', "target.cores > 2"))).toEqual(one("2 Duplicate id acme/ADD/version"));
});

test("a helper is unused even if an unused one calls it", () => {
  const found = lints(ruleOn("input.rank < a"), { "helpers/a": "a: b + 1\nb: 1\nc: d\nd: 2\n" });
  expect(found.map((text) => /helper (\w)/.exec(text)[1]).sort()).toEqual(["c", "d"]);
});

test("an accepted op needs a mapping once the pack has any", () => {
  expect(lints("- { ops: [RELU], map: same }\n- { ops: [TANH] }")).toEqual(
    one("2 TANH is accepted but has no mapping"),
  );
  expect(lints("- { ops: [TANH] }")).toEqual([]);
});

test("an example must get its verdict and its rule", () => {
  const examples = `  examples:
    - { input: "FLOAT32[1]", expect: supported }
    - { input: "FLOAT32[1,1]", expect: supported }
    - { input: "FLOAT32[1,1]", expect: unsupported, rule: other }
`;
  expect(lints(ruleOn("input.rank < 2") + examples)).toEqual([
    '8 This example expects supported, but the node is unsupported. acme/ADD/r found {"input.rank":2}.',
    expect.stringContaining("9 This example expects the rule other"),
  ]);
});

describe("a node that may pass the rules and have no mapping", () => {
  const api = "types: { T: { tensor: float32 } }\nconversions: { default: [{ when: tensor.type == FLOAT32, as: T }] }";
  const option = "options.fused_activation_function";
  const block = (...lines: string[]) => ["- ops: [ADD]", ...lines].join("\n  ");
  const map = `map: [{ when: ${option} == NONE, op: A }, { when: ${option} == RELU, op: B }]`;
  const rule = (list: string) => `require: { plain: { check: "${option} in ${list}", says: It is plain. } }`;

  test("by its options", () => {
    expect(lints(block(map, rule("[NONE, RELU, TANH]")))).toEqual(one("2 ADD may pass the rules and have no mapping"));
    expect(lints(block(map, rule("[NONE, RELU]")))).toEqual([]);
    const padded =
      "- ops: [CONV_2D]\n  map: [{ when: options.padding == SAME, op: A }, { when: options.padding == VALID, op: B }]";
    expect(lints(padded)).toEqual([]);
  });

  test("by its types", () => {
    const typed = (types: string) =>
      lints(block("map: { op: A, inputs: [lhs] }", `types: [{ lhs: ${types} }]`), { api });
    expect(typed("[FLOAT32, INT32]")).toEqual([expect.stringContaining("no case for lhs of type INT32.")]);
    expect(typed("FLOAT32")).toEqual([]);
  });

  test("by a fusion that is not declared", () => {
    expect(lints(block('map: { op: A, outputs: ["output.consumers[0].outputs[0]"] }'))).toEqual(
      one("2 This writes the output of another node"),
    );
  });
});

test("only a shipped pack must say what to do about each refusal", () => {
  const warnings = (more: string, isShipped: boolean) => {
    const { pack, compiled } = loadTexts({ "ops/a": ruleOn("input.rank == 4", "ADD, MUL") + more });
    return lint(pack, compiled, { isShipped }).map(({ message }) => message);
  };
  expect(warnings("", true)).toEqual(one("The rule r has no fix"));
  expect(warnings("", false)).toEqual([]);
  expect(warnings("      fix: Reshape it.\n", true)).toEqual([]);
  expect(warnings("      advice: none\n", true)).toEqual([]);
});
