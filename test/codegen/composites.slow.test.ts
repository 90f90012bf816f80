/** Generated code finds a composite by its name, and leaves out the body of one that it takes. */
import path from "node:path";
import { it } from "vitest";
import { COMPOSITE_OPS, nestedModel, normModel } from "../support/composites.js";
import { hasCompiler, lacking, scratchFolder } from "../support/tools.js";
import { packOf } from "./inputs.js";
import { type Cases, cppOutcomes, engineOutcomes, expectSame, tsOutcomes } from "./outcome.js";
import { buildCpp, buildTs } from "./toolchain.js";

const folder = scratchFolder();
const pack = packOf({
  backend: {
    format: 1,
    id: "composites",
    placement: { kind: "partition", allOrNothing: "target.alone" },
    parameters: { alone: { type: "bool", default: false } },
  },
  "ops/a": [
    ...COMPOSITE_OPS,
    { ops: ["composite:acme.fast.*"], except: ["composite:acme.fast.not"] },
    { ops: ["STABLEHLO_COMPOSITE"], when: "target.alone", except: ["composite:acme.*"] },
  ],
});
const names = ["acme.norm", "acme.fast.one", "acme.fast.not", "acme.slow", "other"];
const graphs = names.flatMap((name) => [normModel(name, "EXP"), normModel(name, "TANH", 0), nestedModel(name, 3, 2)]);
const cases: Cases = {
  pack,
  targets: [{ alone: false }, { alone: true }],
  models: graphs.map((graph, i) => ({ name: `model ${i}`, graph })),
};

it("is the same in TypeScript", { timeout: 120_000 }, async () => {
  const [generated] = await buildTs([pack], path.join(folder, "ts"));
  expectSame(cases, tsOutcomes(cases, generated), engineOutcomes(cases));
});

it.skipIf(lacking(hasCompiler))("is the same in C++", async () => {
  expectSame(cases, await cppOutcomes(cases, await buildCpp(pack, path.join(folder, "cpp"))), engineOutcomes(cases));
});
