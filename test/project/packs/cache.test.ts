import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ACME, BIN, chainModel, projects } from "../../support/project.js";

const project = projects();
const ARGS = "check m.tflite --rules acme --backend acme";

function cached() {
  const here = project({ ...ACME, "m.tflite": chainModel(["RELU"]) });
  const env = { OPRULES_CACHE: path.join(here.dir, "cache") };
  const entries = () =>
    fs.readdirSync(path.join(here.dir, "cache/packs")).map((name) => path.join(here.dir, "cache/packs", name));
  return { ...here, env, entries, verdict: () => here.json(ARGS, env).results[0].verdict };
}

test("an unchanged pack is not compiled again, and an edit of the same size is seen", () => {
  const { verdict, entries, write } = cached();
  expect(verdict()).toBe("full");
  const inodes = () => entries().map((file) => fs.statSync(file).ino);
  const before = inodes();
  verdict();
  expect(inodes()).toEqual(before);
  write({ "acme/ops/all.yaml": ACME["acme/ops/all.yaml"].replace("<= 4", ">= 4") });
  expect(verdict()).toBe("none");
});

test.each([
  ["cut short", (text) => text.slice(0, 100)],
  ["emptied", () => ""],
  ["changed into other valid code", (text) => text.replaceAll("<=4", ">4")],
])("an entry that was %s changes nothing", (_, damage) => {
  const { verdict, entries } = cached();
  verdict();
  const damaged = entries().filter((file) => {
    const text = fs.readFileSync(file, "utf8");
    fs.writeFileSync(file, damage(text));
    return damage(text) !== text;
  });
  expect(damaged).not.toEqual([]);
  expect(verdict()).toBe("full");
});

test("a cache that cannot be written changes nothing", () => {
  const { run, write, env } = cached();
  write({ cache: "a file where the folder should be" });
  expect(run(ARGS, env)).toMatchObject({ status: 0, stderr: "" });
});

test("parallel runs leave whole entries only", async () => {
  const { dir, env, entries, verdict } = cached();
  const start = () =>
    promisify(execFile)(process.execPath, [BIN, ...ARGS.split(" ")], { cwd: dir, env: { ...process.env, ...env } });
  const outputs = await Promise.all(Array.from({ length: 6 }, start));
  expect(new Set(outputs.map(({ stdout }) => stdout)).size).toBe(1);
  expect(entries()).toHaveLength(2);
  expect(verdict()).toBe("full");
});
