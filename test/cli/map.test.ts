import { spawnSync } from "node:child_process";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import schema from "../../rules/schema/report.schema.json";

const MODEL = "test/fixtures/custom-ops/precompile_mixed_split.tflite";
const map = (...args: string[]) => spawnSync(process.execPath, ["bin/rules.cjs", "map", ...args], { encoding: "utf8" });

test("JSON gives a mapping to each supported node, and a refusal is no failure", () => {
  const { stdout, status } = map(MODEL, "--backend", "neuron:runtime=7", "--format", "json");
  const { nodes } = JSON.parse(stdout).results[0].subgraphs[0];
  expect(nodes.map(({ mapping }) => mapping?.[0].op)).toEqual(["ADD", undefined, "EXTENSION", "SOFTMAX"]);
  expect(new Ajv({ allowUnionTypes: true, keywords: ["tsType"] }).validate(schema, JSON.parse(stdout))).toBe(true);
  expect(status).toBe(0);
});

test("text names the operands of the chosen node", () => {
  expect(map(MODEL, "--backend", "neuron", "--node", "3").stdout).toBe(`${MODEL} on neuron:runtime=8

node 3 SOFTMAX
  SOFTMAX (25)
    in   input   tensor 4  TENSOR_FLOAT32[1,10]
    in   beta    1         FLOAT32
    out  output  tensor 5  TENSOR_FLOAT32[1,10]

`);
});

test("an unreadable model does not stop the rest", () => {
  const { stdout, status } = map("package.json", MODEL, "--backend", "neuron", "--format", "json");
  expect(JSON.parse(stdout)).toMatchObject({ errors: [{ model: "package.json" }], results: [{ model: MODEL }] });
  expect(status).toBe(2);
});

test.each([
  [[MODEL], "Name a model and a backend"],
  [[MODEL, "--backend", "neuron", "--node", "x"], "--node takes a node's index"],
  [[MODEL, "--backend", "gpu"], "The pack gpu has no mappings"],
])("%j is a wrong call", (args, message) => {
  expect(map(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
