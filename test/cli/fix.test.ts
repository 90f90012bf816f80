import fs from "node:fs";
import { expect, test } from "vitest";
import { writeModel } from "../../src/model/tflite/write.js";
import { chainModel, projects } from "../support/project.js";
import { addHeads, built } from "../support/random-graph.js";

const project = projects();
const HEADS = writeModel(built(addHeads));

test("check points to a command that mends the model, and only where a rewrite applies", () => {
  const { run } = project({ "m.tflite": HEADS, "custom.tflite": chainModel(["RELU", "custom:Mine"]) });
  const { stdout } = run("check m.tflite custom.tflite -b ml-drift");
  const commands = [...stdout.matchAll(/^ {2}rules (fix .*)$/gm)].map(([, command]) => command as string);
  expect(commands).toEqual(["fix m.tflite --backend ml-drift --out m-fixed.tflite"]);
  const fixed = run(commands[0] as string);
  expect(fixed.stdout).toMatch(/before +partial.*\n +after +full +100%.*transpose-at-rank-4.*Same results/s);
  expect([fixed.status, run("check m-fixed.tflite -b ml-drift").status]).toEqual([0, 0]);
});

test.each([
  ["m.tflite -b gpu -o ./m.tflite", "would overwrite"],
  ["m.tflite -b gpu", "Name one model, a backend and the new file"],
  ["cut.tflite -b gpu -o out.tflite", "cut.tflite: "],
  ["m.tflite -b gpu -o out.tflite --input-shape t0=0", "Write --input-shape as"],
  ["m.tflite -b gpu -o out.tflite --samples cut.tflite", "cut.tflite"],
  ["m.tflite -b tosa-tf -o out.tflite", "tosa-tf"],
])("fix %s is refused, and writes nothing", (args, message) => {
  const { run, dir } = project({ "m.tflite": HEADS, "cut.tflite": HEADS.slice(0, 100) });
  expect(run(`fix ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(fs.readdirSync(dir).sort()).toEqual(["cut.tflite", "m.tflite"]);
});

test("a pack's rewrites are checked against their examples", () => {
  const { run } = project({
    "acme/backend.yaml": "format: 1\nid: acme\n",
    "acme/ops/all.yaml": "- ops: [TANH]\n",
    "acme/rewrites.yaml": `rewrites:
  wrong:
    says: SIN is TANH.
    ops: [SIN]
    emit: [{ op: TANH }]
    examples:
      - { input: "FLOAT32[8]", becomes: [TANH] }
      - { input: "FLOAT32[8]", becomes: false }
`,
  });
  const { status, stdout } = run("check --rules acme");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /rewrites.yaml:7:.*computes something else.*rewrites.yaml:8:.*is left alone, but it becomes \[TANH\]/s,
  );
});
