/** What a reviewer of generated code, and a programmer who calls it, can count on. */
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { WIDTH } from "../../src/codegen/common/layout.js";
import { generate, LANGUAGES } from "../../src/codegen/generate.js";
import { writeAll } from "../../src/codegen/output.js";
import type { Pack } from "../../src/language/pack/pack.js";
import { scratchFolder } from "../support/tools.js";
import { openPack } from "./inputs.js";
import { runTsc } from "./toolchain.js";

const folder = scratchFolder();
let pack: Pack;

beforeAll(async () => {
  pack = await openPack("neuron");
});

describe.each(LANGUAGES)("%s", (language) => {
  const source = () => [...generate(pack, language).values()].join("");

  it("keeps within the line width", () => {
    expect(source().match(new RegExp(`^.{${WIDTH + 1},}$|.*[ \\t]$`, "gm"))).toBeNull();
  });

  it("cites every rule, and states a shared one once", () => {
    const text = source();
    const rules = [...pack.ops.values()].flatMap((op) => op.rules);
    expect(rules.filter(({ id }) => !text.includes(`"${id}"`))).toEqual([]);
    const shared = rules.filter(({ id }) => id.includes("/all/"));
    expect(shared.length).toBeGreaterThan(100);
    for (const id of new Set(shared.map((rule) => rule.id))) expect(text.split(`"${id}"`)).toHaveLength(2);
  });
});

it("types the operations, their operands and the options", async () => {
  writeAll(folder, generate(await openPack("acme", "examples/delegate/acme"), "ts"));
  const user = `import { type AddOptions, DEFAULT_TARGET, EXTENSIONS, type Operation } from "./acme";
    export function use(operation: Operation): unknown {
      if (operation.op === "EXTENSION") return operation.extension.id;
      if (operation.op !== "MUL") return undefined;
      const [code, type]: [1, "VECTOR" | undefined] = [operation.code, operation.inputs[1].type];
      // @ts-expect-error
      return [code, type, operation.inputs[2]];
    }
    export const good: AddOptions = { fused_activation_function: "RELU", pot_scale_int16: true };
    // @ts-expect-error
    export const bad: AddOptions = { ...good, fused_activation_function: "GELU" };
    export const id: number = EXTENSIONS["com.example.acme.scale"].operands.factor(DEFAULT_TARGET);`;
  writeFileSync(path.join(folder, "user.ts"), user);
  expect(await runTsc(["user.ts"], folder)).toBe("");
});

it.each([
  ["docs/vendor-guide.md", "examples/plugin", ["backend.yaml", "api.yaml", "ops/elementwise.yaml", "builder.cc"]],
  ["examples/delegate/README.md", "examples/delegate/acme", ["extensions.yaml", "ops/scale.yaml", "../delegate.cc"]],
])("is what %s shows", async (guide, example, names) => {
  const written = names.map((name) => readFileSync(path.join(example, name), "utf8"));
  const unindented = (text: string) => text.replace(/^ +/gm, "");
  const all = unindented([...written, ...generate(await openPack("acme", example), "cpp").values()].join(""));
  const blocks = [...readFileSync(guide, "utf8").matchAll(/^```(?:yaml|cpp)\n(.*?)^```/gms)];
  expect(blocks.length).toBeGreaterThan(3);
  for (const [, block] of blocks) expect(all.includes(unindented(block)), block).toBe(true);
});
