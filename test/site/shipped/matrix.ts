import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, PHONE, type Site } from "../harness.js";

const shownRows = (page: Page) => page.locator("tr[data-op]:not([hidden]) > th").allTextContents();
const shownBackends = (page: Page) =>
  page.locator("th[data-backend]:not([hidden])").evaluateAll((heads) => heads.map(({ dataset }) => dataset.backend));
const cell = (page: Page, row: string, backend: string) =>
  page.locator(`tr[data-op="${row}"] a[href*="#on-${backend}"]`).first();

export function matrixTests(site: Site): void {
  test("filters combine, and outlast a reload and Back", async () => {
    const page = await site.open("");
    await page.fill("#filters [name=q]", "elu");
    await page.check("[name=recipe][value=float16]");
    await page.click("#filters > [popovertarget]");
    await page.selectOption("[name=family]", "Activation");
    for (const control of ["[value=nnapi]", "[value=neuron]", "[name=all]"]) await page.check(control);
    await eventually(() => shownRows(page)).toContain("PRELU");
    await page.selectOption("select[data-backend=nnapi]", "nnapi:sdk=28");
    await eventually(() => shownRows(page)).not.toContain("PRELU");
    const left = await shownRows(page);
    expect(left).toContain("RELU");
    await page.reload();
    await eventually(() => shownRows(page)).toEqual(left);
    await page.click("[data-op=RELU] > th a");
    await page.waitForURL(/ops\/RELU\/\?recipe=float16/);
    await page.goBack();
    await eventually(() => shownRows(page)).toEqual(left);
    expect(await shownBackends(page)).toEqual(["nnapi", "neuron"]);
    await page.click("#filters > [popovertarget]");
    await page.click("text=Reset");
    await eventually(() => shownRows(page)).toContain("CONV_2D");
    expect(new URL(page.url()).search).toBe("");
  });

  test("an address with a data type picks its recipe, or says that there is none", async () => {
    const page = await site.open("?type=INT8&backend=neuron");
    await eventually(() => cell(page, "SUM", "neuron").textContent()).toBe("No");
    await page.goto(page.url().replace("INT8", "BOOL"));
    await eventually(() => page.textContent("main")).toContain("asks for bool, which is none of these recipes");
  });

  test("a kind of device can be hidden", async () => {
    const page = await site.open("?q=sigmoid");
    await page.click("[aria-label='Hide Microcontroller']");
    await eventually(() => shownBackends(page)).not.toContain("tflm");
    expect([await shownBackends(page), await shownRows(page)]).toEqual([expect.arrayContaining(["gpu"]), ["LOGISTIC"]]);
  });

  test("the keyboard reaches the first row in two keys, and opens a cell, which has an address", async () => {
    const page = await site.open("?q=elu&backend=nnapi&target=nnapi:sdk=29");
    await eventually(() => shownBackends(page)).toEqual(["nnapi"]);
    for (const key of ["Tab", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await page.reload();
    await eventually(() => page.textContent(".panel")).toMatch(/^ELU in float32 on nnapi:sdk=29.*No.*at least 30/s);
    await page.press(".panel button", "Escape");
    expect(await page.isVisible(".panel")).toBe(false);
    expect(await cell(page, "ELU", "nnapi").evaluate((link) => link === document.activeElement)).toBe(true);
  });

  test.each([PHONE.viewport, { width: 1280, height: 800 }])(
    "at %o, rows, headings and the last row's panel are in view",
    async (viewport) => {
      const page = await site.open("", { viewport });
      const isInView = async (selector: string) => {
        const { x, y, width, height } = await page.locator(selector).last().boundingBox();
        return x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
      };
      expect(await isInView("[data-op=DEPTHWISE_CONV_2D] > th")).toBe(true);
      await page.locator("[data-op] .cell").last().click();
      await page.waitForSelector(".panel .line");
      for (const part of ["th[data-backend]", "[data-op] > th", "[data-op] .cell", ".panel"])
        await eventually(() => isInView(part)).toBe(true);
    },
  );

  test("a cell whose answer could not be fetched can be tried again", async () => {
    site.failing.add("answers/");
    const page = await site.open("#gpu/RELU");
    await eventually(() => page.textContent(".panel")).toContain("could not be loaded");
    site.failing.clear();
    await page.click(".panel >> text=Try again");
    await eventually(() => page.textContent(".panel")).toMatch(/ordinary nodes? pass/);
  });

  test("without JavaScript, a cell has words and leads to its rules", async () => {
    const page = await site.open("", { javaScriptEnabled: false });
    expect(await page.isVisible("#filters")).toBe(false);
    expect(await cell(page, "GELU", "neuron").textContent()).toBe("No");
    await cell(page, "SOFTMAX", "neuron").click();
    expect(await page.textContent(":target")).toContain("The output is float32.");
  });

  test("a layer has a row, which says where rules fix makes it run, and a page with its ops", async () => {
    const page = await site.open("layers/?q=Linear");
    await eventually(() => shownRows(page)).not.toContain("nn.ReLU");
    expect(await cell(page, "nn.Linear", "xnnpack").textContent()).toBe("Yes");
    expect(await page.locator("#matrix .fixable").count()).toBeGreaterThan(20);
    await page.click('[data-op="nn.Linear"] > th a');
    await eventually(() => page.innerText("main")).toMatch(/litert-torch [\d.]+ makes.*FULLY_CONNECTED/);
  });
}
