// One build of the shipped packs serves all of these.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import Ajv from "ajv";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import type { CompiledPack } from "../../src/engine/compiled.js";
import type { Matrix } from "../../src/language/schema/matrix.generated.js";
import { OPS } from "../../src/model/tflite/catalogue.js";
import { writeModel } from "../../src/model/tflite/write.js";
import { headline } from "../../src/report/digest.js";
import { rulePath } from "../../src/report/links.js";
import { graphOf, type Step, subgraphOf } from "../support/small-graph.js";
import { lacking, scratchFolder } from "../support/tools.js";
import { CHROMIUM, checked, eventually, rules, Site, seriousFindings, upload } from "./harness.js";

const CLASSIFIER = "examples/models/classifier.tflite";
const PHONE = { viewport: { width: 375, height: 740 } };
const scratch = scratchFolder();

const shownOps = (page: Page) => page.locator("tr[data-op]:visible > th").allTextContents();
const cell = (page: Page, op: string, backend: string) => page.locator(`tr[data-op="${op}"] a[href$="#on-${backend}"]`);
const verdicts = (page: Page) => page.locator("#overview .cell").allTextContents();

/** Every id that the engine can report for a pack, from the form that the engine runs. */
function reportableIds({ id, ops, statements, modelRules, availability, placement }: CompiledPack): string[] {
  const ofOps = Object.entries(ops).flatMap(([op, indices]) => {
    const parsed = indices.map((i) => JSON.parse(statements[i]));
    const named = parsed.some(({ kind }) => kind === "grant") ? parsed.filter(({ name }) => name) : [];
    return named.map(({ owner, name }) => `${owner ?? op}/${name}`);
  });
  const ofEngine = [
    "all/catalogue",
    placement.kind === "partition" && "model/schema-version",
    placement.staticOnly && placement.staticOnly !== "return false" && "model/static",
    availability.length > 0 && "model/availability",
  ];
  const missing = [...OPS.keys()].map((op) => `${op === "CUSTOM" ? "custom:Unheard/of" : op}/op`);
  const ofModel = modelRules.map(({ name }) => `model/${name}`);
  return [...new Set([...ofOps, ...ofEngine, ...missing, ...ofModel])].filter(Boolean).map((rest) => `${id}/${rest}`);
}

