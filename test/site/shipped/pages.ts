import puppeteer from "puppeteer-core";
import { expect, test } from "vitest";
import { rulePath } from "../../../src/report/links.js";
import { lacking } from "../../support/tools.js";
import { eventually, FIREFOX, PHONE, type Site, seriousFindings } from "../harness.js";

const SEARCHES = [
  ["torch.nn.GELU", "GELU"],
  ["nn.Linear", "FULLY_CONNECTED"],
  ["tf.nn.relu", "RELU"],
  ["LayerNorm", "nn.LayerNorm"],
  ["SiLU", "LOGISTIC"],
  ["partition", expect.stringMatching(/^Glossary/)],
  ["--fail-on", expect.stringMatching(/^(Checking|Guarding) models/)],
  ["Needs: The output is float32. [neuron/SOFTMAX/float-output]", "neuron/SOFTMAX/float-output"],
  ["mediatek", "MediaTek Neuron (neuron)"],
];

const ERRORS = [
  ["Didn't find op for builtin opcode 'FULLY_CONNECTED' version '12'", "cpu/all/version"],
  [
    "Attempting to use a delegate that only supports static-sized tensors with a graph that has dynamic",
    "gpu/model/static",
  ],
  ["STRIDED_SLICE: StridedSlice does not support shrink_axis_mask parameter.", "gpu/STRIDED_SLICE/masks"],
  ["Hybrid models are not supported on TFLite Micro.\nNode CONV_2D (number 2) failed to prepare", "tflm/CONV_2D/types"],
  ["GATHER_ND: Operation is not supported.", "ml-drift/GATHER_ND/op"],
];

export function pageTests(site: Site): void {
  const at = (address: string) => site.origin + site.base + address;

  test("a report's link shows its rule with the expression", async () => {
    const page = await site.open(rulePath("neuron/SOFTMAX/rank"));
    await eventually(() => page.innerText(":target")).toContain("input.rank <= 4");
  });

  test("an op's page names targets in words, and has the extension IDs beside the mapping", async () => {
    const page = await site.open("ops/BATCH_MATMUL/");
    expect(await page.innerText("#on-nnapi header")).toContain("supported from feature level 6");
    expect(await page.innerText("#on-gpu")).toContain("checks nothing");
    expect(await page.innerText("#on-ml-drift .caveat")).toMatch(/^Caveat\. \w/);
    await page.goto(at("ops/custom-cros-mtk-pre-compile/"));
    expect(await page.innerText("#on-neuron")).toMatch(/0x0100.*0x0200/s);
  });

  test("a backend's page says what changed", async () => {
    expect(site.read("backends/neuron/index.html")).toContain("from 0x0100 to 0x0200");
    expect(site.read("backends/xnnpack/index.html")).toMatch(/From TensorFlow [\d.]+ to LiteRT /);
  });

  test("the comparison has the targets that its address names", async () => {
    const page = await site.open("compare/?a=xnnpack&b=gpu");
    await eventually(() => page.locator(".pair h2").allTextContents()).toEqual([
      expect.stringContaining("XNNPACK"),
      expect.stringContaining("GPU delegate"),
    ]);
    await page.goto(at("backends/mediatek/"));
    await page.click(".chip:text-is('neuron')");
    await eventually(() => page.innerText("#comparison")).toMatch(
      /closed compiler has the last word.*Only on mediatek/s,
    );
    await page.goto(at("compare/?a=nnapi:sdk=29&b=nnapi:sdk=30"));
    await eventually(() =>
      page.locator("section", { hasText: "Only on nnapi:sdk=30" }).locator("tbody th").allTextContents(),
    ).toContain("ELU");
  });

  test("search finds ops, layers, rules, backends and the manual's text, and the rules behind errors", async () => {
    const page = await site.open("backends/");
    await page.keyboard.press("/");
    await page.keyboard.insertText("softmax");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#results a");
    const found = async (query: string, within: string) => {
      await page.fill("main input", query);
      return page.locator(`${within} a`).allTextContents();
    };
    for (const [query, name] of SEARCHES) expect.soft(await found(query, "#results"), query).toContainEqual(name);
    for (const [error, rule] of ERRORS)
      expect.soft(await found(error, "#results > :first-child"), error).toContain(rule);
  });

  const VIEWS: [address: string, ready: string][] = [
    ["?q=softmax,densify#neuron/SOFTMAX", ".panel .line"],
    ["ops/custom-cros-mtk-pre-compile/", ".mapping"],
    ["layers/nn.LayerNorm/", ".answer"],
    ["backends/", ".bar"],
    ["backends/nnapi/", "#availability"],
    ["compare/?a=nnapi:sdk=27&b=nnapi:sdk=28&recipe=int8", ".sides"],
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

  // Playwright drives only its own build of Firefox.
  test.skipIf(lacking(FIREFOX))("the main pages work in Firefox", async () => {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: FIREFOX ?? "firefox",
      timeout: 120_000,
    });
    try {
      const [page] = await browser.pages();
      page.setDefaultTimeout(120_000);
      const shows = (part: string, text: RegExp) =>
        eventually(() => page.$eval(part, ({ textContent }) => textContent)).toMatch(text);
      for (const [address, part, text] of [
        ["?recipe=int8#neuron/SUM", ".panel", /SUM in int8.*No/s],
        ["ops/SUM/?recipe=int8", "#on-neuron [data-recipes~=int8]", /^\s*No\s*Limit/],
        ["compare/?a=xnnpack&b=gpu", "#comparison", /Only on gpu/],
        ["search/?q=nn.Linear", "#results", /FULLY_CONNECTED/],
      ] as const) {
        await page.goto(at(address));
        await shows(part, text);
      }
      await page.goto(at("check/?backend=neuron"));
      await page.click("[data-example='classifier.tflite']");
      await shows("#status", /Checked classifier/);
      await page.click("#fix .primary");
      await shows("#fix", /before.*after/s);
    } finally {
      await browser.close();
    }
  });
}
