import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import reportSchema from "../../rules/schema/report.schema.json";
import { check } from "../../src/index.js";
import { ACME, BIN, chainModel, projects } from "../support/project.js";

const project = projects();
const FILES = {
  ...ACME,
  "good.tflite": chainModel(["RELU"]),
  "m/split.tflite": chainModel(["RELU", "TANH", "RELU", "TANH", "RELU"]),
  "junk.tflite": "no model",
};
const here = project(FILES);
const ON_ACME = "--rules acme --backend acme";

test("the text gives the answer first, then each cause with its gain and fix", () => {
  expect(here.run(`check m/split.tflite ${ON_ACME}`).stdout).toBe(`m/split.tflite on Acme (acme:runtime=8)
3 of 5 nodes (60%) are delegated, in 3 partitions. That is 60% of the work.
[#x#x#]  # on the backend  x refused

Refused, by what a fix would gain:
 1. TANH (nodes 1, 3)  Fix these 2 nodes: 60% of the work becomes 100%, 3 partitions become 1.
      Why:   Acme does not take this op. [acme/TANH/op]
      Fix:   Replace it.
Evidence: RELU, TANH read from source.

The check failed.
`);
});

test("with no backend named, one table has them all", () => {
  const { stdout, status } = here.run("check m --rules acme");
  expect(stdout).toMatch(/^ {2}acme +partial +3 +60% +60% +3 partitions +TANH x2$/m);
  for (const id of fs.readdirSync("rules/backends")) {
    const isForGraphs = fs.readFileSync(`rules/backends/${id}/backend.yaml`, "utf8").includes("dialect: tensorflow");
    expect(stdout.includes(`\n  ${id} `), id).toBe(!isForGraphs);
  }
  const headings = stdout.match(/^(Phone and desktop|NPU|Microcontroller|Compiler|Other)\b/gm);
  expect(headings).toEqual(["Phone and desktop", "NPU", "Microcontroller", "Compiler", "Other"]);
  expect(stdout).toMatch(/^ {2}nnapi .* deprecated/m);
  // Without the vendor's pack and its heading, it fits a screen of 24 lines.
  const lines = stdout.trimEnd().split("\n");
  expect(lines.length - lines.indexOf("m/split.tflite: 5 nodes") - 2).toBeLessThanOrEqual(24);
  expect(status).toBe(0);
});

test.each([
  [`check good.tflite ${ON_ACME}`, 0],
  [`check m ${ON_ACME}`, 1],
  [`check m ${ON_ACME} --fail-on never`, 0],
  ["check m --rules acme --fail-on unsupported", 1],
  [`check junk.tflite m ${ON_ACME}`, 2],
  ["check --rules acme", 0],
])("%s exits with %i", (args, status) => {
  expect(here.run(args).status).toBe(status);
});

