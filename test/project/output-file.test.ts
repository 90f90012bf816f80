import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { readText } from "../../src/project/files.js";
import { refuseOverwriting, Spool, writeOutput } from "../../src/project/output-file.js";
import { projects } from "../support/project.js";

const project = projects();

function folder() {
  const { dir, read } = project({ old: "old" });
  return { dir, read, at: (name: string) => path.join(dir, name), list: () => fs.readdirSync(dir).sort() };
}

test("an output goes through a link, even to a file that does not exist yet", async () => {
  const { at, read } = folder();
  fs.symlinkSync("old", at("link"));
  fs.symlinkSync("sub/new", at("dangling"));
  await writeOutput(at("link"), "a");
  await writeOutput(at("dangling"), ["b", Buffer.from("c")]);
  expect([read("old"), read("sub/new"), fs.readlinkSync(at("link"))]).toEqual(["a", "bc", "old"]);
});

test("no name of an input may be an output", () => {
  const { at } = folder();
  fs.symlinkSync("old", at("soft"));
  fs.linkSync(at("old"), at("hard"));
  fs.symlinkSync(".", at("here"));
  for (const name of ["old", "soft", "hard", "here/old", "here/unwritten", "missing/../old"])
    expect(() => refuseOverwriting("--out", [`${at(".")}/${name}`], [at("old"), at("unwritten")])).toThrow("overwrite");
  expect(() => refuseOverwriting("--out", [at("new"), at("here/new")], [])).toThrow("twice");
  expect(() => refuseOverwriting("--out", [at("new")], [at("old")])).not.toThrow();
});

test("a failure midway leaves the old file alone, and names it", async () => {
  const { at, read, list } = folder();
  function* failing() {
    yield "half";
    throw new Error("no space");
  }
  await expect(writeOutput(at("old"), failing())).rejects.toMatchObject({ path: at("old") });
  expect([list(), read("old")]).toEqual([["old"], "old"]);
});

test("Ctrl-C midway ends the process once the new file is whole", () => {
  const { at, dir, read, list } = folder();
  const contents = `import { writeOutput } from "./src/project/output-file.ts";
    function* parts() { yield "a"; process.kill(process.pid, "SIGINT"); yield "b"; }
    writeOutput("old", parts()).then(() => setTimeout(() => {}, 5000));`;
  buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, platform: "node", outfile: at("run.cjs") });
  expect(spawnSync(process.execPath, ["run.cjs"], { cwd: dir }).signal).toBe("SIGINT");
  expect([list(), read("old")]).toEqual([["old", "run.cjs"], "ab"]);
});

test("a spool that outgrows memory shows no file", async () => {
  const { at, read, list } = folder();
  const spool = new Spool(at("new"));
  const line = `${"é".repeat(99_999)}\n`;
  for (let i = 0; i < 25; i++) spool.write(line);
  expect(list()).toEqual(["old"]);
  await writeOutput(at("new"), spool.drain("head"));
  expect(read("new") === `head${line.repeat(25)}`).toBe(true);
});

test("text past the limit is refused", () => {
  const { dir } = project({ big: "x".repeat(2 ** 20 + 1) });
  expect(() => readText(path.join(dir, "big"), 1)).toThrow("larger than the limit of 1 MiB");
});
