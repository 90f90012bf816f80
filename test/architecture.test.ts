/** Holds src/ to the table in docs/development.md. */
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** What each folder may import besides itself and JSON: for its values, and for its types alone. */
const LAYERS = {
  model: { values: [], types: [] },
  language: { values: ["model"], types: [] },
  engine: { values: ["model"], types: ["language"] },
  codegen: { values: ["model", "language", "engine/runtime", "engine/likeness", "package-root"], types: ["engine"] },
  conformance: { values: ["model", "language", "engine", "package-root"], types: [] },
  analysis: { values: ["model", "language", "engine", "codegen/js/runtime-names"], types: [] },
  report: { values: [], types: ["engine", "language", "analysis"] },
};
const IN_BROWSER = ["model", "engine", "report"];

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
        return !target.endsWith(".json") && !allowed.some((each) => `${target}/`.startsWith(`${each}/`));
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

test("no backend is named outside the examples of --help", () => {
  // The last two are also ordinary words.
  const ids = fs.readdirSync("rules/backends").filter((id) => id !== "cpu" && id !== "gpu");
  const pattern = new RegExp(`\\b(${ids.join("|")})\\b`, "i");
  expect(
    sources.filter(({ text }) => pattern.test(text.replace(/export const help = `[^`]*`/, ""))).map(({ name }) => name),
  ).toEqual([]);
});
