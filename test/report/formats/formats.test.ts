import fs from "node:fs";
import { Ajv } from "ajv";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { beforeAll, expect, test } from "vitest";
import { writeModel } from "../../../src/model/tflite/write.js";
import { ACME, chainOf, projects } from "../../support/project.js";

const HOSTILE = "\n::error::x ##[error]\x1b[31m\0|<img src=x>]]>&[a](http://e.example) @all `%0A{0}";
const MODEL = "a,b [1].tflite";

const graph = chainOf(["RELU", `custom:${HOSTILE}`, "RELU"]);
graph.subgraphs[0].name = "__proto__";
const here = projects()({ ...ACME, [MODEL]: writeModel(graph), "junk.tflite": "junk" });
let text = "";

beforeAll(() => {
  const outputs = ["r.md", "r.xml", "out/r.sarif", "github=r.log", "model-explorer=overlay.json"].flatMap((each) => [
    "--output",
    each,
  ]);
  text = here.run([
    "check",
    MODEL,
    "junk.tflite",
    "--rules",
    "acme",
    "--backend",
    "acme",
    "--site",
    "https://example.com/m",
    ...outputs,
  ]).stdout;
});

test("text holds no control character, and links to the site", () => {
  expect(text).not.toMatch(/[^\n\P{Cc}]/u);
  expect(text).not.toMatch(/^::/m);
  expect(text).toContain("See:   https://example.com/m/backends/acme/#custom-ops");
});

test("Markdown has a row for the result, and no markup from the model", () => {
  const markdown = here.read("r.md");
  expect(markdown).toContain("| a,b &#91;1&#93;.tflite | acme:runtime=8 | partial | 2 of 3 (67%) | 2 | **failed** |");
  expect(markdown).toContain("junk.tflite: error:");
  for (const markup of ["<img", "[a]", "http://e", "@all", "`"]) expect(markdown).not.toContain(markup);
});

test("each GitHub annotation is one command", () => {
  const lines = here.read("r.log").trimEnd().split("\n");
  expect(lines.map((line) => /^::(\w+) file=([^,]*),/.exec(line).slice(1))).toEqual([
    ["error", "a%2Cb [1].tflite"],
    ["error", "junk.tflite"],
  ]);
  expect(lines[0]).toContain("%250A");
  expect(lines[0]).not.toContain("##[");
});

test.each([
  ["github", "file=models/a.tflite,"],
  ["sarif", '"models/a.tflite"'],
])("%s names a file of Windows with forward slashes", (format, location) => {
  expect(here.run(["check", "models\\a.tflite", "--format", format]).stdout).toContain(location);
});

test("SARIF fits its schema", () => {
  const schema = JSON.parse(
    fs.readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json", "utf8"),
  );
  const uri = /^[\w\-.~:/?#@!$&'()*+,;=%]*$/;
  const ajv = new Ajv({
    strict: false,
    unicodeRegExp: false,
    validateSchema: false,
    formats: { uri, "uri-reference": uri, "date-time": true },
  });
  const log = JSON.parse(here.read("out/r.sarif"));
  expect(ajv.validate({ ...schema, id: undefined, $schema: undefined }, log), ajv.errorsText()).toBe(true);
  expect(
    log.runs[0].results.map(({ level, locations }) => [level, locations[0].physicalLocation.artifactLocation.uri]),
  ).toEqual([
    ["error", "a%2Cb%20%5B1%5D.tflite"],
    ["error", "junk.tflite"],
  ]);
});

test("JUnit is well formed, with a failure and an error", () => {
  const xml = here.read("r.xml");
  expect(XMLValidator.validate(xml)).toBe(true);
  const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", htmlEntities: true }).parse(
    xml,
  ).testsuites;
  expect(testsuite).toMatchObject({ tests: "2", failures: "1", errors: "1" });
  expect(testsuite.testcase[0].failure["#text"]).toContain("<img src=x>]]>");
});

test("the overlay colours each node under its subgraph's name", () => {
  const [[name, { results }]] = Object.entries(JSON.parse(here.read("overlay.json")));
  expect(name).toBe("__proto__");
  expect(results).toMatchObject({
    0: { value: "partition 1" },
    1: { value: expect.stringMatching(/^unsupported/) },
    2: { value: "partition 2" },
  });
  expect(results[0].bgColor).not.toBe(results[1].bgColor);
});

test("an overlay of several results is refused, and no file is written", () => {
  expect(here.run(["check", MODEL, "--output", "model-explorer=all.json"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("one model on one backend"),
  });
  expect(() => here.read("all.json")).toThrow();
});
