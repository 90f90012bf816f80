import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { batchOf, FunctionReader, FunctionWriter } from "../../../src/project/packs/precompiled.js";
import { projects } from "../../support/project.js";

const project = projects();

test.each(["this", "another"])("functions keep their names across groups, as %s build of Node stored them", (which) => {
  const writer = new FunctionWriter();
  const numbers = [...Array(41).keys()];
  const names = numbers.map((i) => writer.add(`return "é${i}"`, i % 3 ? "common" : "rare"));
  expect(writer.add('return "é7"', "other")).toBe(names[7]);
  const rare = new Set(names.filter((_, i) => i % 3 === 0).map(batchOf));
  expect(names.filter((name, i) => i % 3 && rare.has(batchOf(name)))).toEqual([]);

  const { index, bytes } = writer.compile();
  const file = path.join(project({}).dir, "functions.bin");
  fs.writeFileSync(file, bytes);
  const reader = new FunctionReader(file, which === "this" ? index : { ...index, madeBy: "v0" });
  expect(names.map((name) => reader.named(name)())).toEqual(numbers.map((i) => `é${i}`));
  expect(reader.named("return 1")).toBeUndefined();
});
