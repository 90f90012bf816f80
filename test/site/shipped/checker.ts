import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { writeModel } from "../../../src/model/tflite/write.js";
import { headline } from "../../../src/report/digest.js";
import { graphOf, type Step, subgraphOf } from "../../support/small-graph.js";
import { scratchFolder } from "../../support/tools.js";
import { checked, downloaded, eventually, rules, type Site, upload } from "../harness.js";
import { convertedLayer } from "../layers.js";

const CLASSIFIER = "examples/models/classifier.tflite";
const scratch = scratchFolder();

const essence = ({ backend, verdict, summary, subgraphs }) =>
  JSON.stringify([backend, verdict, summary, subgraphs[0].nodes.map(({ layer, verdict }) => [layer, verdict])]);

/** A chain of RELU with a GELU near its end. */
function chain(length: number) {
  const steps = Array.from({ length }, (_, i): Step => [i === length - 10 ? "GELU" : "RELU", [i], [i + 1]]);
  return subgraphOf(Array(length + 1).fill("FLOAT32[1,8]"), ...steps);
}

export function checkerTests(site: Site): void {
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
    expect(
      JSON.parse(String(await downloaded(page, "Download JSON")))
        .results.map(essence)
        .sort(),
    ).toEqual(results.map(essence).sort());
    for (const result of results) {
      await page.getByRole("button", { name: result.backend, exact: true }).click();
      await eventually(() => page.textContent(".headline")).toBe(headline(result));
    }
    await page.getByRole("button", { name: "neuron", exact: true }).click();
    await page.click(".node.unsupported >> text=REDUCE_MAX");
    await eventually(() => page.textContent("#node")).toContain("neuron/REDUCE_MAX/axis-rank");
  });

  test("the result can be copied as Markdown, and a changed parameter outlasts a reload", async () => {
    const page = await site.open("check/?backend=nnapi", { permissions: ["clipboard-read", "clipboard-write"] });
    await page.click("text=classifier.tflite");
    await page.selectOption("#settings [name=sdk]", "27");
    await eventually(() => page.textContent(".printed")).toContain("sdk=27");
    await page.click("text=Copy as Markdown");
    await page.waitForSelector("text=Copied.");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^## classifier.*\| nnapi:sdk=27 \|.*Evidence/s,
    );
    await page.reload();
    await page.click("text=classifier.tflite");
    expect(await page.inputValue("#settings [name=sdk]")).toBe("27");
  });

  test("Fix and download gives the command's file, also after a failed fetch, and sends nothing", async () => {
    const [model, out] = ["in", "out"].map((name) => path.join(scratch, `${name}.tflite`));
    fs.writeFileSync(model, convertedLayer("nn.TransformerEncoderLayer", "float32.tflite"));
    await rules("fix", model, "--backend", "gpu", "--out", out);
    const page = await site.open("check/?backend=gpu");
    await page.setInputFiles("#file", model);
    site.failing.add("check/litert.js");
    await page.click("text=Fix and download");
    await eventually(() => page.textContent("#fix")).toContain("could not be loaded");
    site.failing.clear();
    expect((await downloaded(page, "Fix and download")).equals(fs.readFileSync(out))).toBe(true);
    expect(await page.textContent("#fix")).toContain("Same results.");
    await page.click("text=Check the new model");
    await checked(page, "in-gpu.tflite");
    expect(await page.textContent("#overview tr:has([value=gpu]) .cell")).toBe("full");
  });

  test("a TensorFlow graph is checked on the backends of its dialect", async () => {
    const page = await site.open("check/");
    await upload(page, "dense.pb", convertedLayer("keras.layers.Dense", "float32.pb"));
    await checked(page, "dense.pb");
    expect(await page.locator("#overview th button").allTextContents()).toEqual(["tosa-tf"]);
    expect(await page.locator("#fix").count()).toBe(0);
  });

  test("a wrong file is named for what it is, and a damaged entry leaves a bundle's other models", async () => {
    const page = await site.open("check/");
    await upload(page, "big.tflite", Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"));
    await eventually(() => page.textContent("#status")).toMatch(/^big\.tflite: .*Git LFS/);
    const classifier = fs.readFileSync(CLASSIFIER);
    const bundle = zipSync({ "a.tflite": classifier.subarray(0, 200), "b.tflite": classifier });
    const files = { "both.task": bundle, "c.tflite": writeModel(graphOf(chain(12))) };
    await page.setInputFiles(
      "#file",
      Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })),
    );
    await checked(page, "both.task#b.tflite");
    expect(await page.textContent("#models .problem")).toMatch(/^both\.task#a\.tflite: /);
    await page.selectOption("#models select", "c.tflite");
    await eventually(() => page.textContent("#overview h2")).toBe("c.tflite, 12 nodes");
  });

  test("it recovers from a failed fetch, and from a file that was overwritten", async () => {
    const file = path.join(scratch, "changing.tflite");
    fs.copyFileSync(CLASSIFIER, file);
    const page = await site.open("check/?backend=nnapi");
    for (const lost of ["check/packs.json", "assets/worker"]) {
      site.failing.add(lost);
      await page.setInputFiles("#file", file);
      await eventually(() => page.textContent("#status")).toContain("could not be loaded");
      site.failing.clear();
      await page.click("text=Try again");
      await checked(page, "changing.tflite");
    }
    fs.writeFileSync(file, writeModel(graphOf(chain(12))));
    await page.selectOption("#settings [name=sdk]", "29");
    await eventually(() => page.textContent("#status")).toContain("Choose it again");
    expect(await page.textContent("#overview h2")).toBe("changing.tflite, 31 nodes");
    await page.setInputFiles("#file", file);
    await eventually(() => page.textContent("#overview")).toContain("changing.tflite, 12 nodes");
  });

  test("of 6,000 nodes in three subgraphs, only those in view are in the page, and every refused one is reached", async () => {
    const page = await site.open("check/?backend=neuron");
    await upload(page, "long.tflite", writeModel(graphOf(chain(3000), chain(2000), chain(1000))));
    await checked(page, "long.tflite");
    for (const node of [2990, 1990, 990, 2990]) {
      await page.click("text=Next refused node");
      await eventually(() => page.textContent("#node")).toContain(`Node ${node}, GELU: unsupported`);
    }
    expect(await page.isVisible(".node.unsupported")).toBe(true);
    expect(await page.locator("main *").count()).toBeLessThan(1500);
    await page.getByLabel("Subgraph").selectOption({ index: 2 });
    expect(await page.textContent("#node")).toContain("Choose a node");
    for (const node of [2990, 1990]) {
      await page.locator(".halves .chip").first().click();
      await eventually(() => page.textContent("#node")).toContain(`Node ${node},`);
    }
  });

  test("a file of 5 GiB, more than a page can hold, is checked", async () => {
    const file = path.join(scratch, "huge.tflite");
    fs.copyFileSync(CLASSIFIER, file);
    fs.truncateSync(file, 5 * 2 ** 30);
    const page = await site.open("check/");
    await page.setInputFiles("#file", file);
    await eventually(() => page.textContent("#overview")).toContain("huge.tflite, 31 nodes");
  });
}
