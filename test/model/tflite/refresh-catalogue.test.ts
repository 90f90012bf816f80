import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "oprules-"));
const [schema, out] = ["toy.fbs", "catalogue.json"].map((name) => join(folder, name));
afterAll(() => rmSync(folder, { recursive: true }));

function refresh(ops: string) {
  writeFileSync(
    schema,
    `enum BuiltinOperator : int32 { ${ops} } // enum Commented { OUT }
    enum Mood : byte { CALM, WILD = 4 }
    union BuiltinOptions { SpinTwiceOptions }
    table SpinTwiceOptions { old: int (deprecated); mood: Mood = WILD; turns: [long]; fast: bool = true; }`,
  );
  return spawnSync(process.execPath, ["scripts/refresh-catalogue.mjs", schema, out], { encoding: "utf8" });
}

test("a schema becomes codes, slots and defaults", () => {
  expect(refresh("REST = 6, SPIN_TWICE").status).toBe(0);
  const fields = [
    ["mood", 1, "int8", false, 4, "Mood"],
    ["turns", 2, "int64", true, 0],
    ["fast", 3, "bool", false, 1],
  ];
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual({
    format: 1,
    ops: { REST: [6], SPIN_TWICE: [7, "SpinTwiceOptions"] },
    tables: { SpinTwiceOptions: [1, 1, fields] },
    enums: { Mood: { CALM: 0, WILD: 4 } },
  });
});

test("an options table that belongs to no op stops the refresh", () => {
  expect(refresh("REST")).toMatchObject({ status: 1, stderr: expect.stringContaining("SpinTwiceOptions") });
});
