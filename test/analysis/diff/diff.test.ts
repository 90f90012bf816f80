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
