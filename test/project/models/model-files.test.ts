import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { writeModel } from "../../../src/model/tflite/write.js";

const folder = mkdtempSync(join(tmpdir(), "oprules-"));
afterAll(() => rmSync(folder, { recursive: true }));
const mobilenet = readFileSync("examples/models/mobilenet_v2_fp32.tflite");

function check(path: string) {
  const args = ["bin/rules.cjs", "check", path, "--backend", "neuron", "--format", "json"];
  return JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout);
}

function saved(name: string, bytes: Uint8Array | string): string {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

test("the example classifier is refused where its README says", () => {
  const [{ nodes, partitions }] = check("examples/models/classifier.tflite").results[0].subgraphs;
  const refused = nodes.filter(({ verdict }) => verdict !== "supported").map(({ op }) => op);
  expect(refused).toEqual(["REDUCE_MAX", "GELU", "GELU", "SOFTMAX"]);
  expect(partitions).toHaveLength(4);
});

test("a bad model in a bundle does not hide the good one", () => {
  const path = saved("a.task", zipSync({ "bad.tflite": mobilenet.subarray(0, 100), "good.tflite": mobilenet }));
  expect(check(path)).toMatchObject({
    errors: [{ model: `${path}#bad.tflite`, message: expect.stringContaining("truncated") }],
    results: [{ model: `${path}#good.tflite`, verdict: "full" }],
  });
});

test("a SavedModel's folder is named", () => {
  mkdirSync(join(folder, "export"));
  saved("export/saved_model.pb", readFileSync("test/fixtures/tensorflow/keras/saved_model.pb"));
  expect(check(join(folder, "export")).errors[0].message).toMatch(/SavedModel, and neuron judges TFLite/);
});

test("a delegate gets nothing of a file that TFLite would not load", () => {
  const old = writeModel({ ...readGraph(bytesSource(mobilenet)), oddSchemaVersion: 2 });
  expect(check(saved("old.tflite", old)).results).toMatchObject([
    { verdict: "none", violations: [{ rule: "neuron/model/schema-version" }] },
  ]);
});
