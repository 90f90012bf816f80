import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { BaselineFile } from "../../src/project/baseline-file.js";
import { chainModel, projects } from "../support/project.js";

const project = projects();
const MODEL = chainModel(["RELU"]);

function folder(files: Record<string, Uint8Array>) {
  const { dir, read, write } = project(files);
  const at = (name: string) => path.join(dir, name);
  const updating = async (model: string) => {
    const baseline = new BaselineFile(at("known.json"), true);
    for (const result of (await check(at(model), { backends: ["neuron"] })).results) baseline.visit(result);
    return baseline;
  };
  const update = async (model: string) => (await updating(model)).save();
  const models = () => JSON.parse(read("known.json")).entries.map(({ model }) => model);
  return { dir, at, write, updating, update, models };
}

test("two updates at once keep both their entries, and leave no lock", async () => {
  const { dir, updating, models } = folder({ "a.tflite": MODEL, "b.tflite": MODEL });
  const both = [await updating("a.tflite"), await updating("b.tflite")];
  await Promise.all(both.map((each) => each.save()));
  expect(models()).toEqual(["a.tflite", "b.tflite"]);
  expect(fs.readdirSync(dir)).toEqual(["a.tflite", "b.tflite", "known.json"]);
});

test("a bundle of any name has entries for as long as it has the models", async () => {
  const { write, update, models } = folder({ "a#1.bin": zipSync({ "x.tflite": MODEL, "y.tflite": MODEL }), b: MODEL });
  await update("a#1.bin");
  await update("b");
  expect(models()).toEqual(["a#1.bin#x.tflite", "a#1.bin#y.tflite", "b"]);
  write({ "a#1.bin": zipSync({ "x.tflite": MODEL }) });
  await update("a#1.bin");
  expect(models()).toEqual(["a#1.bin#x.tflite", "b"]);
});

test("a model behind a broken link keeps its entry, and is still to be checked", async () => {
  const { at, update, models } = folder({ "store/a.tflite": MODEL, "b.tflite": MODEL });
  fs.symlinkSync("store", at("m"));
  await update("m");
  fs.rmSync(at("store"), { recursive: true });
  await update("b.tflite");
  expect(models()).toEqual(["b.tflite", "m/a.tflite"]);
  expect(new BaselineFile(at("known.json"), false).models).toContain(at("m/a.tflite"));
});
