import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { matchLines } from "../../src/project/verify/recordings.js";
import { scratchFolder } from "../support/tools.js";
import { rules } from "../support/verify.js";

const root = scratchFolder();
const env = { OPRULES_CACHE: path.join(root, "cache"), OPRULES_PYTHON_LITERT_CPU: "" };

const BACKEND = `format: 1
id: acme
name: Acme
dialect: tflite
scope: A test.
placement: { kind: partition, maxPartitions: target.partitions }
parameters:
  level: { type: int, default: 1, description: The level. }
  partitions: { type: int, default: 0, description: The most partitions. }
define:
  "narrow(t: Tensor)": t.dim(3) <= 777
oracles: [{ label: Acme 1 }]
`;
const OPS = `- ops: [CONV_2D]
  types: [{ input: FLOAT32, filter: FLOAT32 }, { input: INT8, filter: INT8 }]
  require:
    depth: { when: input.type == INT8 && options.stride_w == 2, check: narrow(input), says: The input is narrow. }
- ops: [ADD]
  require:
    rank: { check: output.rank <= 4, says: The rank is at most 4. }
    implied: { check: output.rank <= 5, says: The rank is at most 5. }
    later: { check: target.level < 2 || output.rank > 0, says: The output is no scalar. }
`;

let made = 0;
/** A pack, with each pair of texts replaced in its files. */
function pack(changes: [string, string][] = [], evidenceOf?: string): string {
  const folder = path.join(root, `pack${made++}`);
  const changed = (text: string) => changes.reduce((all, [from, to]) => all.replaceAll(from, to), text);
  fs.mkdirSync(path.join(folder, "ops"), { recursive: true });
  fs.writeFileSync(path.join(folder, "backend.yaml"), changed(BACKEND));
  fs.writeFileSync(path.join(folder, "ops/all.yaml"), changed(OPS));
  if (evidenceOf) fs.cpSync(path.join(evidenceOf, "evidence"), path.join(folder, "evidence"), { recursive: true });
  return folder;
}

const truth = pack();
const ORACLE = ["--oracle", `"${process.execPath}" test/fixtures/pack-oracle.mjs "${truth}"`];
const PROBES = ["--no-reference", "--no-explore", "--seed", "1", "--count", "4", "--ops", "CONV_2D,ADD,SIN,GRAPH"];
const verify = (folder: string, ...args: string[]) =>
  rules(["verify", "--backend", "acme", "--rules", folder, "--out", path.join(folder, "out"), ...args], env);

test("a right pack agrees, and the check that another implies is not isolated", () => {
  const { status, results } = verify(truth, ...ORACLE, ...PROBES, "--format", "json");
  const [{ agreement, coverage, disagreements }] = results;
  expect([status, disagreements, agreement.wrongSupported]).toEqual([0, [], 0]);
  expect(agreement.partitions.agree).toBeGreaterThan(30);
  expect(coverage.checks).toEqual({ isolated: 3, total: 4 });
  expect(coverage.gaps.filter(({ missing }) => missing === "fails").map(({ rule }) => rule)).toEqual([
    "acme/ADD/implied",
  ]);
});

test("a limit that is off by one, behind a narrow condition, is found and written out", () => {
  const wrong = pack([["777", "776"]]);
  const { status, stdout } = verify(wrong, ...ORACLE, ...PROBES);
  expect(status).toBe(1);
  expect(stdout).toContain("acme/CONV_2D/depth (rules: unsupported; backend: supported)");
  const [file] = fs.readdirSync(path.join(wrong, "out"));
  expect(file).toMatch(/^acme.CONV_2D.depth.*tflite$/);
  expect(rules(["check", path.join(wrong, "out", file), "-b", "acme", "--rules", wrong], env).stdout).toContain("777");
});

test("so is a limit that is one too generous, as a wrong supported", () => {
  const { results } = verify(pack([["777", "778"]]), ...ORACLE, ...PROBES, "--format", "json");
  expect(results[0].disagreements[0]).toMatchObject({ predicted: "supported", rules: ["acme/CONV_2D"] });
  expect(results[0].agreement.wrongSupported).toBeGreaterThan(0);
});

test("a far limit that no rule mentions is found exactly, and the proposed rule mends the pack", () => {
  const limit = "- { ops: [SIN], require: { size: { check: input.elements <= 3000, says: It is small. } } }\n";
  const withSin = (block: string) => pack([["- ops: [ADD]", `- ops: [SIN]\n${block}- ops: [ADD]`]]);
  const oracle = ["--oracle", `"${process.execPath}" test/fixtures/pack-oracle.mjs "${withSin(limit)}"`];
  const further = (folder: string, ...more: string[]) =>
    verify(folder, ...oracle, "--no-reference", "--seed", "1", "--ops", "SIN", "--format", "json", ...more);
  expect(further(withSin(""), "--no-explore").status).toBe(0);
  const { status, results } = further(withSin(""));
  const [{ proposals }] = results;
  expect([status, proposals.map(({ kind }) => kind)]).toEqual([1, ["missing"]]);
  expect(proposals[0].yaml).toContain("check: input.elements <= 3000");
  expect(further(withSin(proposals[0].yaml)).status).toBe(0);
});

