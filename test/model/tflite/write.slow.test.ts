/** Compares copies with their originals through LiteRT's own schema classes. `MORE_MODELS` may name a folder of more. */
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { REFERENCE, shippedCommand } from "../../../src/conformance/oracles/shipped.js";
import { bytesSource } from "../../../src/model/source.js";
import { readEditableGraph, writeModel } from "../../../src/model/tflite/write.js";
import { cacheFolder } from "../../../src/project/packs/cache.js";
import { probes } from "../../support/probes.js";
import { lacking, runTool, scratchFolder } from "../../support/tools.js";

const folder = scratchFolder();
const [python] = shippedCommand(REFERENCE, cacheFolder()) ?? [];
const SCRIPT = path.resolve("scripts/compare-models.py");

test.skipIf(lacking(python))("LiteRT sees no difference between a model and its copy", async () => {
  const folders = ["examples", "test/fixtures", process.env.MORE_MODELS ?? []].flat();
  const files = folders.flatMap((cwd) => globSync("**/*.tflite", { cwd, absolute: true }));
  const models = [...files.map((file) => fs.readFileSync(file)), ...Array.from(probes(), ({ bytes }) => bytes)];
  const names = models.flatMap((bytes, i) => {
    fs.writeFileSync(path.join(folder, `${i}`), bytes);
    fs.writeFileSync(path.join(folder, `${i}.copy`), writeModel(readEditableGraph(bytesSource(bytes))));
    return [`${i}`, `${i}.copy`];
  });
  expect(await runTool(python, [SCRIPT, ...names], folder)).toBe(`${models.length} pairs, 0 differences\n`);
  await expect(runTool(python, [SCRIPT, "0", "1"], folder)).rejects.toThrow("0: model.");
});
