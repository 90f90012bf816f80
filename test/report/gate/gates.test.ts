import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { ACME, chainModel, projects } from "../../support/project.js";

const project = projects();
const SPLIT = chainModel(["RELU", "TANH", "RELU", "RELU"]);
const configured = (more = "") =>
  project({
    ...ACME,
    "m/a.tflite": SPLIT,
    "oprules.yaml": `format: 1\nmodels: m/*.tflite\ntargets: [acme]\nrules: acme\n${more}`,
  });

describe("the config file", () => {
  test("plain check takes its models and targets, and flags override them", () => {
    const { json, run } = configured();
    expect(run("check")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^acme: no errors.*m\/a.tflite on Acme/s),
    });
    expect(json("check --backend neuron").results).toMatchObject([{ model: "m/a.tflite", backend: "neuron" }]);
    expect(run("check --fail-on never").status).toBe(0);
    expect(run("check m --no-config --backend acme").stderr).toContain("Unknown backend acme");
  });

  test("its paths are relative to it", () => {
    const { dir } = configured();
    expect(project().json(`check --config ${path.join(dir, "oprules.yaml")}`).results).toMatchObject([
      { backend: "acme" },
    ]);
  });

  test.each([
    ["{ minDelegated: 75%, maxPartitions: 2, allowFallback: [TANH] }", []],
    ["{ minDelegated: 76% }", ["minDelegated"]],
    ["{ maxPartitions: 1 }", ["maxPartitions"]],
    ["{ allowFallback: [] }", ["allowFallback"]],
    ["{ maxPartitions: 2 }, { maxPartitions: 1, targets: 'acme:runtime=7' }", []],
    ["{ maxPartitions: 2 }, { maxPartitions: 1, targets: acme, models: m/a.tflite }", ["maxPartitions"]],
  ])("the budgets %s are exceeded in %j", (budgets, over) => {
    const { stdout, status } = configured(`budgets: [${budgets}]`).run("check --format json");
    expect(JSON.parse(stdout).results[0].gate.overBudget.map(({ budget }) => budget)).toEqual(over);
    expect(status).toBe(over.length);
  });

  test("a budget does not excuse a hazard", () => {
    const { run, write } = configured("budgets: [{ minDelegated: 50% }]");
    write({
      "acme/ops/b.yaml":
        "- { ops: [RELU], require: { h: { check: input.rank > 1, says: S., effect: wrong-results } } }",
    });
    expect(run("check").status).toBe(1);
  });

  test.each([
    ["budget: []", "oprules.yaml:5:1: error: Unknown key budget. Did you mean budgets?"],
    ["budgets: [{ minDelegated: 0.9 }]", "as 90%"],
    ["budgets: [{ allowFallback: [tanh] }]", "Did you mean TANH?"],
    ["budgets: [{ maxPartitions: 1, models: gone.tflite }]", "matches no model"],
    ["budgets: [{ maxPartitions: 1, targets: acne }]", "Did you mean acme?"],
  ])("%s is refused", (line, message) => {
    expect(configured(line).run("check")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("the example passes", () => {
    expect(project().run(`check --config ${path.resolve("examples/ci/oprules.yaml")}`).status).toBe(0);
  });
});

describe("a baseline", () => {
  function recorded() {
    const here = configured("baseline: known.json");
    expect(here.run("check --update-baseline").status).toBe(0);
    return here;
  }

  test("has one finding on each line, with the parameters", () => {
    expect(
      recorded()
        .read("known.json")
        .replace(/, "work": [\d.]+/, ""),
    ).toBe(`{
  "format": 1,
  "entries": [
    {
      "model": "m/a.tflite",
      "backend": "acme",
      "parameters": { "runtime": "8" },
      "figures": { "verdict": "partial", "nodes": 4, "delegated": 3, "partitions": 2, "hazards": 0 },
      "findings": [
        { "op": "TANH", "rule": "acme/TANH/op", "kind": "unsupported", "count": 1 }
      ]
    }
  ]
}
`);
  });

  test.each([
    ["renumbered nodes", ["RELU", "RELU", "RELU", "TANH", "RELU"], 0, "No change since the baseline."],
    ["one more node of a known finding", ["TANH", "RELU", "TANH"], 1, "TANH (nodes 0, 2; 1 before) is unsupported"],
    ["a collapse", ["RELU", "TANH"], 1, "The delegated share fell from 75% (3 of 4 nodes) to 50% (1 of 2 nodes)."],
    ["a fix", ["RELU"], 0, "Fixed since the baseline:\n  - TANH: acme/TANH/op"],
    ["a fix and a new finding", ["ABS"], 1, "ABS (node 0) is unsupported"],
  ])("with %s", (_, ops, status, text) => {
    const { write, run } = recorded();
    write({ "m/a.tflite": chainModel(ops) });
    expect(run("check")).toMatchObject({ status, stdout: expect.stringContaining(text) });
  });

  test("says nothing of known findings", () => {
    const { run } = recorded();
    expect(run("check --format github").stdout).toBe("");
    expect(run("check --format markdown").stdout).not.toContain("TANH");
  });

  test("does not speak for other parameters, but alone it supplies its own", () => {
    const { run } = recorded();
    expect(run("check --backend acme:runtime=7")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("other parameters: runtime=8"),
    });
    expect(run("check --no-config --rules acme --baseline known.json")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("m/a.tflite on Acme"),
    });
  });

  test("an update keeps the models that it did not check, until they are gone", () => {
    const { write, run, read, dir } = recorded();
    const models = () => JSON.parse(read("known.json")).entries.map(({ model }) => model);
    write({ "m/0.tflite": SPLIT });
    run("check m/0.tflite --update-baseline");
    expect(models()).toEqual(["m/0.tflite", "m/a.tflite"]);
    fs.rmSync(path.join(dir, "m/a.tflite"));
    run("check --update-baseline");
    expect(models()).toEqual(["m/0.tflite"]);
  });

  test("is left alone if a model cannot be read, or if it is no baseline", () => {
    const { write, run, read } = recorded();
    const before = read("known.json");
    write({ "m/a.tflite": chainModel(["ABS"]), "m/b.tflite": "junk", "notes.json": '{ "mine": 1 }' });
    expect(run("check --update-baseline").status).toBe(2);
    expect(read("known.json")).toBe(before);
    expect(run("check m/a.tflite --baseline notes.json --update-baseline").stderr).toContain("is not a baseline");
    expect(read("notes.json")).toBe('{ "mine": 1 }');
  });

  test.each([
    ["<<<<<<< HEAD\n{}", "merge conflict"],
    ['{ "format": 2 }', "Upgrade oprules"],
    ["", "--update-baseline"],
  ])("%j is refused", (text, message) => {
    const { write, run } = configured("baseline: known.json");
    write({ "known.json": text });
    expect(run("check")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
