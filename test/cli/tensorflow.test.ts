/** The commands and report formats on the tensorflow dialect. */
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { encodeMessage } from "../../src/model/tensorflow/write.js";
import { ACME, chainModel, projects } from "../support/project.js";
import { fixture, graphDef, op, source, whileLoop } from "../support/tensorflow.js";

const project = projects();
const unary = (kind: string, tensor = "FLOAT32[2,4]") => graphDef([source("x", tensor), op("block/y", kind, ["x"])]);
const verdicts = ({ results, errors }) => [
  ...results.map((each) => `${each.model} ${each.backend} ${each.verdict}`),
  ...errors,
];

test("without --backend a graph meets the packs of its dialect", () => {
  const { json } = project({
    "m/keras/saved_model.pb": fixture("keras/saved_model.pb"),
    "m/keras/fingerprint.pb": encodeMessage([[1, 12345]]),
    "m/labels.pb": encodeMessage([
      [
        1,
        [
          [1, "cat"],
          [2, 1],
        ],
      ],
    ]),
    "m/loop.pb": whileLoop(),
    "m/open.pb": unary("Softmax", "FLOAT32[*]"),
    "m/video.pb": fixture("video.pb"),
  });
  const { results, errors } = json("check m");
  expect(errors).toEqual([]);
  expect(results.map(({ model, backend }) => `${model} ${backend}`)).toContain("m/keras tosa-tf");
  expect(verdicts({ results: results.slice(1), errors })).toEqual([
    "m/loop.pb tosa-tf none",
    "m/open.pb tosa-tf unknown",
    "m/video.pb tosa-tf full",
  ]);
});

test("a folder with TFLite models gives its graphs only to a backend that asks for them", () => {
  const { json, run } = project({
    ...ACME,
    "m/a.tflite": chainModel(["RELU"]),
    "m/a.pb": unary("Relu"),
    "other/a.tflite": chainModel(["RELU"]),
    "other/cut.pb": fixture("video.pb").subarray(0, 5000),
  });
  expect(verdicts(json("check other --rules acme -b acme"))).toEqual(["other/a.tflite acme full"]);
  expect(verdicts(json("check m --rules acme -b acme -b tosa-tf"))).toEqual([
    "m/a.tflite acme full",
    "m/a.pb tosa-tf full",
  ]);
  const { stdout, stderr, status } = run("check m/a.pb --rules acme -b acme");
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining("GraphDef, and acme judges TFLite models")]);
});

test("every report format names the rule that stops a graph, and a baseline sees it get worse", () => {
  const { run, read, write } = project({ "a.pb": unary("Relu") });
  expect(run("check a.pb -b tosa-tf --baseline base.json --update-baseline").status).toBe(0);
  write({ "a.pb": unary("Tan") });
  const formats = ["json", "markdown", "github", "sarif", "junit", "model-explorer"];
  const { stdout, status } = run(
    `check a.pb -b tosa-tf --baseline base.json ${formats.map((f) => `--output ${f}=${f}.out`).join(" ")}`,
  );
  expect(status).toBe(1);
  for (const report of [stdout, ...formats.map((format) => read(`${format}.out`))])
    expect(report).toMatch(/tosa-tf\/Tan\/op|does not take this op/);
});

test("map and explain take a graph", () => {
  const { json, run } = project({
    "a.pb": unary("Elu"),
    "half.pb": graphDef([source("x", "FLOAT16[4]"), op("y", "Elu", ["x"], { T: "FLOAT16" })]),
  });
  const [{ mapping }] = json("map a.pb -b tosa-tf").results[0].subgraphs[0].nodes;
  expect(mapping.map(({ op }) => op)).toEqual(["tosa.exp", "tosa.sub", "tosa.greater_equal", "tosa.select"]);
  expect(run("explain half.pb --node 0").stdout).toMatch(/unsupported[\s\S]*tosa-tf\/Elu\/types/);
});

test("a new pack passes its lints, and diff sees an edit of it on a graph", () => {
  const { dir, run, write } = project({ "a.pb": unary("Tan") });
  expect(run("init acme --dialect tensorflow --out old").status).toBe(0);
  fs.cpSync(path.join(dir, "old"), path.join(dir, "new"), { recursive: true });
  write({ "new/ops/more.yaml": '- ops: [Tan]\n  examples: [{ x: "FLOAT32[4]", expect: supported }]\n' });
  const lint = run("check --rules new");
  expect([lint.status, lint.stdout + lint.stderr]).toEqual([0, expect.not.stringContaining("warning:")]);
  expect(run("diff old new a.pb").stdout).toMatch(/Tan[\s\S]*a\.pb/);
});
