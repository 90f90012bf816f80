import { expect, test } from "vitest";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { Packs } from "../../../src/project/packs/packs.js";
import { openBackends } from "../../../src/project/targets.js";
import { PLAIN } from "../../../src/report/style.js";
import { formatOverview } from "../../../src/report/text/overview.js";
import { probes } from "../../support/probes.js";

const forTflite = async (brief = false) =>
  (await openBackends(await Packs.open(), [], brief)).filter(({ pack }) => pack.dialect === "tflite");
const sample = () => [...probes()].filter((_, i) => i % 97 === 0);

test("all backends in one run, as built, say what each says alone from its rule files", async () => {
  const together = await forTflite();
  const sources = await Packs.open();
  const packs = await Promise.all(together.map(async ({ pack }) => (await sources.load(pack.id)).compiled));
  expect(together.some(({ pack }) => pack.precompiled)).toBe(true);
  for (const { name, bytes } of sample()) {
    const graph = readGraph(bytesSource(bytes));
    const alone = ({ target }, i) => checkGraph(new Backend(packs[i], target), readGraph(bytesSource(bytes)), name);
    expect(together.map((backend) => checkGraph(backend, graph, name))).toEqual(together.map(alone));
  }
});

test("brief results make the same overview", async () => {
  const [full, brief] = await Promise.all([false, true].map((is) => forTflite(is)));
  for (const { name, bytes } of [...sample(), ...[...probes()].filter(({ name }) => name.includes("GRAPH"))]) {
    const graph = readGraph(bytesSource(bytes));
    const overview = (backends) =>
      formatOverview(
        backends.map((backend) => checkGraph(backend, graph, name)),
        { style: PLAIN, overview: true, packs: backends.map(({ pack }) => pack) },
      );
    expect(overview(brief)).toBe(overview(full));
  }
});
