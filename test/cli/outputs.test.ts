import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { writeModel } from "../../src/model/tflite/write.js";
import { JsonReport } from "../../src/report/formats/json.js";
import { plain } from "../../src/report/style.js";
import { BIN, chainModel, chainOf, projects } from "../support/project.js";

const project = projects();
const ON_NEURON = "check m.tflite -b neuron";
const here = project({ "m.tflite": chainModel(["RELU"]), "oprules.yaml": "format: 1" });

test("an output may not be the config file by another name", () => {
  fs.symlinkSync("oprules.yaml", path.join(here.dir, "r.json"));
  expect(here.run(`${ON_NEURON} --output r.json`)).toMatchObject({
    status: 2,
    stderr: "rules: --output would overwrite r.json, which this run reads as oprules.yaml.\n",
  });
});

test.runIf(process.platform === "linux")("an output goes to /dev/stdout, and a full disk is named", () => {
  expect(JSON.parse(here.run(`${ON_NEURON} --format github --output json=/dev/stdout`).stdout).results).toHaveLength(1);
  const { status, stdout } = here.run(`${ON_NEURON} --format json --output text=/dev/full`);
  expect([status, JSON.parse(stdout).errors[0].message]).toEqual([2, "/dev/full: no space left on device."]);
  const full = fs.openSync("/dev/full", "w");
  const printing = spawnSync(process.execPath, [BIN, ...ON_NEURON.split(" ")], {
    cwd: here.dir,
    stdio: ["ignore", full, "pipe"],
  });
  fs.closeSync(full);
  expect([printing.status, `${printing.stderr}`]).toEqual([2, "rules: Standard output: no space left on device.\n"]);
});

test("in a workflow, GitHub is given the bundle's path from the top of the repository", () => {
  const graph = chainOf(["custom:X"]);
  graph.subgraphs[0].name = "";
  graph.signatures = [{ key: "detect", subgraph: 0, inputs: [], outputs: [] }];
  const { dir, run, read } = project({ "face.bin": zipSync({ "a.tflite": writeModel(graph) }) });
  const { stdout } = run("check face.bin -b neuron --format github --output r.sarif --output model-explorer=o.json", {
    GITHUB_WORKSPACE: path.dirname(dir),
  });
  const uri = `${path.basename(dir)}/face.bin`;
  expect(stdout).toContain(`::error file=${uri},`);
  const text = { text: expect.stringMatching(/\w/) };
  const region = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 };
  expect(JSON.parse(read("r.sarif")).runs[0]).toMatchObject({
    tool: { driver: { rules: [{ shortDescription: text, fullDescription: text, help: text }] } },
    results: [
      {
        locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
        partialFingerprints: { primaryLocationLineHash: expect.stringMatching(/^[0-9a-f]{16}:1$/) },
      },
    ],
  });
  expect(Object.keys(JSON.parse(read("o.json")))).toEqual(["detect"]);
});

test("JSON comes in parts no longer than a node, and holds nothing that a terminal or GitHub obeys", () => {
  const node = { op: `##[error]\u009b${"x".repeat(1000)}`, gone: undefined, violations: [] };
  const result = { summary: { nodes: 3 }, gone: undefined, subgraphs: [{ nodes: [node, node, node] }] };
  const parts = [...new JsonReport().add({ results: [result as never], errors: [] })];
  expect(JSON.parse(parts.join(""))).toEqual(result);
  expect(parts.filter((part) => part.length > 1100 || /##\[|\u009b/.test(part))).toEqual([]);
});

test.each(["::error::x", "\n ::error::x", ":::error::x", "a ##[error]", "###[error]"])("%j stays text", (name) => {
  expect(plain(name)).not.toMatch(/^\s*::|##\[/);
});
