/** Checks src/ against the table in docs/development.md. */
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** The folders that each may import of src/ besides itself: for their values, and for their types alone. */
const CORE = ["model", "language", "engine"];
const LAYERS = {
  model: { values: [], types: [] },
  language: { values: ["model"], types: [] },
  engine: { values: ["model"], types: ["language"] },
  compile: { values: CORE, types: [] },
  analysis: { values: [...CORE, "compile"], types: [] },
  codegen: { values: [...CORE, "compile", "package-root"], types: [] },
  conformance: { values: [...CORE, "package-root"], types: [] },
  rewrite: { values: ["model", "engine"], types: ["language", "compile"] },
  report: { values: ["model", "engine"], types: ["language", "analysis", "conformance", "rewrite"] },
  project: { values: [...CORE, "compile", "analysis", "conformance", "rewrite", "report", "package-root"], types: [] },
  "site-build": { values: [...CORE, "analysis", "rewrite", "report", "project", "package-root"], types: ["compile"] },
};
const IN_BROWSER = ["model", "engine", "rewrite", "report"];
const MOST_FILES = 16;

const sources = fs
  .readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts") && !name.includes(".generated."))
  .map((name) => ({ name: name.replaceAll(path.sep, "/"), text: fs.readFileSync(path.join("src", name), "utf8") }));

function importsOf({ name, text }) {
  return ts.preProcessFile(text).importedFiles.map(({ fileName, pos }) => ({
    target: fileName.startsWith(".")
      ? path.posix.join(path.posix.dirname(name), fileName).replace(/\.js$/, "")
      : fileName,
    isOwn: fileName.startsWith("."),
    isType: /^(import|export) type /.test(
      [...text.slice(0, pos).matchAll(/^(?:import|export) .*/gm)].at(-1)?.[0] ?? "",
    ),
  }));
}

test.each(Object.entries(LAYERS))("%s imports only what it may", (layer, { values, types }) => {
  const files = sources.filter(({ name }) => name.startsWith(`${layer}/`));
  const wrong = files.flatMap((file) =>
    importsOf(file)
      .filter(({ target, isOwn, isType }) => {
        if (!isOwn) return target.startsWith("node:") && IN_BROWSER.includes(layer);
        const allowed = [layer, ...values, ...(isType ? types : [])];
        return !target.startsWith("../") && !allowed.some((each) => `${target}/`.startsWith(`${each}/`));
      })
      .map(({ target }) => `${file.name} imports ${target}`),
  );
  expect(files.length).toBeGreaterThan(0);
  expect(wrong).toEqual([]);
});

test("every folder has its place in the table", () => {
  const folders = new Set(sources.filter(({ name }) => name.includes("/")).map(({ name }) => name.split("/")[0]));
  expect([...folders].sort()).toEqual([...Object.keys(LAYERS), "cli"].sort());
});

test("only the command imports cli/", () => {
  const importers = sources.filter((file) => importsOf(file).some(({ target }) => target.startsWith("cli/")));
  expect(importers.map(({ name }) => name).filter((name) => !name.startsWith("cli/"))).toEqual([]);
});

test("a folder's listing is short enough to read", () => {
  const folders = sources.map(({ name }) => path.posix.dirname(name));
  expect([...new Set(folders)].filter((one) => folders.filter((each) => each === one).length > MOST_FILES)).toEqual([]);
});

test("test/ mirrors src/", () => {
  const folders = fs
    .readdirSync("test", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".test.ts"))
    .map((name) => path.dirname(name));
  // rules/ and site/ lie beside src/.
  expect(folders.filter((each) => !fs.existsSync(path.join("src", each)) && !fs.existsSync(each))).toEqual([]);
});

test("no backend is named outside the examples of --help", () => {
  // The last two are also ordinary words.
  const ids = fs.readdirSync("rules/backends").filter((id) => id !== "cpu" && id !== "gpu");
  const pattern = new RegExp(`\\b(${ids.join("|")})\\b`, "i");
  expect(
    sources.filter(({ text }) => pattern.test(text.replace(/export const help = `[^`]*`/, ""))).map(({ name }) => name),
  ).toEqual([]);
});
