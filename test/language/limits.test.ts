import fc from "fast-check";
import { expect, test } from "vitest";
import { lint } from "../../src/analysis/lints/index.js";
import { readFiles, shippedFolder } from "../../src/project/packs/files.js";
import { firstNode, loadTexts, mistakesIn, nodeGraph } from "../support/mapping.js";
import { checkerOf, ruleOn } from "../support/pack.js";

const lines = (n: number, line: (i: number) => string) => Array.from({ length: n }, (_, i) => line(i)).join("\n");
const ADD = nodeGraph("ADD", ["FLOAT32[2]", "FLOAT32[2]"], ["FLOAT32[2]"]);

test.each([
  [
    "an alias bomb",
    { "ops/a": `- &a0 [x, x]\n${lines(40, (i) => `- &a${i + 1} [*a${i}, *a${i}]`)}` },
    "aliases written out",
  ],
  [
    "a merge bomb",
    { "ops/a": `- &a0 { x: 1 }\n${lines(38, (i) => `- &a${i + 1} { <<: [*a${i}, *a${i}] }`)}` },
    "merge keys",
  ],
  ["an alias of its own parent", { "ops/a": "- &a [*a]" }, "nests deeper"],
  ["deep nesting", { "ops/a": "[".repeat(20_000) + "]".repeat(20_000) }, "nests deeper"],
  ["a file of brackets", { "ops/a": "[".repeat(1_000_000) }, /1:81\b.*nests deeper/],
  ["a deep expression", { "ops/a": ruleOn(`${"!".repeat(3000)}true`) }, /nests deeper|Syntax error/],
  ["deep brackets", { "ops/a": ruleOn(`${"(".repeat(1900)}true${")".repeat(1900)}`) }, /nests deeper|Syntax error/],
  ["lists in lists", { "ops/a": ruleOn("size([[[[[1]]]]]) > 0") }, "Lists nest at most 4"],
  ["a long expression", { "ops/a": ruleOn(Array(5000).fill("true").join("&&")) }, "longer than 4000"],
  ["recursive helpers", { "helpers/a": "a: b\nb: a\n" }, "cannot be recursive: a -> b -> a"],
  ["doubling helpers", { "helpers/a": `h0: "1"\n${lines(39, (i) => `h${i + 1}: h${i} + h${i}`)}` }, "50000 terms"],
  ["a chain of helpers", { "helpers/a": `${lines(3000, (i) => `h${i}: h${i + 1}`)}\nh3000: "1"` }, "levels deep"],
  [
    "a chain of helpers, last first",
    { "helpers/a": `h0: "1"\n${lines(3000, (i) => `h${i + 1}: h${i}`)}` },
    "levels deep",
  ],
  ["aliases of a long text", { "ops/a": `- &a ${"x".repeat(100_000)}\n${"- *a\n".repeat(100)}` }, "8388608 characters"],
  [
    "aliases of a rule for every op",
    {
      "ops/a": `- ops: all\n  grants: true\n  require:\n    r: &r { check: "false", says: No. }\n${lines(2000, (i) => `    r${i}: *r`)}`,
    },
    /1:3\b.*over 10000000 characters/,
  ],
  [
    "a long helper in a rule for every op",
    {
      "helpers/a": `h0: "1"\n${lines(13, (i) => `h${i + 1}: h${i} + h${i}`)}`,
      "ops/a": "- { ops: all, grants: true, require: { r: { check: h13 > 0, says: No. } } }",
    },
    /1:3\b.*over 2000000 terms/,
  ],
  ["a flood of mistakes", { "ops/a": lines(2000, (i) => `- ops: [X${i}]`) }, /501:9\b.*after 500 errors[^\n]*$/],
  ["a key that is a prototype", { "ops/a": "- { ops: [ADD], __proto__: { a: 1 } }" }, "cannot be a key"],
])("%s is refused", (_, files, message) => {
  expect(mistakesIn(files).join("\n")).toMatch(message);
});

test.each([
  "size(range(9000000000000)) > 0",
  "range(3000).all(a, range(3000).all(b, range(3000).all(c, a + b + c >= 0)))",
  `cel.bind(s0, "ab", ${lines(40, (i) => `cel.bind(s${i + 1}, s${i} + s${i},`).replaceAll("\n", " ")}size(s40) > 0${")".repeat(41)}`,
  "pow(3, 9000000000000) > 0",
])("work past the allowance is undecided (%#)", (check) => {
  const files = { "ops/a": ruleOn(check) };
  expect(firstNode(checkerOf(files)(ADD)).verdict).toBe("unknown");
  const { pack, compiled } = loadTexts(files);
  expect(lint(pack, compiled).filter(({ severity }) => severity === "error")).toEqual([]);
});

test("damaged rule files end in a pack or in placed diagnostics", () => {
  const all = Object.fromEntries(readFiles(shippedFolder("neuron")).map(({ name, text }) => [name, text]));
  const names = ["backend", "ops/convolution", "ops/conversion", "ops/custom", "api", "extensions"];
  const pieces = [
    "",
    "!",
    "&a ",
    "*a",
    "<<: ",
    "[",
    "]",
    "{",
    "}",
    ": ",
    "- ",
    '"',
    "\t",
    "\n",
    "null",
    "2.20",
    "constructor",
    "all",
    "\0",
    "#",
    "? ",
    "(",
    ".",
  ];
  const edit = fc.tuple(fc.constantFrom(...names), fc.nat(), fc.nat(30), fc.constantFrom(...pieces));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const files = Object.fromEntries(names.map((name) => [name, all[name]]));
      for (const [name, at, cut, piece] of edits) {
        const start = at % files[name].length;
        files[name] = files[name].slice(0, start) + piece + files[name].slice(start + cut);
      }
      const { pack, compiled, diagnostics } = loadTexts(files);
      expect(pack === undefined).toBe(diagnostics.some(({ severity }) => severity === "error"));
      for (const { line, column } of [...diagnostics, ...(pack ? lint(pack, compiled) : [])])
        expect(Math.min(line, column)).toBeGreaterThan(0);
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) },
  );
}, 3_600_000);
