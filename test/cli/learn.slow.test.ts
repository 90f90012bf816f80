import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { madeUpBackend } from "../support/made-up-backend.js";
import { BIN, chainModel, projects } from "../support/project.js";

const project = projects();
const ORACLE = `"${process.execPath}" "${path.resolve("test/fixtures/yes-no-oracle.mjs")}" secret`;
const env = { NODE_EXTRA_CA_CERTS: "" };

const packOf = (id: string, blocks: string) => ({
  [`${id}/backend.yaml`]: `format: 1\nid: ${id}\ndialect: tflite\nscope: A test.\nplacement: { kind: partition }\n`,
  [`${id}/ops/all.yaml`]: blocks,
});
const rule = (name: string, check: string) => `${name}: { check: "${check}", says: It holds., fix: None is known. }`;
const argsFor = (out: string, ...more: string[]) => [
  "learn",
  "acme",
  "--oracle",
  ORACLE,
  "--out",
  out,
  "--no-reference",
  ...more,
];

const filesIn = (dir: string) =>
  fs
    .readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((name) => fs.statSync(path.join(dir, name)).isFile())
    .sort()
    .map((name) => [name, fs.readFileSync(path.join(dir, name), "latin1")]);

function verdictOf({ write, json }, op: string, tensor: string, rules = "--rules draft") {
  write({ "m.tflite": chainModel([op], tensor) });
  return json(`check m.tflite ${rules} -b acme`).results[0].subgraphs[0].nodes[0].verdict;
}

test("a backend made at random is learned, and the draft has no lint and its own evidence", () => {
  const { ops, files } = madeUpBackend(7, 3, 6);
  const { run, json } = project(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`secret/${name}`, text])),
  );
  const learned = run(argsFor("draft", "--ops", `${ops},SIN`), env);
  expect([learned.status, learned.stdout]).toEqual([0, expect.stringContaining("Wrote acme to draft: 3 ops")]);
  expect(learned.stderr).toMatch(/^Round 1: /);
  expect(json("check --rules draft").diagnostics).toEqual([]);
  expect(run("verify --rules draft -b acme --replay").status).toBe(0);
  // These probes are aimed at the true rules' edges.
  run(`verify --rules secret -b secret --no-reference --ops ${ops} --count 20 --seed 5 --write-probes probes`);
  const verdicts = (pack: string, id: string) =>
    json(`check probes --rules ${pack} -b ${id}`)
      .results.filter(({ summary }) => summary.nodes === 1)
      .map(({ verdict }) => verdict);
  expect(verdicts("draft", "acme")).toEqual(verdicts("secret", "secret"));
  expect(new Set(verdicts("draft", "acme"))).toEqual(new Set(["full", "none"]));
});

test("an interrupted run goes on, asks nothing twice, and gives the same files", async () => {
  const { dir, run, read } = project(
    packOf("secret", `- { ops: [RELU], require: { ${rule("r", "input.rank <= 3")} } }`),
  );
  const asked = (log: string) =>
    read(log)
      .split("\n")
      .reduce((sum, line) => sum + Number(line), 0);
  expect(run(argsFor("whole", "--ops", "RELU"), { ...env, ORACLE_LOG: "whole.log" }).status).toBe(0);

  const child = spawn(process.execPath, [BIN, ...argsFor("parts", "--ops", "RELU")], {
    cwd: dir,
    env: { ...process.env, ...env },
  });
  child.stderr.on("data", (text) => `${text}`.includes("Round 2") && child.kill("SIGINT"));
  expect((await once(child, "close"))[0]).toBe(130);
  expect(fs.readdirSync(path.join(dir, "parts"))).toEqual([".learning"]);
  const other = run(["learn", "acme", "--oracle", "true", "--out", "parts", "--no-reference"]);
  expect([other.status, other.stderr]).toEqual([
    2,
    expect.stringContaining("an interrupted run with another --oracle"),
  ]);

  const resumed = run(argsFor("parts", "--ops", "RELU"), { ...env, ORACLE_LOG: "parts.log" });
  const kept = Number(/Going on from (\d+) answers/.exec(resumed.stderr)?.[1]);
  expect(kept + asked("parts.log")).toBe(asked("whole.log"));
  expect(filesIn(path.join(dir, "parts"))).toEqual(filesIn(path.join(dir, "whole")));

  const again = run(argsFor("parts", "--ops", "RELU"));
  expect([again.status, again.stderr]).toEqual([2, expect.stringContaining("parts already has files")]);
});

test("a crash is a refusal, and a hang is unknown", () => {
  const user = project(
    packOf(
      "secret",
      `- { ops: [TANH], require: { ${rule("hang", "input.type != UINT8")} } }\n` +
        `- { ops: [SIN], require: { ${rule("crash", "false")} } }`,
    ),
  );
  const { status, stdout } = user.run(argsFor("draft", "--ops", "TANH,SIN", "--timeout", "8"), env);
  expect([status, stdout]).toEqual([0, expect.stringContaining("draft/unexplained/TANH.tflite")]);
  expect(verdictOf(user, "TANH", "FLOAT32[4]")).toBe("supported");
  expect(verdictOf(user, "TANH", "UINT8[4] q(0.5, 128)")).toBe("unknown");
  expect(verdictOf(user, "SIN", "FLOAT32[4]")).toBe("unsupported");
});

test("--extends states only the difference", () => {
  const blocks = (ops: string, most: number) =>
    `- { ops: [${ops}], types: [{ input: FLOAT32 }] }\n` +
    `- { ops: [RELU], require: { ${rule("small", `input.elements <= ${most}`)} } }`;
  const user = project({ ...packOf("base", blocks("RELU, SIN", 100)), ...packOf("secret", blocks("RELU, COS", 300)) });
  const { status, stderr } = user.run(
    argsFor("draft", "--ops", "RELU,SIN,COS", "--extends", "base", "--rules", "base"),
    env,
  );
  expect(status, stderr).toBe(0);
  expect(user.read("draft/backend.yaml")).toMatch(/extends: base\n[\s\S]*drop: \[SIN, RELU\/small\]/);
  expect(user.read("draft/ops/relu.yaml").match(/check: .*|types:/g)).toEqual(["check: input.elements <= 300"]);
  const verdicts = [
    ["RELU", 300],
    ["RELU", 301],
    ["COS", 1],
    ["SIN", 1],
  ].map(([op, size]) => verdictOf(user, `${op}`, `FLOAT32[${size}]`, "--rules base --rules draft"));
  expect(verdicts).toEqual(["supported", "unsupported", "supported", "unsupported"]);
});

test.each([
  [["learn", "Acme"], "lower-case words"],
  [["learn", "acme", "--out", "draft"], "--oracle COMMAND"],
  [argsFor("draft", "--ops", "RELUU"), "Did you mean RELU"],
  [argsFor("draft", "--extends", "none"), "Unknown backend"],
  [["learn", "acme", "--oracle", "false", "--out", "draft", "--no-reference"], "answered for no model"],
])("%j is refused and leaves nothing", (args, message) => {
  const { dir, run } = project();
  const { status, stderr } = run(args);
  expect([status, stderr, fs.readdirSync(dir)]).toEqual([2, expect.stringContaining(message), []]);
});
