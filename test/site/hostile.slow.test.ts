// A stranger's pack with markup in every text, built by a package that is laid out as an installed one.
import fs from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { writeModel } from "../../src/model/tflite/write.js";
import { opPath, rulePath } from "../../src/report/links.js";
import { nodeGraph } from "../support/mapping.js";
import { lacking, runTool, scratchFolder } from "../support/tools.js";
import { CHROMIUM, checked, eventually, Site, upload } from "./harness.js";

const EVIL = `</script>"'><img class=evil src=x onerror=alert(1)>{1+1}\${2}$&`;
const OP = `custom:../../${EVIL}`;
const LITERAL = JSON.stringify(EVIL);
const evil = (field: string) => `${field} ${EVIL}`;
// Astro does not escape a string in an attribute if it looks like this.
const likeAnAddress = (field: string) => `https://example.com/?a&${evil(field)}`;

const SOCS = Array.from({ length: 64 }, (_, i) => `SOC${i}`);

const BACKEND = {
  format: 1,
  id: "acme",
  name: likeAnAddress("name"),
  dialect: "tflite",
  scope: likeAnAddress("scope"),
  placement: { kind: "kernel" },
  caveat: evil("caveat"),
  parameters: {
    soc: { type: "string", values: SOCS, default: "SOC0" },
    core: { type: "string", values: ["a", EVIL], default: "a", description: evil("description") },
  },
  sources: { code: { repository: "javascript:alert(1)", commit: "abcdef12", path: evil("path") } },
  define: { "named(t: Tensor)": `t.name != ${LITERAL}` },
  advice: { all: evil("advice") },
  model: { require: { whole: { check: "size(model.subgraphs) == 1", says: evil("model") } } },
  availability: { always: { when: `target.core in ["a", ${LITERAL}]`, says: evil("availability") } },
};

const BLOCKS = [
  {
    ops: [OP, "ADD"],
    source: "code",
    require: {
      text: { let: { bad: LITERAL }, check: "named(input) && input.name != bad", says: evil("says"), fix: evil("fix") },
      core: { check: `target.core != ${LITERAL} || input.rank == 1`, effect: "wrong-results", says: evil("hazard") },
    },
    kernels: { fast: { when: "input.rank == 4", use: "optimized", says: evil("kernel") } },
    map: [{ when: `input.name == ${LITERAL}`, fail: evil("fail") }, { op: "ADD" }],
  },
  { ops: ["GELU"], when: 'target.soc in ["SOC40", "SOC50"]', map: [{ op: "ADD" }] },
];

const project = scratchFolder();

async function install(out: string): Promise<void> {
  const home = path.join(project, "node_modules/oprules");
  for (const entry of ["package.json", ...manifest.files.filter((each) => !each.startsWith("!"))])
    fs.cpSync(entry, path.join(home, entry), { recursive: true });
  for (const name of [...Object.keys(manifest.dependencies), "astro"]) {
    fs.mkdirSync(path.dirname(path.join(project, "node_modules", name)), { recursive: true });
    fs.symlinkSync(path.resolve("node_modules", name), path.join(project, "node_modules", name), "junction");
  }
  fs.mkdirSync(path.join(project, "acme/ops"), { recursive: true });
  fs.writeFileSync(path.join(project, "acme/backend.json"), JSON.stringify(BACKEND));
  fs.writeFileSync(path.join(project, "acme/ops/all.json"), JSON.stringify(BLOCKS));
  const args = [
    "site",
    "--out",
    out,
    "--rules",
    path.join(project, "acme"),
    "-b",
    "acme",
    "--title",
    evil("title"),
    "--logo",
    path.resolve("docs/images/matrix.png"),
    "--omit",
    "manual",
    "--base",
    "/a b/é/",
  ];
  await runTool(process.execPath, [path.join(home, manifest.bin.rules), ...args], project);
}

async function expectAsText(page: Page, fields: string[]): Promise<void> {
  for (const field of fields) await eventually(() => page.textContent("body")).toContain(evil(field));
  expect(await page.locator(".evil, [onerror], [href^='javascript' i]").count()).toBe(0);
}

describe.skipIf(lacking(CHROMIUM))("the site of a hostile pack", () => {
  const site = new Site("/a%20b/%C3%A9/", install);

  test("it writes nothing beside --out, names no path of this machine, and has no broken link", () => {
    expect(fs.readdirSync(path.dirname(site.out))).toEqual(["out"]);
    expect(fs.readdirSync(project).sort()).toEqual(["acme", "node_modules"]);
    for (const file of ["data/v1/matrix.json", "check/packs.json", "check/rewrites.json"])
      expect(site.read(file)).not.toContain(project);
    expect(site.brokenLinks).toEqual([]);
    expect(site.broken([["", rulePath(`acme/${OP}/text`)]])).toEqual([]);
  });

  test("it has every SoC and the vendor's logo, and no manual", async () => {
    const page = await site.open(opPath("GELU"));
    expect(await page.textContent(".strip tr:has(.yes) th")).toMatch(/SOC40.*SOC50/s);
    expect(await page.getAttribute(".brand img", "src")).toMatch(/logo\.png$/);
    expect(site.pages.filter((each) => each.startsWith("manual"))).toEqual([]);
    expect(site.read("search.json")).not.toContain('"kind":"page"');
  });

  test.each([
    [opPath(OP), ["title", "name", "says", "fix", "hazard", "kernel", "fail", "path"]],
    [opPath("MUL"), ["advice"]],
    ["backends/", ["name", "scope"]],
    ["backends/acme/", ["description", "model", "availability", "advice"]],
    [`#acme/${encodeURIComponent(OP)}`, ["caveat"]],
    [`compare/?b=${encodeURIComponent(`acme:core=${EVIL}`)}`, ["hazard", "caveat"]],
    [`search/?q=${encodeURIComponent(EVIL)}`, ["says", "name", "scope"]],
  ])("page %# shows its markup as text", async (address, fields) => {
    await expectAsText(await site.open(address), fields);
  });

  test("so does the checker, for the names of a file, a subgraph, an op and a tensor", async () => {
    const graph = nodeGraph("CUSTOM", ["FLOAT32[1]"], ["FLOAT32[1]"], { customName: OP.slice("custom:".length) });
    const [main] = graph.subgraphs;
    [main.name, main.tensors[0].name, main.tensors[1].name] = [evil("subgraph"), EVIL, evil("tensor")];
    const page = await site.open("check/");
    await upload(page, evil("file"), writeModel(graph));
    await checked(page, "file");
    await page.click(".node");
    await expectAsText(page, ["file", "tensor", "says", "fix", "name"]);
    expect(await page.textContent(".node b")).toBe(OP);
  });
});
