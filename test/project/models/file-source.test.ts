import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { withFile } from "../../../src/project/models/file-source.js";

const folder = mkdtempSync(join(tmpdir(), "oprules-"));
const path = join(folder, "saved_model.pb");
afterAll(() => rmSync(folder, { recursive: true }));

test("a file is read by position, and only while it is open", () => {
  writeFileSync(path, "abcdef");
  expect(withFile(path, (source) => [source.size, ...source.read(2, 2)])).toEqual([6, 99, 100]);
  expect(() => withFile(path, (source) => source).read(0, 1)).toThrow("after it was closed");
});

test("a missing file, a SavedModel's folder and a file that shrinks are explained", () => {
  writeFileSync(path, "abcdef");
  expect(() => withFile(join(folder, "none"), () => 0)).toThrow("no such file");
  expect(() => withFile(folder, () => 0)).toThrow("SavedModel");
  const shrink = () =>
    withFile(path, (source) => {
      truncateSync(path, 1);
      source.read(0, 6);
    });
  expect(shrink).toThrow("became shorter");
});
