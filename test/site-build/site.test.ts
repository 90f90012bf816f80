import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { findAstro } from "../../src/site-build/astro.js";
import { publish } from "../../src/site-build/publish.js";
import { locator, webAddress } from "../../src/site-build/repository.js";
import { scratchFolder } from "../support/tools.js";

const scratch = scratchFolder();

function folderWith(files: Record<string, string>): string {
  const folder = fs.mkdtempSync(path.join(scratch, "f"));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  return folder;
}

const contents = (folder: string) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => !file.startsWith(".") && fs.statSync(path.join(folder, file)).isFile())
      .map((file) => [file.replaceAll(path.sep, "/"), fs.readFileSync(path.join(folder, file), "utf8")]),
  );

describe("the output folder", () => {
  test("a second build removes its own stale files, but not the user's or those that the user changed", () => {
    const out = folderWith({ CNAME: "mine" });
    publish(folderWith({ "index.html": "1", "a/old.js": "1", "edited.js": "1" }), out);
    fs.writeFileSync(path.join(out, "edited.js"), "mine");
    publish(folderWith({ "index.html": "2" }), out);
    expect(contents(out)).toEqual({ CNAME: "mine", "edited.js": "mine", "index.html": "2" });
  });

  test("a file in the way stops it before anything is written", () => {
    const out = folderWith({ "index.html": "mine" });
    expect(() => publish(folderWith({ "a.js": "1", "index.html": "1" }), out)).toThrow(/index\.html is in the way/);
    expect(fs.readdirSync(out)).toEqual(["index.html"]);
  });

  test.each([
    ["a path", "../keep"],
    ["a link", "up/keep"],
  ])("a forged record reaches nothing outside it through %s", (_, forged) => {
    const parent = folderWith({ keep: "1" });
    const out = path.join(parent, "out");
    publish(folderWith({ keep: "1" }), out);
    fs.symlinkSync(parent, path.join(out, "up"), "junction");
    const record = path.join(out, ".oprules-site.json");
    fs.writeFileSync(record, fs.readFileSync(record, "utf8").replace("keep", forged));
    publish(folderWith({ "index.html": "1" }), out);
    expect(fs.existsSync(path.join(parent, "keep"))).toBe(true);
  });
});

test("Astro is found in the working folder, and else the message says how to install it", () => {
  const [bare, older, fitting] = [undefined, "4.0.0", "5.1.0"].map((version) =>
    folderWith(version ? { "node_modules/astro/package.json": JSON.stringify({ version }) } : {}),
  );
  expect(findAstro([bare, older, fitting])).toBe(fs.realpathSync(path.join(fitting, "node_modules/astro")));
  expect(() => findAstro([bare, older])).toThrow("npm install --save-dev astro@5");
});

describe("links to edit a rule", () => {
  test.each([
    ["git@github.com:acme/npu.git", "https://github.com/acme/npu"],
    ["https://user:token@git.example.com/acme/npu.git", "https://git.example.com/acme/npu"],
    ["ssh://git@git.example.com:22/group/acme/npu", "https://git.example.com/group/acme/npu"],
    ["/srv/git/npu.git", undefined],
  ])("%s", (remote, address) => expect(webAddress(remote)).toBe(address));

  test("come from the option or the remote, for a tracked pack only", () => {
    const repository = folderWith({ "packs/acme/backend.yaml": "", "other/backend.yaml": "" });
    for (const command of ["init -q -b trunk", "remote add origin git@example.com:acme/npu.git", "add packs"])
      execFileSync("git", command.split(" "), { cwd: repository });
    const folders = ["packs/acme", "other"].map((name) => ({
      dir: path.join(repository, name),
      shown: `/somewhere/${name}`,
    }));
    const place = (file: string) => ({ file: `/somewhere/${file}`, line: 7, column: 1 });
    const tracked = place("packs/acme/ops/a b.yaml");
    expect(locator(folders, undefined)(tracked).url).toBe(
      "https://example.com/acme/npu/edit/trunk/packs/acme/ops/a%20b.yaml#L7",
    );
    expect(locator(folders, "https://example.org/e")(tracked).url).toBe(
      "https://example.org/e/packs/acme/ops/a%20b.yaml#L7",
    );
    expect(locator(folders, undefined)(place("other/backend.yaml"))).toEqual({ file: "other/backend.yaml", line: 7 });
  });
});

const OUT = path.join(scratch, "out");
const BROKEN = folderWith({ "backend.yaml": "format: 1\nid: acme\n", "ops/a.yaml": "- ops: [ADDD]\n" });

test.each([
  [[], 2, "rules site --out DIR"],
  [["--out", "package.json"], 2, "is a file"],
  [["--out", OUT, "--base", "https://example.com/"], 2, "--base takes a path"],
  [["--out", OUT, "--edit-url", "javascript:alert(1)"], 2, "--edit-url takes an address"],
  [["--out", OUT, "-b", "neuro"], 2, "Did you mean neuron?"],
  [["--out", OUT, "-b", "acme", "--rules", BROKEN], 1, "Unknown op ADDD"],
])("wrong call %# writes nothing", (args, status, message) => {
  const run = spawnSync(process.execPath, ["bin/rules.cjs", "site", ...args], { encoding: "utf8" });
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(message)]);
  expect(fs.existsSync(OUT)).toBe(false);
});
