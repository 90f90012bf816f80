import { expect, test } from "vitest";
import { seeded } from "../../../src/conformance/probes/draw.js";
import { network } from "../../../src/conformance/probes/recipes/network.js";
import { express, freshSpec, mutated, RECIPES } from "../../../src/conformance/probes/spec.js";
import { converterVersion } from "../../../src/model/inspect/versions.js";
import { bytesSource } from "../../../src/model/source.js";
import { OPS } from "../../../src/model/tflite/catalogue.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { probes } from "../../support/probes.js";

const palette = { hints: { ints: [0, 1, 7, 64], reals: [1 / 256, 256] }, risky: true, untidy: true };

test("there is a recipe for every op of the fixture probes, and for no op that does not exist", () => {
  const ops = new Set([...probes()].map(({ name }) => name.split("/")[1]));
  expect([...ops].filter((op) => !RECIPES.has(op))).toEqual(["GRAPH"]);
  expect([...RECIPES.keys()].filter((op) => !OPS.has(op) && !op.startsWith("custom:"))).toEqual([]);
});

test.each([...RECIPES, ["GRAPH", network] as const])("%s survives a file, however it is mutated", (op, recipe) => {
  const random = seeded(op);
  let specimen = express(freshSpec(op, recipe, random, palette));
  for (let step = 0; step < 25; step++) {
    specimen =
      (specimen && express(mutated(specimen, random, palette))) ?? express(freshSpec(op, recipe, random, palette));
    if (!specimen) continue;
    const bytes = writeModel(specimen.graph);
    expect(Buffer.compare(bytes, writeModel(express(specimen.spec).graph))).toBe(0);
    const essentials = ({ subgraphs }) =>
      subgraphs.map(({ nodes, tensors }) => [
        nodes.map(({ op, version, inputs, outputs, options }) => [op, version, inputs, outputs, Object.keys(options)]),
        tensors.map(({ type, shape, data }) => [type, shape, data?.size]),
      ]);
    expect(essentials(readGraph(bytesSource(bytes)))).toEqual(essentials(specimen.graph));
  }
  expect(specimen).toBeDefined();
});

test.each([
  ["CONV_2D", ["FLOAT32", "FLOAT32"], {}, 1],
  ["CONV_2D", ["INT8", "INT8"], {}, 3],
  ["FULLY_CONNECTED", ["FLOAT32", "INT8", "FLOAT32"], { asymmetric_quantize_inputs: true }, 9],
  ["FULLY_CONNECTED", ["FLOAT32", "FLOAT32"], { weights_format: "DEFAULT" }, 6],
  ["RESIZE_BILINEAR", ["INT8", "INT32"], { half_pixel_centers: true }, 3],
  ["SPLIT", ["INT32", "INT8"], {}, 2],
  ["BROADCAST_TO", ["FLOAT32", "INT32"], {}, 2],
])("the converter writes %s of %j with %j as version %i", (op, types, options, version) => {
  const inputs = types.map((type) => ({ type, shape: [1, 2, 2, 2] }));
  expect(converterVersion({ op, inputs, outputs: inputs.slice(0, 1), options })).toBe(version);
});
