/** Generated code against the engine. CI takes every shipped pack, and OPRULES_PACKS=a,b picks some. */
import path from "node:path";
import { beforeAll, describe, it } from "vitest";
import type { Pack, Target } from "../../src/language/pack/pack.js";
import { defaultTarget } from "../../src/language/pack/target.js";
import { shippedIds } from "../../src/project/packs/files.js";
import { tensorflowFixtures } from "../support/tensorflow.js";
import { hasCompiler, lacking, scratchFolder } from "../support/tools.js";
import { openPack, probeModels, wholeModels } from "./inputs.js";
import { type Cases, cppOutcomes, engineOutcomes, expectSame, tsOutcomes } from "./outcome.js";
import { buildCpp, buildTs } from "./toolchain.js";

/** Between them, these have mappings, extensions, folds and kernels. All packs take minutes. */
const SAMPLE = ["neuron", "xnnpack", "kelvin"];
const IDS = process.env.OPRULES_PACKS?.split(",") ?? (process.env.CI ? shippedIds() : SAMPLE);
const folder = scratchFolder();

const models = [...probeModels(), ...wholeModels()];
const graphs = tensorflowFixtures();

/** The default; as few others as give each listed value a turn; and one with every switch and number changed. */
function targetsOf({ parameters }: Pack): Target[] {
  const entries = Object.entries(parameters);
  const listed = entries.map(([name, { values = [], default: usual }]) =>
    values.filter((value) => value !== usual).map((value) => [name, value]),
  );
  const turns = Array.from({ length: Math.max(0, ...listed.map(({ length }) => length)) }, (_, i) =>
    listed.flatMap((settings) => settings.slice(i, i + 1)),
  );
  const switched = entries
    .filter(([, { type, values, releases, numbering }]) => !values && (!releases || numbering) && type !== "string")
    .map(([name, { type, min = 0, default: usual }]) => [name, { bool: !usual, int: min, version: "1.0" }[type]]);
  return [[], ...turns, ...(switched.length > 0 ? [switched] : [])].map((settings) => ({
    ...defaultTarget(parameters),
    ...Object.fromEntries(settings),
  }));
}

const isTflite = (pack: Pack) => pack.dialect.catalogue.dialect === "tflite";

let packs: Pack[];
let modules: unknown[];
const programs: Promise<string>[] = [];

beforeAll(async () => {
  packs = await Promise.all(IDS.map((id) => openPack(id)));
  // One after another, and meanwhile the tests go on. Each build's failure shows in its own test.
  let queue: Promise<unknown> = Promise.resolve();
  for (const pack of lacking(hasCompiler) ? [] : packs) {
    programs.push(queue.then(() => (isTflite(pack) ? buildCpp(pack, path.join(folder, pack.id)) : "")));
    queue = Promise.allSettled(programs);
  }
  modules = await buildTs(packs, path.join(folder, "ts"));
});

describe.each(IDS)("%s", (id) => {
  let cases: Cases;
  let engine: unknown[][];

  beforeAll(() => {
    const pack = packs[IDS.indexOf(id)];
    const examples = [...pack.ops.values()].flatMap((op) => op.examples);
    const own = examples.map(({ graph, place }) => ({ name: `${place.file}:${place.line}`, graph }));
    cases = { pack, targets: targetsOf(pack), models: [...(isTflite(pack) ? models : graphs), ...own] };
    engine = engineOutcomes(cases);
    return () => {
      engine = [];
    };
  });

  it("is the same in TypeScript", () => {
    expectSame(cases, tsOutcomes(cases, modules[IDS.indexOf(id)]), engine);
  });

  it.skipIf(lacking(hasCompiler))("is the same in C++", async ({ skip }) => {
    skip(!isTflite(cases.pack), "C++ is generated for TFLite alone");
    expectSame(cases, await cppOutcomes(cases, await programs[IDS.indexOf(id)]), engine);
  });
});
