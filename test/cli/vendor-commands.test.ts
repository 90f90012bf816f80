import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { ACME, BIN, chainModel, projects } from "../support/project.js";

const project = projects();
const FILES = { ...ACME, "m.tflite": chainModel(["RELU", "ADD"], "INT8[1,2,3,4]") };
const TIGHTER = { "acme/ops/all.yaml": ACME["acme/ops/all.yaml"].replace("<= 4", "<= 3") };

describe("diff", () => {
  test("of a revision and the working tree names the affected models, and can gate", () => {
    const { dir, run, write } = project(FILES);
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd: dir,
        stdio: "pipe",
      });
    git("init");
    git("add", ".");
    git("commit", "-m", "Start");
    expect(run("diff HEAD --fail-on lost,id")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No change/),
    });
    write(TIGHTER);
    expect(run("diff HEAD m.tflite --fail-on lost")).toMatchObject({
      status: 1,
      stdout: `From acme in HEAD to acme in the working tree

Tightened:
  - RELU: rank: At most 4 dimensions. Now input.rank <= 3; before, input.rank <= 4.

Models affected:
  - m.tflite: 100% in 1 partition becomes 50% in 1 partition. RELU (node 0): was supported, is unsupported.
`,
    });
    git("commit", "-am", "Tighten");
    expect(run("diff HEAD~1 HEAD --fail-on id --format markdown")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("### Tightened"),
    });
    expect(run("diff nosuch")).toMatchObject({ status: 2, stderr: expect.stringContaining("nosuch is not a folder") });
  });

  test("of two folders", () => {
    const [before, after] = [project({ ...FILES, ...TIGHTER }), project(FILES)];
    expect(after.json(`diff ${before.dir} acme`).comparisons[0].changes).toMatchObject([
      { kind: "loosened", ops: ["RELU"] },
    ]);
  });

  test("of two targets gates on a changed ID", () => {
    expect(project().run("diff neuron:runtime=7 neuron:runtime=8 --fail-on id")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("from 0x0100 to 0x0200"),
    });
  });
});

describe("explain", () => {
  const { run, json } = project(FILES);

  test("agrees with check on which rules there are, and on their ids", () => {
    const kernels = project({
      "acme/backend.yaml": `${ACME["acme/backend.yaml"]}placement: { kind: kernel }`,
      "acme/ops/a.yaml": `- ops: [RELU, TANH]
  require:
    tanh: { when: input.rank > 1 && node.op == TANH, check: input.constant, says: S. }
    old: { let: { old: 'target.runtime < "8"' }, when: old && input.constant, check: input.rank > 1, says: S. }
    any: { when: input.rank > 1 || node.op == TANH, check: input.constant, says: S. }
- { ops: all, kernels: { fast: { when: input.constant, use: optimized, says: Fast. } } }`,
    });
    const [
      {
        rules,
        kernels: [{ rule }],
      },
    ] = kernels.json("explain RELU --rules acme -b acme").backends;
    expect(rules.map((each) => each.rule)).toEqual(["acme/RELU/any"]);
    expect(kernels.json(`explain ${rule} --rules acme`).rules).toMatchObject([{ says: "Fast." }]);
    expect(kernels.run("explain acme/NO_SUCH/op --rules acme").status).toBe(2);
  });

  test("an op, in any case", () => {
    expect(run("explain relu --rules acme -b acme").stdout).toMatch(
      /^RELU on acme: supported if.*\n {2}- At most 4 dimensions\. \[acme\/RELU\/rank\]\n$/,
    );
    expect(run("explain CONV2D").stderr).toContain("Did you mean CONV_2D?");
  });

  test("a rule", () => {
    expect(json("explain acme/RELU/rank --rules acme").rules).toMatchObject([
      { check: "input.rank <= 4", source: "acme/ops/all.yaml:3" },
    ]);
    expect(run("explain acme/RELU/rnak --rules acme").stderr).toContain("Did you mean acme/RELU/rank?");
  });

  test("a node, with the checks that passed too", () => {
    const checksOf = (node: number) =>
      json(`explain m.tflite --node ${node} --rules acme -b acme:runtime=7`).backends[0].checks;
    expect(checksOf(0)).toMatchObject([{ outcome: "passed", found: { "input.rank": 4 } }]);
    expect(checksOf(1)).toMatchObject([{ outcome: "failed", found: { "input.type": "INT8" } }]);
    expect(run("explain m.tflite --node 2")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("has 2 nodes"),
    });
  });
});

test("backends lists a user's packs with the shipped ones", () => {
  const { run, json } = project(FILES);
  expect(json("backends --rules acme").backends).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: "acme", ops: 2 }),
      expect.objectContaining({ id: "neuron" }),
    ]),
  );
  expect(run("backends acme --rules acme").stdout).toContain("runtime: 7, 8; by default 8");
});

describe("init", () => {
  test.each([
    "init new-npu",
    "init new-npu --plugin",
    "init new-npu --extends neuron",
    "init new-npu --extends kelvin",
  ])("%s makes a clean pack", (args) => {
    const { run, json } = project(FILES);
    expect(run(args).status).toBe(0);
    expect(json("check --rules new-npu").diagnostics).toEqual([]);
    expect(json("check m.tflite --rules new-npu -b new-npu").results).toHaveLength(1);
  });

  test.each(["init acme", "init ../out", "init x --extends nope", "init x --plugin --extends neuron"])(
    "%s is refused",
    (args) => {
      const { run, read } = project(FILES);
      expect(run(args).status).toBe(2);
      expect(read("acme/backend.yaml")).toBe(ACME["acme/backend.yaml"]);
    },
  );
});

test("--watch answers each edit, and ends at Ctrl-C", async () => {
  const { dir, write } = project(FILES);
  const child = spawn(process.execPath, [BIN, "check", "--rules", "acme", "--watch"], { cwd: dir });
  let output = "";
  child.stdout.on("data", (data) => {
    output += data;
  });
  const shows = (text: string) => expect.poll(() => output, { timeout: 60_000 }).toContain(text);
  try {
    await shows("no errors in 2 ops");
    write({ "acme/ops/b.yaml": "- ops: [TANHH]\n" });
    await shows("Did you mean TANH?");
    write({ "acme/ops/b.yaml": "- ops: [TANH]\n" });
    await shows("no errors in 3 ops");
  } finally {
    child.kill("SIGINT");
  }
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
});
