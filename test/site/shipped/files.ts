import fs from "node:fs";
import { gzipSync } from "node:zlib";
import Ajv from "ajv";
import { expect, test } from "vitest";
import type { CompiledPack } from "../../../src/engine/compiled.js";
import { OPS } from "../../../src/model/tflite/catalogue.js";
import { rulePath } from "../../../src/report/links.js";
import { checked, type Site } from "../harness.js";

/** Every id that the engine can report for a pack, from the form that the engine runs. */
function reportableIds({
  id,
  ops,
  statements,
  modelRules,
  availability,
  placement,
  loader,
  dialect,
}: CompiledPack): string[] {
  const ofOps = Object.entries(ops).flatMap(([op, indices]) => {
    const parsed = indices.map((i) => JSON.parse(statements[i]));
    const named = parsed.some(({ kind }) => kind === "grant") ? parsed.filter(({ name }) => name) : [];
    return named.map(({ owner, name }) => `${owner ?? op}/${name}`);
  });
  const ofEngine = [
    "all/catalogue",
    placement.kind === "partition" && "model/schema-version",
    placement.staticOnly && placement.staticOnly !== "return false" && "model/static",
    loader && "model/op-code",
    loader && "model/complete",
    availability.length > 0 && "model/availability",
  ];
  const missing = [...(dialect === "tflite" ? OPS.keys() : ["Conv2D"])].map(
    (op) => `${op === "CUSTOM" ? "custom:Unheard/of" : op}/op`,
  );
  const ofModel = modelRules.map(({ name }) => `model/${name}`);
  return [...new Set([...ofOps, ...ofEngine, ...missing, ...ofModel])].filter(Boolean).map((rest) => `${id}/${rest}`);
}

export function fileTests(site: Site): void {
  test("no link is broken", () => {
    expect(site.pages.length).toBeGreaterThan(OPS.size);
    expect(
      site.broken([
        ["", "ops/ADD/#nowhere"],
        ["", "ops/NOTHING/"],
      ]),
    ).toHaveLength(2);
    expect(site.brokenLinks).toEqual([]);
  });

  test("every link that a report or the search can give leads to one element", () => {
    const ids = JSON.parse(site.read("check/packs.json")).flatMap(reportableIds);
    expect(ids).toEqual(expect.arrayContaining(["gpu/model/availability", "neuron/model/static", "gpu/all/rank"]));
    const paths = [...ids.map(rulePath), ...JSON.parse(site.read("search.json")).entries.map(({ path }) => path)];
    expect(site.broken(paths.map((address) => ["", address]))).toEqual([]);
  });

  test("the JSON fits its schema, and the CSV has a line for each op on each target", () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(site.read("data/v1/matrix.schema.json")));
    const matrix = JSON.parse(site.read("data/v1/matrix.json"));
    const { ops, backends } = matrix;
    expect(validate(matrix) || validate.errors).toBe(true);
    const lines = site.read("data/v1/matrix.csv").trimEnd().split("\r\n");
    expect(lines).toHaveLength(1 + ops.length * backends.flatMap(({ targets }) => targets).length);
    expect(lines.find((line) => line.startsWith("ELU,Activation,nnapi,nnapi:sdk=29,"))).toContain("false,unsupported");
  });

  test("the matrix and all that it loads are under 80 kB gzipped, and only the checker loads the engine", async () => {
    const loaded = () =>
      [...new Set(site.requests)].map((request) => fs.readFileSync(site.fileAt(new URL(request.slice(4)).pathname)));
    const hasEngine = () => loaded().some((bytes) => bytes.includes("newer than this release's catalogue, so"));
    await site.open("");
    expect(loaded().reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)).toBeLessThan(80_000);
    for (const address of ["ops/ADD/", "backends/gpu/", "compare/", "search/"]) await site.open(address);
    expect(hasEngine()).toBe(false);
    const page = await site.open("check/");
    await page.click("text=classifier.tflite");
    await checked(page, "classifier.tflite");
    expect(hasEngine()).toBe(true);
  });

  test("recipes.json fits its schema, and has the answers of real op versions and weights", () => {
    const recipes = JSON.parse(site.read("data/v1/recipes.json"));
    const validate = new Ajv().compile(JSON.parse(site.read("data/v1/recipes.schema.json")));
    expect(validate(recipes) || validate.errors).toBe(true);
    const expected = [
      "RELU float32 gpu yes",
      "SUM int8 neuron no",
      "GATHER int8 gpu no",
      "FULLY_CONNECTED int8 ethos-u yes",
      "FULLY_CONNECTED dynamic tflm no",
      "Relu float32 tosa-tf yes",
    ];
    const cells = new Set(
      recipes.cells.map(({ op, recipe, backend, status }) => [op, recipe, backend, status].join(" ")),
    );
    expect(expected.filter((cell) => !cells.has(cell))).toEqual([]);
  });
}
