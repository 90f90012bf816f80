import { expect, test } from "vitest";
import { mistakesIn } from "../../support/mapping.js";

const lint = (operands: string, name = "com.acme.fast") =>
  mistakesIn({ extensions: `${name}:\n  operands: { ${operands} }\n  operations: { run: [id: 1] }\n` });

test.each([
  `a: [{ id: 0x0200, when: 'target.runtime >= "8"' }, { id: 0x0100 }]`,
  `a: [{ id: 1, when: 'target.runtime == "8"' }, { id: 2, when: 'target.runtime == "7"' }]`,
  `a: [{ id: 1, when: target.cores > 4 }, id: 2], b: [{ id: 2, when: target.cores > 4 }, id: 1]`,
  "a: [id: 0], b: [id: 0xffff]",
])("%s passes", (operands) => {
  expect(lint(operands)).toEqual([]);
});

test.each([
  ["a: [id: 0x10000]", "2:23 The ID 0x10000 does not fit 16 bits"],
  ["a: [id: -1]", "2:23 The ID -1 does not fit 16 bits"],
  ["a: [id: 7], b: [id: 7]", "2:35 This ID collides with that of a."],
  [
    `a: [id: 7], b: [{ id: 7, when: 'target.runtime < "8"' }, id: 8]`,
    "2:37 This ID collides with that of a for runtime=7.",
  ],
  [`a: [{ id: 1, when: 'target.runtime >= "8"' }]`, "2:15 a has no ID for runtime=7."],
  ["a: [{ id: 1, when: target.cores < 16 }, { id: 2, when: target.cores > 16 }]", "2:15 a has no ID for cores=16."],
  ["a: [id: 1, id: 2]", "2:26 This case is never reached"],
  ["a: [{ id: 1, when: node.version > 1 }]", "2:34 node cannot be used here"],
])("%s is refused", (operands, expected) => {
  expect(lint(operands)).toEqual([expect.stringContaining(`extensions.yaml:${expected}`)]);
});

test.each(["fast", "Com.Acme.Fast", "com..acme", "com.acme.fast path"])("the name %s is refused", (name) => {
  expect(lint("a: [id: 1]", name)).toEqual([expect.stringContaining("1:1 An extension's name is a reverse domain")]);
});

test("a condition is followed into its helpers", () => {
  const extensions = "com.acme.fast:\n  operands: { a: [{ id: 1, when: recent }] }\n";
  expect(mistakesIn({ extensions, "helpers/h": `recent: target.runtime >= "8"` })).toEqual([
    expect.stringContaining("runtime=7"),
  ]);
});

test("conditions that take too long to try on every target are refused", () => {
  expect(lint('a: [{ id: 1, when: "size(range(4000000)) > target.cores" }, id: 2]')).toEqual([
    expect.stringMatching(/2:34 .* take over 10000000 steps/),
  ]);
});
