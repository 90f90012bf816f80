import { expect, test } from "vitest";
import { map, readModel } from "../src/index.js";
import { chainModel } from "./support/project.js";

const model = { name: "upload", data: chainModel(["RELU", "ROUND"]) };

test("map gives each supported node its operations", async () => {
  const { results, errors } = await map([model, { name: "junk", data: new Uint8Array(9) }], { backends: ["neuron"] });
  expect(results[0].subgraphs[0].nodes.map(({ mapping }) => mapping?.map(({ op }) => op))).toEqual([
    ["RELU"],
    undefined,
  ]);
  expect(errors).toMatchObject([{ model: "junk" }]);
});

test("map needs a backend", async () => {
  await expect(map(model, { backends: [] })).rejects.toMatchObject({ name: "UsageError" });
});

test("readModel gives the graph", () => {
  expect(readModel(model.data).subgraphs[0].nodes.map(({ op }) => op)).toEqual(["RELU", "ROUND"]);
  expect(() => readModel(new Uint8Array(9))).toThrow(expect.objectContaining({ name: "ModelError" }));
});
