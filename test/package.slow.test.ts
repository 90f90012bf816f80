/** The package as users get it, and the two stories of the manual, each run from its page in an empty folder. */
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { chainModel, projects } from "./support/project.js";
import { lacking, scratchFolder } from "./support/tools.js";

const ROOT = path.resolve(".");
const MODEL = fs.readFileSync("examples/models/classifier.tflite");
const project = projects();
const [staged, installed] = [scratchFolder(), scratchFolder()];
const bin = path.join(installed, "node_modules/oprules/bin/rules.cjs");
/** More Node executables to try the package on, joined as in PATH. */
const OTHER_NODES = process.env.OTHER_NODES?.split(path.delimiter) ?? [];

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const install = (cwd: string, spec: string) =>
  run(cwd, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", spec);
const blocksOf = (page: string, language: string) =>
  [...fs.readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    (match) => match[1],
  );

function sizeOf(dir: string): number {
  return fs
    .readdirSync(dir, { recursive: true, encoding: "utf8" })
    .reduce((total, name) => total + fs.lstatSync(path.join(dir, name)).size, 0);
}

beforeAll(() => {
  // Packing would build again, under the feet of the other tests, so a copy is packed as it has been built.
  const manifest = JSON.parse(fs.readFileSync("package.json", "utf8"));
  for (const name of [...manifest.files, "README.md", "LICENSE"])
    if (!name.startsWith("!")) fs.cpSync(name, path.join(staged, name), { recursive: true });
  fs.writeFileSync(path.join(staged, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename }] = JSON.parse(run(staged, "npm", "pack", "--json"));
  fs.writeFileSync(path.join(installed, "package.json"), '{ "type": "module" }');
  fs.writeFileSync(path.join(installed, "model.tflite"), MODEL);
  install(installed, path.join(staged, filename));
});

test("it is under 40 MB with its dependencies, and checks a model without compiling a pack", () => {
  expect(sizeOf(path.join(installed, "node_modules"))).toBeLessThan(40e6);
  const cache = path.join(installed, "cache");
  const { stdout } = spawnSync("node_modules/.bin/rules", ["check", "model.tflite"], {
    cwd: installed,
    encoding: "utf8",
    env: { ...process.env, OPRULES_CACHE: cache },
  });
  expect(stdout).toMatch(/neuron +partial +27 +87%/);
  expect(fs.existsSync(cache)).toBe(false);
});

test("the library runs, and its types resolve", () => {
  const source = `import { check, readModel, type Report } from "oprules";
const report: Report = await check("model.tflite", { backends: ["neuron"] });
// @ts-expect-error a verdict is one of four words
const wrong: "maybe" | undefined = report.results[0]?.verdict;
console.log(wrong);
export const nodesIn = (bytes: Uint8Array): number | undefined => readModel(bytes).subgraphs[0]?.nodes.length;
`;
  fs.writeFileSync(path.join(installed, "use.ts"), source);
  run(
    installed,
    process.execPath,
    path.join(ROOT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "use.ts",
  );
  expect(run(installed, process.execPath, "use.js")).toBe("partial\n");
});

test.skipIf(lacking(OTHER_NODES.length))("it says the same on other releases of Node", () => {
  expect(OTHER_NODES).not.toEqual([]);
  const outputsOn = (node: string) => {
    const { dir } = project(Object.fromEntries(["model", ..."abcdefgh"].map((name) => [`${name}.tflite`, MODEL])));
    const commands = [
      "init acme",
      "check --rules acme",
      "check .",
      "check model*.tflite --rules acme --format json",
      "map model.tflite -b neuron",
      "codegen -b neuron --lang ts --out g",
    ];
    const env = { ...process.env, OPRULES_CACHE: path.join(dir, "cache") };
    return commands
      .map((args) => spawnSync(node, [bin, ...args.split(" ")], { cwd: dir, encoding: "utf8", env }))
      .map(({ status, stdout, stderr }) => ({ status, stdout, stderr }));
  };
  const expected = outputsOn(process.execPath);
  expect(expected.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0, 0]);
  for (const node of OTHER_NODES) expect(outputsOn(node)).toEqual(expected);
});

test.skipIf(lacking(OTHER_NODES.length))("only the Node that built it is given compiled code", () => {
  const spy = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    console.error(options.cachedData ? "compiled" : "source");
  }
};
require(process.argv[1]);`;
  const scriptsOn = (node: string) => {
    const { stderr } = spawnSync(node, ["-e", spy, bin, "check", "model.tflite"], { cwd: installed, encoding: "utf8" });
    return [...new Set(stderr.trim().split("\n"))];
  };
  expect(scriptsOn(process.execPath)).toEqual(["compiled"]);
  for (const node of OTHER_NODES) expect(scriptsOn(node)).toEqual(["source"]);
});

test("a team guards its models as docs/ci.md says", () => {
  const [config] = blocksOf("docs/ci.md", "yaml");
  const team = project(
    { "oprules.yaml": config, "models/vision/classifier.tflite": MODEL, "models/small.tflite": chainModel(["RELU"]) },
    bin,
  );
  for (const line of blocksOf("docs/ci.md", "sh")[0].trim().split("\n"))
    expect(team.run(line.replace("rules ", "")).status).toBe(0);
  team.write({ "models/small.tflite": chainModel(["RELU", "custom:Mine"]) });

  const step = parse(fs.readFileSync("action.yml", "utf8")).runs.steps.at(-1).run;
  const env = {
    ...process.env,
    GITHUB_ACTION_PATH: path.dirname(path.dirname(bin)),
    GITHUB_STEP_SUMMARY: path.join(team.dir, "summary"),
    RULES_ARGS: "",
  };
  const { status, stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", step], {
    cwd: team.dir,
    encoding: "utf8",
    env,
  });
  // For each target: the new finding, and the falls in the verdict, the share of nodes and the share of work.
  expect(stdout.match(/^::error file=[^,]*/gm)).toEqual(Array(8).fill("::error file=models/small.tflite"));
  expect(team.read("summary")).toContain("2 of 4 checks failed");
  expect(status).toBe(1);
});

test("a vendor gets a checked pack, a mapper and a site as docs/editing.md says", () => {
  const vendor = project({ "model.tflite": MODEL }, bin);
  const commands = blocksOf("docs/editing.md", "sh")[0]
    .trim()
    .split("\n")
    .map((line) => line.replace("rules ", ""));
  const site = commands.pop();
  for (const command of commands) expect(vendor.run(command)).toMatchObject({ status: 0, stderr: "" });
  expect(fs.readdirSync(path.join(vendor.dir, "generated")).some((name) => name.endsWith(".cc"))).toBe(true);
  const schema = /\$schema=(.*)/.exec(vendor.read("acme/ops/builtins.yaml"))[1];
  expect(JSON.parse(vendor.read(path.join("acme/ops", schema))).title).toBe("OpsFile");

  const [, astro] = /npm install.* (astro\S*)/.exec(vendor.run(site).stderr);
  vendor.write({ "package.json": "{}" });
  install(vendor.dir, astro);
  expect(vendor.run(site).status).toBe(0);
  expect(vendor.read("site/backends/acme/index.html")).toContain("com.example.acme");
});

// This installs all that the build needs, from the last commit, so only CI does it.
test.runIf(process.env.CI)("it installs from a git URL", () => {
  const { dir } = project({ "package.json": "{}", "model.tflite": MODEL });
  install(dir, `git+${pathToFileURL(ROOT)}`);
  expect(run(dir, "node_modules/.bin/rules", "check", "model.tflite")).toMatch(/neuron +partial +27 +87%/);
});

// npm prepares a git package differently with --global, which is how pre-commit installs the hook.
test.runIf(process.env.CI)("it installs globally from a git URL", () => {
  const { dir } = project({ "model.tflite": MODEL });
  const flags = ["--global", "--install-links", `--prefix=${dir}`, "--prefer-offline"];
  run(dir, "npm", "install", ...flags, `git+${pathToFileURL(ROOT)}`);
  expect(run(dir, "bin/rules", "check", "model.tflite")).toMatch(/neuron +partial +27 +87%/);
});
