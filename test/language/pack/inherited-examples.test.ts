import { expect, test } from "vitest";
import { loadTexts } from "../../support/mapping.js";

test("a pack that narrows a parameter leaves out the inherited examples that set it", () => {
  const ops = `- ops: [ABS]
  examples:
    - { input: "FLOAT32[1]", expect: supported }
    - { input: "FLOAT32[1]", target: { runtime: "7" }, expect: supported }`;
  const backend = `format: 1
id: narrow
extends: acme
parameters:
  runtime: { type: version, values: ["8"], default: "8" }`;
  const { pack, diagnostics } = loadTexts({ "ops/a": ops }, { backend });
  expect(diagnostics).toEqual([]);
  expect(pack?.ops.get("ABS")?.examples).toHaveLength(1);
});
