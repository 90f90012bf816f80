/** No shipped rule is quadratic. This counts steps; the benchmark measures time. */
import { expect, test } from "vitest";
import { SHAPES } from "../../bench/shapes.js";
import { checkGraph } from "../../src/engine/check.js";
import { Packs } from "../../src/project/packs/packs.js";
import { openBackends } from "../../src/project/targets.js";

const packs = await Packs.open();
// Each is opened alone, so that none takes its results from another.
const specs = [...packs.ids, "xnnpack:tensorflow=2.19.1", "ethos-u:npu=u85"];
const backends = (await Promise.all(specs.map((spec) => openBackends(packs, [spec]))))
  .flat()
  .filter(({ pack }) => pack.dialect === "tflite");

test.each(Object.entries(SHAPES))("ten times the %s take at most 12 times the steps", (_, make) => {
  const [small, large] = [make(100), make(1000)];
  const steps = (backend, graph) => {
    checkGraph(backend, { ...graph }, "model");
    return backend.meter.taken;
  };
  const quadratic = backends.filter((backend) => steps(backend, large) > 12 * Math.max(100, steps(backend, small)));
  expect(quadratic.map(({ pack }) => pack.id)).toEqual([]);
});
