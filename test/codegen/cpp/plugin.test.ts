/** What can be tested of a plugin without LiteRT's headers. `examples/plugin/compare.py` tests the rest. */
import { expect, test } from "vitest";
import { hiddenFromPlugin } from "../../../src/codegen/cpp/exposure.js";
import { GETTERS } from "../../../src/codegen/cpp/litert-getters.js";
import { generate } from "../../../src/codegen/generate.js";
import { pluginFiles } from "../../../src/codegen/starter.js";
import { OPS } from "../../../src/model/tflite/catalogue.js";
import { loadTexts, mistakesIn } from "../../support/mapping.js";
import { projects } from "../../support/project.js";

const project = projects();
const backend = "format: 1\nid: acme\nplugin: { manufacturer: Acme }\ndefine: { old: node.version < 3 }";
const rule = (op: string, check: string) =>
  `- { ops: [${op}], require: { a: { check: "${check}", says: It holds. } } }`;
const hiddenIn = (ops: string) =>
  hiddenFromPlugin(loadTexts({ backend, "ops/a": ops }).pack).map(({ message }) => message);

test("each getter reads a field of the schema", () => {
  for (const [op, getters] of GETTERS)
    expect(OPS.get(op).options.map(({ name }) => name)).toEqual(expect.arrayContaining([...getters.keys()]));
});

test.each([
  ["- { ops: [ADD], maxVersion: 2 }", "an op's version"],
  [rule("ADD", "old"), "an op's version"],
  [rule("ADD", "options.pot_scale_int16"), "pot_scale_int16 of ADD"],
  [rule("ADD", "size(input.producer.options.new_shape) > 0"), "the option new_shape"],
  [rule("ADD", "size(model.subgraphs) == 1"), "whole model"],
  ["- { ops: [RESHAPE], map: { op: X, inputs: [TENSOR_INT32: options.new_shape] } }", "new_shape of RESHAPE"],
])("%s is hidden from a plugin", (ops, what) => {
  expect(hiddenIn(ops)).toEqual([expect.stringContaining(what)]);
});

test("options with getters and a node's neighbours are not", () => {
  expect(hiddenIn(rule("CONV_2D", "options.stride_w == input.producer.options.stride_h && !output.isOutput"))).toEqual(
    [],
  );
});

test("the command refuses a plugin that reads what is hidden, and other packs get an #error", () => {
  const ops = "- { ops: [ADD], maxVersion: 2 }";
  const { run } = project({ "acme/backend.yaml": backend, "acme/ops/a.yaml": ops });
  expect(run("codegen --rules acme -b acme --lang cpp --out out")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/ops\/a.yaml:1:\d+: error: LiteRT does not tell.*Nothing was written/s),
  });
  expect(generate(loadTexts({ "ops/a": ops }).pack, "cpp").get("acme_plugin.h")).toContain(
    '#error "LiteRT does not tell',
  );
});

test("the SoC is a parameter that lists its values", () => {
  const text = (soc: string) =>
    `format: 1\nid: a\nplugin: { manufacturer: A, soc: ${soc} }\nparameters: { chip: { type: string, default: x } }`;
  expect(mistakesIn({ backend: text("ship") })).toEqual([expect.stringContaining("Did you mean chip?")]);
  expect(mistakesIn({ backend: text("chip") })).toEqual([expect.stringContaining("must list its values")]);
});

test("a new plugin has its own names, and finds the package", () => {
  const texts = pluginFiles("big-npu", "vendor")
    .map(({ text }) => text)
    .join("\n");
  expect(texts).not.toMatch(/acme/i);
  const expected = [
    '"big_npu_plugin.h"',
    "oprules::big_npu {",
    "_BigNpu.so",
    "node ../bin/rules.cjs",
    "=../../rules/schema/ops.",
  ];
  for (const part of expected) expect(texts).toContain(part);
});