test.each([
  ["check good.tflite --backend nueron", "Did you mean neuron?"],
  ["check good.tflite --backend neuron:runtme=8", "Did you mean runtime?"],
  ["check good.tflite --backend neuron:runtime=99", "must be one of"],
  ["check good.tflite --backend neuron:runtime=7,runtime=8", "sets runtime twice"],
  ["check good.tflite --backend neuron:8", "key=value"],
  ["check good.tflite --bakend neuron", "Did you mean --backend?"],
  ["check good.tflite --format xml", "Unknown format xml."],
  ["check good.tflite --fail-on regression", "--baseline FILE"],
  ["check --rules nowhere", "no rules folder nowhere"],
  ["check --rules m", "no pack in m"],
  ["check good.tflite --output json=./good.tflite", "would overwrite ./good.tflite"],
  ["check good.tflite --baseline b.json --update-baseline --output b.json", "would overwrite b.json"],
  ["check good.tflite --baseline acme", "rules: acme: "],
  ["chekc", "Did you mean check?"],
])("%s is a wrong call", (args, message) => {
  expect(here.run(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  "check good.tflite -b nope --format json",
  "check --format=json --nope",
  "map --format json",
  "check good.tflite --format json --output model-explorer=overlay.json",
])("the wrong call %s still prints a report", (args) => {
  const { status, stdout, stderr } = here.run(args);
  const errors = [{ model: "", message: stderr.slice("rules: ".length).trimEnd() }];
  expect(JSON.parse(stdout)).toEqual({ format: 1, diagnostics: [], results: [], errors });
  expect(status).toBe(2);
});

test("a pattern may start in a folder whose name looks like a pattern", () => {
  const odd = project({
    ...ACME,
    "v[1] (old)/oprules.yaml": "format: 1\nmodels: [m/*.tflite]\n",
    "v[1] (old)/m/a.tflite": chainModel(["RELU"]),
  });
  const { stdout } = odd.run(["check", "--config", "v[1] (old)/oprules.yaml", "--format=json", ...ON_ACME.split(" ")]);
  expect(JSON.parse(stdout)).toMatchObject({ errors: [], results: [{ model: "v[1] (old)/m/a.tflite" }] });
});

test("what cannot be read or found is an error, and does not stop the rest", () => {
  const { errors, results } = here.json(`check junk.tflite gone.tflite x/*.tflite acme **/s*.tflite ${ON_ACME}`);
  expect(errors.map(({ model }) => model).sort()).toEqual(["acme", "gone.tflite", "junk.tflite", "x/*.tflite"]);
  expect(results.map(({ model }) => model)).toEqual(["m/split.tflite"]);
});

test("the JSON of every shipped pack fits the published schema", () => {
  const report = here.json(`check ${path.resolve("examples/models")} junk.tflite --site https://example.com`);
  const ajv = new Ajv({ allowUnionTypes: true });
  expect(ajv.validate(reportSchema, report), ajv.errorsText()).toBe(true);
  expect(report.results.length).toBeGreaterThan(20);
});

test("the library gives what the command does, from a path, bytes or a Blob", async () => {
  const file = path.join(here.dir, "m/split.tflite");
  const [{ gate, ...expected }] = here.json(`check ${file} --backend neuron:runtime=7`).results;
  const bytes = fs.readFileSync(file);
  const { results } = await check([file, { name: file, data: bytes }, { name: file, data: new Blob([bytes]) }], {
    backends: ["neuron:runtime=7"],
  });
  expect(results).toEqual([expected, expected, expected]);
  await expect(check(file, { backends: ["nope"] })).rejects.toMatchObject({ name: "UsageError" });
});

test("a huge model's text stays short, and a closed pipe ends the run quietly", () => {
  const ops = Array.from({ length: 3000 }, (_, i) => (i % 2 ? "RELU" : `custom:op${i % 500}`));
  const huge = project({ ...ACME, "huge.tflite": chainModel(ops) });
  expect(huge.run(`check huge.tflite ${ON_ACME}`).stdout.split("\n").length).toBeLessThan(50);
  const script = `"${process.execPath}" "${BIN}" check huge.tflite --format json | head -c 10`;
  expect(spawnSync("sh", ["-c", script], { cwd: huge.dir, encoding: "utf8" })).toMatchObject({
    stdout: '{"format":',
    stderr: "",
  });
});

describe("packs", () => {
  const verdictIn = (files, backend = "acme") =>
    project({ ...FILES, ...files }).json(`check good.tflite --rules . --backend ${backend}`);

  test("a mistake is shown with its line, and the other backends still answer", () => {
    const { stdout, status } = project({ ...FILES, "acme/ops/b.yml": "- ops: [relu]\n" }).run(
      `check good.tflite ${ON_ACME} --backend neuron`,
    );
    expect(stdout).toContain(
      "acme/ops/b.yml:1:9: error: Unknown op relu: builtins are in upper case. Did you mean RELU?\n     1 | - ops: [relu]\n       |         ^\n",
    );
    expect(stdout).toContain("on MediaTek Neuron");
    expect(status).toBe(1);
  });

  test("a byte-order mark, CRLF, JSON, anchors and merge keys all load", () => {
    const { diagnostics, results } = verdictIn({
      "acme/backend.yaml": `\ufeff${ACME["acme/backend.yaml"].replaceAll("\n", "\r\n")}`,
      "acme/ops/empty.yaml": "# nothing yet\n",
      "acme/ops/b.json":
        '\ufeff[\n\t{ "ops": ["RELU"], "require": { "a": { "check": "input.rank > 1", "says": "S." } } }\n]',
      "acme/ops/more/c.yml":
        "- ops: [RELU]\r\n  require:\r\n    b: &b { check: input.rank > 2, says: S. } # why\r\n    c: { <<: *b, says: T. }\r\n",
    });
    expect(diagnostics).toEqual([]);
    expect(results[0].subgraphs[0].nodes[0].violations.map(({ message }) => message)).toEqual(["S.", "S.", "T."]);
  });

  test("a pack replaces the shipped one of its id, and may extend it", () => {
    const { results } = verdictIn(
      { "own/backend.yaml": "format: 1\nid: neuron\nextends: neuron\ndrop: [RELU]\n" },
      "neuron",
    );
    expect(results).toMatchObject([{ verdict: "none", parameters: { runtime: "8" } }]);
  });

  test.each([
    [
      { "a/backend.yaml": "format: 1\nid: a\nextends: b\n", "b/backend.yaml": "format: 1\nid: b\nextends: a\n" },
      "cycle: a -> b -> a",
    ],
    [{ "a/backend.yaml": "format: 1\nid: a\nextends: nueron\n" }, "Did you mean neuron?"],
    [{ "a/backend.yaml": "format: 1\nid: a\nextends: ../../acme\n" }, "There is no pack ../../acme"],
  ])("a bad extends is reported at its line", (files, message) => {
    expect(verdictIn(files).diagnostics[0]).toMatchObject({ line: 3, message: expect.stringContaining(message) });
  });

  test("a pack cannot read outside itself through a link", () => {
    const linked = project({ ...FILES, "secret.yaml": "password: hunter2\n" });
    fs.symlinkSync("../../secret.yaml", path.join(linked.dir, "acme/ops/link.yaml"));
    const { stdout, stderr, status } = linked.run("check --rules acme");
    expect(stderr).toContain("symbolic link");
    expect(stdout + stderr).not.toContain("password");
    expect(status).toBe(2);
  });

  test("a file that no part of a pack reads is pointed out", () => {
    const { diagnostics } = project({ ...FILES, "acme/convolution.yaml": "- ops: [CONV_2D]\n" }).json(
      "check --rules acme",
    );
    expect(diagnostics).toMatchObject([{ file: "acme/convolution.yaml", severity: "warning" }]);
  });
});
