import { expect, test } from "vitest";
import { diff } from "../../../src/analysis/diff/diff.js";
import { changeLine } from "../../../src/report/text/diff.js";
import { loadTexts } from "../../support/mapping.js";
import { ruleOn } from "../../support/pack.js";

function changes(before, after) {
  const side = (files) => ({
    pack: loadTexts(typeof files === "string" ? { "ops/a": files } : files).pack,
    target: {},
  });
  return diff(side(before), side(after)).map((change) => `${change.kind}: ${changeLine(change)}`);
}

test.each([
  ["input.rank <= 4", "input.rank <= 3", "tightened"],
  ["input.rank <= 4", "input.rank < 6", "loosened"],
  ["input.rank <= 4", "input.rank <= 4 && rhs.constant", "tightened"],
  ["inputs.all(t, t.rank <= 4)", "inputs.all(x, x.rank <= 5)", "loosened"],
  ["input.rank <= 4", "rhs.constant", "reworked"],
])("from %s to %s is %s", (before, after, kind) => {
  expect(changes(ruleOn(before), ruleOn(after))).toEqual([
    `${kind}: ADD: r: It holds. Now ${after}; before, ${before}.`,
  ]);
});

test("renaming, rewording, reordering and naming a helper change nothing", () => {
  const after = {
    "helpers/a": '"small(t: Tensor)": 4 >= t.rank',
    "ops/a": "- { ops: [ADD], require: { other: { check: rhs.constant && small(lhs), says: New. } } }",
  };
  expect(changes(ruleOn("input.rank <= 4 && rhs.constant"), after)).toEqual([]);
});

test("a changed helper shows in the rules that use it", () => {
  const withLimit = (most: number) => ({
    "helpers/a": `most: ${most}`,
    "ops/a": ruleOn("input.rank <= most", "ADD, MUL"),
  });
  expect(changes(withLimit(4), withLimit(3))).toEqual([expect.stringMatching(/^tightened: ADD, MUL: r:/)]);
});

test("ops and types are gained and lost, on the targets where they are", () => {
  expect(
    changes(
      "- { ops: [ADD], types: [{ input: [INT8, FLOAT32] }] }\n- { ops: [RELU, TANH] }",
      `- { ops: [ADD], types: [{ input: FLOAT32 }] }\n- { ops: [ABS, TANH] }\n- { ops: [RELU], when: 'target.runtime == "8"' }`,
    ),
  ).toEqual([
    "gained: ABS: Now supported.",
    "tightened: ADD: types: input may no longer be INT8.",
    "lost: RELU for runtime=7: No longer supported.",
  ]);
});

test("an ID that changes on one target only is found", () => {
  const withId = (id: number) => ({
    extensions: `com.a.b: { operands: { x: [{ id: 2, when: 'target.runtime == "8"' }, { id: ${id} }] } }`,
  });
  expect(changes(withId(1), withId(3))).toEqual([
    "id: for runtime=7: The ID of the operand x of com.a.b changed from 0x0001 to 0x0003.",
  ]);
});

test("mappings, hazards and parameters are compared too", () => {
  const backend = (values: string) =>
    `format: 1\nid: acme\nparameters: { v: { type: int, values: [${values}], default: 1 } }`;
  expect(
    changes(
      { backend: backend("1, 2"), "ops/a": "- { ops: [ADD], map: { op: same, inputs: [lhs, rhs] } }" },
      {
        backend: backend("1"),
        "ops/a":
          "- { ops: [ADD], map: { op: same, inputs: [rhs, lhs] }, require: { h: { check: rhs.constant, says: S., effect: aborts-setup } } }",
      },
    ),
  ).toEqual([
    "lost: v=2 is no longer a target.",
    "hazard: ADD: h (aborts-setup) is new: S.",
    "mapping: ADD: The mapping changed.",
  ]);
});