describe.skipIf(lacking(CHROMIUM))("the site of the shipped packs", () => {
  const site = new Site("/some/where/", (out) => rules("site", "--out", out, "--base", "some/where"));
  const matrix = (): Matrix => JSON.parse(site.read("data/v1/matrix.json"));

  describe("files", () => {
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
      const { spellings: _, ...index } = JSON.parse(site.read("search.json"));
      const paths = [
        ...ids.map(rulePath),
        ...Object.values(index)
          .flat()
          .map(({ path }) => path),
      ];
      expect(site.broken(paths.map((address) => ["", address]))).toEqual([]);
    });

    test("the JSON fits its schema, and the CSV has a line for each op on each target", () => {
      const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(site.read("data/v1/matrix.schema.json")));
      const { ops, backends } = matrix();
      expect(validate(matrix()) || validate.errors).toBe(true);
      const lines = site.read("data/v1/matrix.csv").trimEnd().split("\r\n");
      expect(lines).toHaveLength(1 + ops.length * backends.flatMap(({ targets }) => targets).length);
      expect(lines.find((line) => line.startsWith("ELU,Activation,nnapi,nnapi:sdk=29,"))).toContain(
        "false,unsupported",
      );
    });

    test("the matrix and all that it loads are under 150 kB gzipped, and only the checker loads the engine", async () => {
      const loaded = () =>
        [...new Set(site.requests)].map((request) => fs.readFileSync(site.fileAt(new URL(request.slice(4)).pathname)));
      const hasEngine = () => loaded().some((bytes) => bytes.includes("newer than this release's catalogue, so"));
      await site.open("");
      expect(loaded().reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)).toBeLessThan(150_000);
      for (const address of ["ops/ADD/", "backends/gpu/", "compare/", "search/"]) await site.open(address);
      expect(hasEngine()).toBe(false);
      const page = await site.open("check/");
      await page.click("text=classifier.tflite");
      await checked(page, "classifier.tflite");
      expect(hasEngine()).toBe(true);
    });
  });

  describe("matrix", () => {
    test("filters combine, and live in the address", async () => {
      const page = await site.open("");
      await page.selectOption("[name=family]", "Activation");
      await page.fill("#filters [name=q]", "elu");
      expect(await shownOps(page)).toEqual([
        "ELU",
        "GELU",
        "LEAKY_RELU",
        "PRELU",
        "RELU",
        "RELU6",
        "RELU_0_TO_1",
        "RELU_N1_TO_1",
      ]);
      for (const control of ["[value=nnapi]", "[value=neuron]", "[name=all]"]) await page.check(control);
      await page.selectOption("[data-backend=nnapi] select", "nnapi:sdk=28");
      await page.selectOption("[name=type]", "FLOAT32");
      const left = ["RELU", "RELU6", "RELU_N1_TO_1"];
      expect(await shownOps(page)).toEqual(left);
      await page.reload();
      expect(await shownOps(page)).toEqual(left);
      expect(await page.locator("th[data-backend]:visible > a").allTextContents()).toEqual(["neuron", "nnapi"]);
      await page.selectOption("[name=type]", "INT64");
      expect(await page.isVisible("#none")).toBe(true);
      await page.click("text=Reset");
      await eventually(() => shownOps(page)).toHaveLength(matrix().ops.length);
      expect(new URL(page.url()).search).toBe("");
    });

    test("a cell opens in place by keyboard, with the rules of its version, and has an address", async () => {
      const page = await site.open("?q=elu&target=nnapi:sdk=29");
      await cell(page, "GELU", "nnapi").focus();
      for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
      await eventually(() => page.textContent(".panel")).toContain("at least 30");
      await page.selectOption("[data-backend=nnapi] select", "nnapi:sdk=30");
      await page.reload();
      await eventually(() => page.textContent(".panel")).toMatch(/^ELU on nnapi:sdk=30.*FLOAT32/s);
      expect(await page.textContent(".panel")).not.toContain("at least 30");
      await page.press(".panel button", "Escape");
      expect(await page.locator(".panel").count()).toBe(0);
      expect(await cell(page, "ELU", "nnapi").evaluate((link) => link === document.activeElement)).toBe(true);
    });

    test("the headers stay in view", async () => {
      const page = await site.open("", PHONE);
      await cell(page, "RESHAPE", "xtensa").scrollIntoViewIfNeeded();
      const frame = await page.locator(".frame").boundingBox();
      expect((await page.locator("[data-backend=xtensa]").boundingBox()).y - frame.y).toBeCloseTo(1, 0);
      expect((await page.locator("[data-op=RESHAPE] > th").boundingBox()).x - frame.x).toBeCloseTo(1, 0);
    });

    test("without JavaScript, a cell has words and leads to its rules", async () => {
      const page = await site.open("", { javaScriptEnabled: false });
      expect(await page.isVisible("#filters")).toBe(false);
      expect(await cell(page, "GELU", "neuron").textContent()).toBe("No");
      await cell(page, "SOFTMAX", "neuron").click();
      expect(await page.innerText(":target")).toContain("The output is float32.");
    });
  });

  test("a report's link shows its rule with the expression, even one for another version", async () => {
    const page = await site.open(rulePath("neuron/SOFTMAX/rank"));
    expect(await page.innerText(":target")).toContain("input.rank <= 4");
    const { rules, ops } = matrix().backends.find(({ id }) => id === "nnapi");
    await page.goto(site.origin + site.base + rulePath(rules[ops.ELU.cells[0].rules[0]].id));
    expect(await page.innerText(":target")).toContain("target.sdk");
    expect(await page.innerText("#on-nnapi header")).toContain("since sdk=30");
  });

  test("a backend's page has its IDs by version and what changed, and leads to the comparison", async () => {
    const page = await site.open("backends/neuron/");
    expect(await page.locator("#extensions tr", { hasText: "graph" }).innerText()).toMatch(/0x0100\s+0x0200$/);
    expect(await page.textContent("#changes")).toContain("from 0x0100 to 0x0200");
    await page.goto(`${site.origin}${site.base}compare/?a=nnapi:sdk=29&b=nnapi:sdk=30`);
    await eventually(() =>
      page.locator("section", { hasText: "Only on nnapi:sdk=30" }).locator("tbody th").allTextContents(),
    ).toContain("ELU");
  });

  test("search finds ops from errors, rules, backends and the manual", async () => {
    const page = await site.open("backends/");
    await page.keyboard.press("/");
    await page.keyboard.insertText("ERROR: Didn't find op for builtin opcode 'GELU' version '2'");
    await page.keyboard.press("Enter");
    await page.waitForURL(/search/);
    const found = () => page.locator("#results a").allTextContents();
    await eventually(found).toEqual(["GELU"]);
    for (const [query, name] of [
      ["Needs: The output is float32. [neuron/SOFTMAX/float-output]", "neuron/SOFTMAX/float-output"],
      ["mediatek", "MediaTek Neuron (neuron)"],
      ["yaml traps", "YAML traps"],
    ]) {
      await page.fill("main input", query);
      await eventually(found).toContain(name);
    }
  });

  describe("checker", () => {
    test("a dropped model gets the command's verdicts and sentences on every backend", async () => {
      const { results } = JSON.parse(await rules("check", CLASSIFIER, "--format", "json"));
      const page = await site.open("check/");
      const dataTransfer = await page.evaluateHandle(
        (bytes) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([Uint8Array.from(bytes)], "mine.tflite"));
          return transfer;
        },
        [...fs.readFileSync(CLASSIFIER)],
      );
      await page.dispatchEvent("#drop", "drop", { dataTransfer });
      await checked(page, "mine.tflite");
      expect(await verdicts(page)).toEqual(results.map(({ verdict }) => verdict));
      for (const result of results) {
        await page.getByRole("button", { name: result.backend, exact: true }).click();
        await eventually(() => page.textContent(".headline")).toBe(headline(result));
      }
      await page.getByRole("button", { name: "neuron" }).click();
      await page.click(".node.unsupported >> text=REDUCE_MAX");
      await eventually(() => page.textContent("#node")).toContain("neuron/REDUCE_MAX/axis-rank");
    });

    test("a wrong file is named for what it is, and a bundle's models can be chosen", async () => {
      const page = await site.open("check/");
      await upload(
        page,
        "big.tflite",
        Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"),
      );
      await eventually(() => page.textContent("#status")).toMatch(/^big\.tflite: .*Git LFS/);
      const models = {
        "a.tflite": fs.readFileSync(CLASSIFIER),
        "b.tflite": writeModel(graphOf(subgraphOf(["FLOAT32[1]", "FLOAT32[1]"], ["ABS", [0], [1]]))),
      };
      await upload(page, "both.task", zipSync(models));
      await page.getByLabel("Model in the bundle").selectOption("b.tflite");
      await eventually(() => page.textContent("#overview h2")).toBe("both.task, 1 node");
    });

    test("of 5,000 nodes, only those in view are in the page", async () => {
      const steps = Array.from({ length: 5000 }, (_, i): Step => [i === 4990 ? "GELU" : "RELU", [i], [i + 1]]);
      const page = await site.open("check/");
      await upload(page, "long.tflite", writeModel(graphOf(subgraphOf(Array(5001).fill("FLOAT32[1,8]"), ...steps))));
      await checked(page, "long.tflite");
      await page.click("text=Next refused node");
      await eventually(() => page.textContent("#node")).toContain("Node 4990, GELU: unsupported");
      expect(await page.isVisible(".node.unsupported")).toBe(true);
      expect(await page.locator("main *").count()).toBeLessThan(1500);
    });

    test("a file of 5 GiB, more than a page can hold, is checked", async () => {
      const file = path.join(scratch, "huge.tflite");
      fs.copyFileSync(CLASSIFIER, file);
      fs.truncateSync(file, 5 * 2 ** 30);
      const page = await site.open("check/");
      await page.setInputFiles("#file", file);
      await eventually(() => page.textContent("#overview")).toContain("huge.tflite, 31 nodes");
    });
  });

  const VIEWS: [address: string, ready: string][] = [
    ["?q=softmax,densify#neuron/SOFTMAX", ".panel .rule"],
    ["ops/DEPTH_TO_SPACE/#neuron/DEPTH_TO_SPACE/op", ".mapping"],
    ["backends/", ".bar"],
    ["backends/nnapi/", "#availability"],
    ["compare/?a=nnapi:sdk=27&b=nnapi:sdk=28&type=UINT8", ".sides"],
    ["search/?q=neuron+softmax", "#results a"],
    ["manual/site/", "article img"],
    ["check/", ".node"],
  ];
  test.each(VIEWS)("%s has no serious axe finding, light or dark, and fits a phone", async (address, ready) => {
    const page = await site.open(address);
    if (address === "check/") await page.click("text=classifier.tflite");
    await page.waitForSelector(ready);
    expect(await seriousFindings(page)).toEqual([]);
    await page.click("#theme");
    await page.setViewportSize(PHONE.viewport);
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe("dark");
    expect(await seriousFindings(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.viewport.width);
  });
});
