import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { casesOf } from "../../src/analysis/matrix/answers/cases.js";
import { conversionsOf } from "../../src/site-build/layers.js";

const { layers } = conversionsOf("tflite");

test("every listed layer has been converted", () => {
  const listed = ["torch", "keras"].flatMap((name) =>
    Object.values(parse(fs.readFileSync(`rules/layers/${name}.yaml`, "utf8"))).flat(),
  );
  expect(layers).toHaveLength(listed.length);
});

test("the cases have the converters' op versions and per-channel weights", () => {
  const { cases } = casesOf(layers, "int8").get("CONV_2D");
  // ai-edge-quantizer leaves a node's version as it was in float.
  expect(new Set(cases.map(({ version }) => version))).toEqual(new Set([1, 3]));
  expect(cases.filter(({ inputs: [, filter] }) => filter.quantization.scales.length !== filter.shape[0])).toEqual([]);
  const filters = casesOf(layers, "int4")
    .get("FULLY_CONNECTED")
    .cases.map((each) => each.inputs[1].type);
  expect(new Set(filters)).toEqual(new Set(["INT4"]));
});