const backendWith = (keys: object) => JSON.stringify({ format: 1, id: "acme", ...keys });
const withParameter = (parameter: object, ops: string) => ({
  backend: backendWith({ parameters: { p: parameter } }),
  "ops/a": ops,
});
const FLAGS = Object.fromEntries(Array.from({ length: 11 }, (_, i) => [`f${i}`, { type: "bool", default: false }]));
const withFlags = (check: string) => ({
  backend: backendWith({ parameters: FLAGS }),
  "ops/a": ruleOn(
    `${Object.keys(FLAGS)
      .map((flag) => `target.${flag}`)
      .join(" && ")} ? ${check} : true`,
  ),
});
const ANY_CUSTOM = '- { ops: ["custom:*"] }\n';
const INT = { type: "int", default: 1 };
const releases = (...numbers: string[]) => ({ type: "version", default: "3.0", releases: numbers.map((p) => ({ p })) });
const needing = (needs: string) =>
  `- { ops: [ADD], require: { h: { check: rhs.constant, says: S., effect: aborts-setup }, r: { ${needs} check: lhs.constant, says: S. } } }`;

test.each([
  ["a rule for an op that a prefix covered", ANY_CUSTOM, ANY_CUSTOM + ruleOn("input.rank == 9", "custom:A")],
  ["an exception to a prefix", ANY_CUSTOM, '- { ops: ["custom:*"], except: ["custom:A"] }'],
  ["a check that may be undecided", "- { ops: [ADD] }", ruleOn("inputs[7].rank >= 0")],
  ["a comparison that a NaN fails", ruleOn("!(input.scale > 1.0)"), ruleOn("input.scale <= 1.0")],
  ["a check that no longer waits for a hazard", needing("needs: [h],"), needing("")],
  ["one of 2,048 targets", withFlags("input.rank < 5"), withFlags("input.rank < 4")],
  [
    "a value far from any literal",
    withParameter(INT, "- { ops: [ADD] }"),
    withParameter(INT, ruleOn("target.p * 3 != 63")),
  ],
  [
    "a moved default",
    withParameter(INT, ruleOn("target.p < 2")),
    withParameter({ ...INT, default: 2 }, ruleOn("target.p < 2")),
  ],
  ["a narrower range", withParameter(INT, "- { ops: [ADD] }"), withParameter({ ...INT, max: 4 }, "- { ops: [ADD] }")],
  [
    "a build without the backend",
    { backend: backendWith({}) },
    { backend: backendWith({ parameters: { p: INT }, availability: { a: { when: "target.p > 1", says: "S." } } }) },
  ],
  [
    "a cap on partitions",
    { backend: backendWith({}) },
    { backend: backendWith({ placement: { kind: "partition", maxPartitions: 1 } }) },
  ],
  ["a loader", { backend: backendWith({}) }, { backend: backendWith({ loader: true }) }],
  [
    "a release between two others that lacks an op",
    withParameter(releases("1.0", "3.0"), "- { ops: [ADD] }"),
    withParameter(releases("1.0", "2.0", "3.0"), ruleOn('target.p != "2.0"')),
  ],
])("%s is a loss", (_, before, after) => {
  expect(changes(before, after)).toContainEqual(expect.stringMatching(/^(lost|tightened|reworked):/));
});

test.each([
  ["naming an op that a prefix covered", ANY_CUSTOM, `${ANY_CUSTOM}- { ops: ["custom:A"] }`],
  [
    "a helper for a value that may be undecided",
    ruleOn("input.rank < 4 && rhs.constant"),
    { "helpers/a": '"fits(n: int, t: Tensor)": n < 4 && t.constant', "ops/a": ruleOn("fits(input.rank, rhs)") },
  ],
  [
    "a wider branch",
    ruleOn("lhs.constant ? rhs.rank < 3 : rhs.constant"),
    ruleOn("lhs.constant ? rhs.rank < 4 : rhs.constant"),
  ],
  [
    "an older release",
    withParameter({ type: "version", default: "3.0" }, ruleOn('target.p >= "2.5"')),
    withParameter({ type: "version", default: "3.0" }, ruleOn('target.p >= "2.4"')),
  ],
  [
    "a release between two others that is like one of them",
    withParameter(releases("1.0", "3.0"), ruleOn('target.since("p 3.0")')),
    withParameter(releases("1.0", "2.0", "3.0"), ruleOn('target.since("p 3.0")')),
  ],
])("%s is no loss", (_, before, after) => {
  expect(changes(before, after).filter((line) => /^(lost|tightened|reworked):/.test(line))).toEqual([]);
});