describe("recorded elsewhere and saved as evidence", () => {
  const [measured, probes, recording] = [pack(), path.join(root, "probes"), path.join(root, "device.jsonl")];
  const models = () =>
    fs
      .readdirSync(probes, { recursive: true })
      .filter((name) => name.endsWith(".tflite"))
      .sort();
  const labels = (folder: string, backend = "acme", ...more: string[]) => {
    const { results } = rules(
      ["check", `${probes}/{ADD,CONV_2D}/*`, "-b", backend, "--rules", folder, ...more, "--format", "json"],
      env,
    );
    const verified = results.flatMap(({ evidence }) => evidence.filter(({ probes }) => probes > 0).map(({ op }) => op));
    return [...new Set(verified)].filter((op) => op === "ADD" || op === "CONV_2D").sort();
  };

  beforeAll(() => {
    verify(measured, ...PROBES, "--write-probes", probes);
    const args = ["test/fixtures/pack-oracle.mjs", truth, ...models().map((name) => path.join(probes, name))];
    const lines = execFileSync(process.execPath, args, { encoding: "utf8", env: { ...process.env, ...env } });
    fs.writeFileSync(recording, lines.replaceAll(root, "/data/local/tmp"));
    const { status, stderr } = verify(measured, "--recorded", recording, probes, "--save-evidence", "device");
    expect(status, stderr).toBe(0);
  });

  test("the same seed gives the same probes", () => {
    const before = models();
    verify(measured, ...PROBES, "--write-probes", probes);
    expect(models()).toEqual(before);
  });

  test("it replays without the backend, and holds none of its words", () => {
    const { status, results } = verify(measured, "--replay", "--format", "json");
    expect([status, results[0].models.compared]).toEqual([0, models().length]);
    expect(brotliDecompressSync(fs.readFileSync(path.join(measured, "evidence/probes.br"))).includes("secret")).toBe(
      false,
    );
  });

  test("reports name it", () => {
    const model = path.join(
      probes,
      models().find((name) => name.startsWith("CONV_2D")),
    );
    const text = (folder: string) => rules(["check", model, "-b", "acme", "--rules", folder], env).stdout;
    expect(text(measured)).toMatch(/CONV_2D verified on \d+ probes against Acme 1/);
    expect(text(truth)).toContain("CONV_2D read from source");
  });

  test.each<[string, [string, string][], string[]]>([
    [
      "wording and names",
      [
        ["is narrow", "is slim"],
        ["narrow(", "slim("],
        ["t: Tensor", "x: Tensor"],
        ["t.dim", "x.dim"],
        ["rank:", "low:"],
      ],
      ["ADD", "CONV_2D"],
    ],
    ["a helper", [["777", "778"]], ["ADD"]],
    ["a check", [["<= 5", "<= 6"]], ["CONV_2D"]],
  ])("after a change to %s", (_, changes, left) => {
    expect(labels(pack(changes, measured))).toEqual(left);
  });

  test("labels hold for targets that the rules treat alike, and are not inherited", () => {
    expect(labels(measured, "acme:partitions=1")).toEqual(["ADD", "CONV_2D"]);
    expect(labels(measured, "acme:level=2")).toEqual([]);
    const heir = path.join(root, "heir");
    fs.cpSync(path.join(measured, "evidence"), path.join(heir, "evidence"), { recursive: true });
    fs.writeFileSync(path.join(heir, "backend.yaml"), "format: 1\nid: heir\nname: Heir\nextends: acme\n");
    expect(labels(heir, "heir", "--rules", measured)).toEqual([]);
  });

  test("a replay fails if agreement falls, and then saves nothing", () => {
    const worse = pack([["<= 4", "<= 3"]], measured);
    const { status, stdout } = verify(worse, "--replay", "--save-evidence", "device");
    expect([status, labels(worse)]).toEqual([1, ["CONV_2D"]]);
    expect(stdout).toContain("Agreement has fallen");
    const harmless = pack([["<= 5", "<= 6"]], measured);
    expect([verify(harmless, "--replay", "--save-evidence", "device").status, labels(harmless)]).toEqual([
      0,
      ["ADD", "CONV_2D"],
    ]);
  });

  test("a damaged archive or recording is an error with its place", () => {
    const damaged = pack([], measured);
    fs.truncateSync(path.join(damaged, "evidence/probes.br"), 100);
    expect(verify(damaged, "--replay")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("probes.br cannot be read"),
    });
    fs.writeFileSync(path.join(damaged, "bad.jsonl"), '{"model":"a"}\n\noops\n');
    expect(verify(damaged, "--recorded", path.join(damaged, "bad.jsonl")).stderr).toContain(
      "bad.jsonl:3: The line is not JSON.",
    );
  });
});

test("a line is matched to no model that merely shares its file's name", () => {
  const lines = [{ model: "/device/ADD/0.tflite" }, { model: "MUL/0.tflite" }];
  expect([...matchLines(lines, ["a/ADD/0.tflite", "a/MUL/0.tflite", "a/SUB/0.tflite"]).keys()]).toEqual([
    "a/ADD/0.tflite",
    "a/MUL/0.tflite",
  ]);
  expect(() => matchLines([{ model: "0.tflite" }], ["a/0.tflite", "b/0.tflite"])).toThrow(/fits both/);
});

test("a pack cannot make a command run", () => {
  const naming = (name: string) => verify(pack([["{ label", `{ name: ${name}, label`]]), ...PROBES);
  expect(naming("date")).toMatchObject({ status: 2, stderr: expect.stringContaining("No oracle is named date") });
  expect(naming('"echo hi"')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("must be a shipped oracle's name"),
  });
});

test.each([
  [[], "No shipped oracle runs acme"],
  [ORACLE, "litert-cpu is not set up"],
  [["--replay"], "has no recording"],
  [["--replay", "--seed", "1"], "--replay and --seed do not go together"],
  [["--count", "many"], "--count takes a whole number"],
  [[...ORACLE, "--ops", "CONV2D"], "Did you mean CONV_2D"],
  [["--set-up", "--python", "/no/such/python"], "Cannot set up litert-cpu"],
])("%j is refused", (args, message) => {
  expect(verify(truth, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
