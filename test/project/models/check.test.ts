import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { check } from "../../../src/index.js";
import { enforceNesting } from "../../../src/model/tflite/nesting.js";
import { expand } from "../../../src/project/glob.js";
import { chainModel, projects } from "../../support/project.js";

const project = projects();
const MODEL = chainModel(["RELU"]);

test("every model in a folder gets a verdict or an error", async () => {
  const { dir } = project({ "a.tflite": MODEL, "new\nline/b\n.tflite": MODEL });
  const links = { "gone.tflite": "nowhere", latest: "nowhere", "notes.md": "nowhere", loop: "." };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(dir, name));
  for (const input of [dir, `${dir}/**/*.tflite`]) {
    const { results, errors } = await check(input, { backends: ["neuron"] });
    const names = (list) => list.map(({ model }) => path.relative(dir, model));
    expect([names(results), names(errors)]).toEqual([
      ["a.tflite", "new\nline/b\n.tflite"],
      ["latest", "gone.tflite"],
    ]);
  }
});

test.each([
  ["*.x", ["1.x"]],
  ["*/*.x", ["a/2.x", "c/4.x"]],
  ["**/*.x", ["1.x", "a/2.x", "a/b/3.x", "c/4.x"]],
  ["{a/b,c}/*.x", ["a/b/3.x", "c/4.x"]],
  ["{a,.h}/*.x", [".h/5.x", "a/2.x"]],
  ["**/node_modules/*.x", ["node_modules/6.x"]],
  ["[ab]/*/?.x", ["a/b/3.x"]],
])("%s matches %j", (pattern, matches) => {
  const names = ["1.x", "a/2.x", "a/b/3.x", "c/4.x", ".h/5.x", "node_modules/6.x"];
  const { dir } = project(Object.fromEntries(names.map((name) => [name, ""])));
  expect(expand(`${dir}/${pattern}`).map((file) => path.relative(dir, file))).toEqual(matches);
});

test("a pack that meets the step limit leaves the next pack's verdict", async () => {
  const { dir } = project({
    "backend.yaml": "format: 1\nid: slow",
    "ops/a.yaml": "- { ops: [RELU], require: { r: { check: size(range(4000000 + node.index)) > 0, says: S. } } }",
  });
  const data = chainModel(["RELU", "RELU", "RELU"]);
  expect(await check({ name: "m", data }, { rules: [dir], backends: ["slow", "neuron"] })).toMatchObject({
    errors: [{ model: "m", backend: "slow", message: expect.stringContaining("steps") }],
    results: [{ backend: "neuron", verdict: "full" }],
  });
});

test("subgraphs may call each other 64 levels deep, in either order, and no deeper", () => {
  const down = (levels: number) => Array.from({ length: levels + 1 }, (_, i) => (i < levels ? [i + 1, i + 1] : []));
  const up = (levels: number) => Array.from({ length: levels + 1 }, (_, i) => (i > 0 ? [i - 1] : []));
  for (const calls of [down, up]) {
    expect(() => enforceNesting(calls(64))).not.toThrow();
    expect(() => enforceNesting(calls(65))).toThrow("limit of 64 levels of nested subgraphs");
  }
  expect(() => enforceNesting([[0, 1], [0]])).not.toThrow();
});
