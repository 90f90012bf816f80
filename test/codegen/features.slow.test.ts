/** Fusions, quantization, parameters and tables in generated code, as a delegate and as a plugin groups nodes. */
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { defaultTarget } from "../../src/language/pack/target.js";
import { hasCompiler, lacking, scratchFolder } from "../support/tools.js";
import { blockwise, featurePack, randomChains } from "./features.js";
import { probeModels, wholeModels } from "./inputs.js";
import { type Cases, cppOutcomes, engineOutcomes, expectSame, tsOutcomes } from "./outcome.js";
import { buildCpp, buildTs } from "./toolchain.js";

const folder = scratchFolder();
const packs = [featurePack("delegate").pack, featurePack("plugin", "{ kind: partition, plugin: true }").pack];
const made = [blockwise(), ...randomChains(600)].map((graph, i) => ({ name: `graph ${i}`, graph }));
const mapped = probeModels().filter(({ graph }) => graph.subgraphs[0].nodes.some(({ op }) => packs[0].ops.has(op)));
let modules: Awaited<ReturnType<typeof buildTs>>;

beforeAll(async () => {
  modules = await buildTs(packs, path.join(folder, "ts"));
});

describe.each(packs)("$id", (pack) => {
  const usual = defaultTarget(pack.parameters);
  const models = pack.placement.plugin ? made : [...made, ...mapped, ...wholeModels()];
  const cases: Cases = { pack, targets: [usual, { ...usual, soc: "small" }], models };
  let engine: unknown[][];

  beforeAll(() => {
    engine = engineOutcomes(cases);
  });

  it("is the same in TypeScript", () => {
    expect(JSON.stringify(engine)).toContain("ADD/both");
    expectSame(cases, tsOutcomes(cases, modules[packs.indexOf(pack)]), engine);
  });

  it.skipIf(lacking(hasCompiler))("is the same in C++", async () => {
    const program = await buildCpp(pack, path.join(folder, pack.id));
    expectSame(cases, await cppOutcomes(cases, program), engine);
    if (pack.placement.plugin) return;
    for (const setting of REFUSED)
      await expect(cppOutcomes({ pack, targets: [setting], models: made.slice(0, 1) }, program)).rejects.toThrow();
  });
});

const REFUSED = [{ soc: "unlisted" }, { sdk: "latest" }, { cores: 0 }, { cores: 9 }, { cores: 1.5 }, { other: 1 }];

it.each(REFUSED)("TypeScript refuses the target %j", (target) => {
  expect(() => modules[0].validate(made[0].graph, target)).toThrow(RangeError);
});
