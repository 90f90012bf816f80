/** Text from a rule file stays text in generated code, and no name in one can break that code. */
import path from "node:path";
import { expect, it } from "vitest";
import { generate } from "../../src/codegen/generate.js";
import { defaultTarget } from "../../src/language/pack/target.js";
import { nodeGraph } from "../support/mapping.js";
import { hasCompiler, lacking, scratchFolder } from "../support/tools.js";
import { packOf } from "./inputs.js";
import { type Cases, cppOutcomes, engineOutcomes, expectSame, tsOutcomes } from "./outcome.js";
import { buildCpp, buildTs } from "./toolchain.js";

const folder = scratchFolder();

// Each piece would stop the compiler, or change the text, if it got out of its literal or comment.
const ONE_LINE = [
  '"; PWNED; "',
  '\\"; PWNED; //',
  "*/ PWNED /*",
  "`$\u007bPWNED}` {{PWNED}} $& $1 %s%n",
  '""" PWNED )" \'',
  "??/ ??= \\u0022 \\1",
  "\u00007 \u001b[2J \u202e \u0085 é😀",
  "@ts-nocheck",
].join(" ");
const TEXT = `${ONE_LINE}\n#error PWNED\r\nPWNED\rPWNED\u2028PWNED\u2029PWNED ${"x".repeat(130)}??/ \\`;
const CUSTOM = `${ONE_LINE} ../../PWNED`;
const LITERAL = JSON.stringify(TEXT);

/** Keywords, macros, names of the support code, and names that differ only in case. */
const NAMES = `class int_ linux errno E_O_F N_U_L_L judge out cases hooks id data Size isIn allOf Target validate eval
  exports constructor toString asDefault fooBar foo_bar FOO_BAR`.split(/\s+/);
const named = <T>(value: (name: string, i: number) => T) =>
  Object.fromEntries(NAMES.map((name, i) => [name, value(name, i)]));

const availability = { anywhere: { when: true, says: TEXT, build: { macro: "ANYWHERE" } } };
const pack = packOf({
  backend: {
    format: 1,
    id: "new",
    name: TEXT,
    scope: TEXT,
    parameters: {
      text: { type: "string", default: TEXT, values: [TEXT, "other"], description: TEXT },
      ...named((_, i) => ({ type: "int", default: i })),
    },
    define: named((name) => `target.${name}`),
    availability,
    model: { require: { whole: { check: `target.text != ${LITERAL}`, says: TEXT, effect: "aborts-setup" } } },
  },
  api: {
    types: { NULL: { scalar: "int32" }, EOF: { tensor: "int32" } },
    conversions: { default: [{ as: "EOF" }] },
    operations: { ...named((_, code) => ({ code })), "a.b": {}, a_b: {} },
    hooks: named(() => ({ parameters: { ...named(() => "int"), text: "string" }, says: TEXT })),
  },
  extensions: { "org.example.x": { operands: named((_, id) => [{ id }]), operations: { delete: [{ id: 0 }] } } },
  "ops/all": [
    {
      ops: [`custom:${CUSTOM}`, `custom:${CUSTOM}-*`],
      require: {
        text: { check: `size(${LITERAL}) == 0`, says: TEXT, fix: TEXT, effect: "wrong-results" },
        helpers: { check: `[${NAMES}] == range(${NAMES.length})`, says: TEXT },
        lets: { let: named((_, i) => `${i} + size(inputs)`), check: `[${NAMES}].all(x, x in [${NAMES}])`, says: TEXT },
      },
      map: [
        { when: "size(node.customOptions) > 0", fail: TEXT },
        {
          let: { asDefault: "input" },
          emit: [
            ...[...NAMES, "a.b", "a_b"].map((op) => ({ op, inputs: ["asDefault"] })),
            {
              op: { extension: "org.example.x", operation: "delete" },
              inputs: NAMES.flatMap((name) => [
                { extension: "org.example.x", operand: name, string: name === "id" ? LITERAL : '""' },
                { hook: name, with: { ...named((_, i) => String(i)), text: "target.text" }, as: "NULL" },
              ]),
            },
          ],
        },
      ],
    },
  ],
});

const model = (customName: string, customOptions?: Uint8Array) => ({
  name: "a hostile op",
  graph: nodeGraph("CUSTOM", ["INT32[1]"], ["INT32[1]"], { customName, customOptions }),
});
const cases: Cases = {
  pack,
  targets: [defaultTarget(pack.parameters)],
  models: [model(CUSTOM), model(`${CUSTOM}-2`, Uint8Array.of(1)), model(`${CUSTOM}.`)],
};

it("reaches the hostile text", () => {
  const [mapped, failed, refused] = engineOutcomes(cases).map((outcome) => outcome[2][0]);
  expect([mapped[2][0][1], mapped[5].length, failed[1][0][1], refused[0]]).toEqual([TEXT, NAMES.length + 3, TEXT, 1]);
});

it.each(["ts", "cpp"] as const)("leaves plain file names and no unseen character in %s", (language) => {
  for (const [name, text] of generate(pack, language)) {
    expect(name).toMatch(/^\w+\.\w+$/);
    expect(text.replaceAll("\n", ""), name).not.toMatch(/[\p{C}\u2028\u2029]/u);
    expect(text, name).not.toMatch(/\/\/ *@ts-|^\/\/.*\\$/m);
    if (name.endsWith(".bzl")) expect(text).not.toContain("PWNED");
  }
});

it("keeps it as text in TypeScript", async () => {
  const [generated] = await buildTs([pack], path.join(folder, "ts"));
  expect(generated.DEFAULT_TARGET.text).toBe(TEXT);
  expectSame(cases, tsOutcomes(cases, generated), engineOutcomes(cases));
});

it.skipIf(lacking(hasCompiler))("keeps it as text in C++", async () => {
  const program = await buildCpp(pack, path.join(folder, "cpp"), ["new_availability.h"]);
  expectSame(cases, await cppOutcomes(cases, program), engineOutcomes(cases));
});

it.each([
  { macro: "A) || 1\n#include </etc/passwd>" },
  { macro: 'A"' },
  { macro: "A\n" },
  { macro: "A", constraints: ['//a:b"] + fail() + ["'] },
  { macro: "A", linkopts: ["-Wl,-plugin,evil.so"] },
  { macro: "A", linkopts: ["-lm -fplugin=evil.so"] },
  { macro: "A", linkopts: ["-l$(location x)"] },
  { macro: "A", linkopts: ["@flags.txt"] },
])("refuses the build %j", (build) => {
  const backend = { format: 1, id: "x", availability: { way: { when: true, says: "Build it.", build } } };
  expect(() => packOf({ backend })).toThrow();
  expect(() => packOf({ backend: { ...backend, availability } })).not.toThrow();
});
