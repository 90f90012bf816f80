/** The example delegate, built by its Makefile and loaded into stock LiteRT. */
import path from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { bytesData } from "../../../src/model/source.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { graphOf, type Step, subgraphOf } from "../../support/small-graph.js";
import { runTool, scratchFolder } from "../../support/tools.js";
import { probeModels, wholeModels } from "../inputs.js";
import { INCLUDE, type Job, lacksLiteRt, load, saved } from "../litert.js";

const folder = scratchFolder();
const library = path.join(folder, "libacme_delegate.so");
const VECTOR = "FLOAT32[2,3]";

/** Graphs in which each node reads earlier results. The pack takes neither ABS nor SUB. */
function randomModels(): string[] {
  const op = fc.constantFrom("ADD", "MUL", "SQUARE", "RELU", "TANH", "ABS", "SUB");
  const node = fc.tuple(op, fc.nat(), fc.nat(), fc.constantFrom("NONE", "NONE", "RELU", "RELU6"));
  return fc.sample(fc.array(node, { minLength: 4, maxLength: 14 }), { seed: 1, numRuns: 100 }).map((nodes, n) => {
    const steps = nodes.map(([name, a, b, activation], i): Step => {
      const [first, second] = [i + 1 - (a % Math.min(i + 2, 3)), b % (i + 2)];
      return ["ADD", "MUL", "SUB"].includes(name)
        ? [name, [first, second], [i + 2], { fused_activation_function: activation }]
        : [name, [first], [i + 2]];
    });
    const tensors = [`const ${VECTOR} = [1, -0.5, 0.25, 0, 2, -1]`, ...Array(steps.length + 1).fill(VECTOR)];
    return saved(folder, `random-${n}.tflite`, writeModel(graphOf(subgraphOf(tensors, ...steps))));
  });
}

async function predicted(backend: string, models: string[]): Promise<Map<string, number[][]>> {
  const args = ["--rules", "examples/delegate/acme", "--backend", backend, "--format", "json", "--fail-on", "never"];
  const { results } = JSON.parse(await runTool(process.execPath, ["bin/rules.cjs", "check", ...models, ...args], "."));
  return new Map(results.map(({ model, subgraphs }) => [model, subgraphs[0].partitions]));
}

describe.skipIf(lacksLiteRt)("the example delegate", () => {
  let random: string[];
  let models: string[];

  beforeAll(async () => {
    await runTool("make", [`TFLITE_INCLUDE=${INCLUDE}`, `OUT=${folder}`, "CXXFLAGS=-O0"], "examples/delegate");
    const probes = probeModels().filter(({ name }) => /\/(ADD|MUL|SQUARE|RELU|TANH|GRAPH)\//.test(name));
    random = randomModels();
    models = [...random, ...[...probes, ...wholeModels()].map(({ name, bytes }) => saved(folder, name, bytes))];
  });

  it.each([
    { runtime: "2", partitions: "0" },
    { runtime: "1", partitions: "0" },
    { runtime: "2", partitions: "1" },
  ])("claims exactly the partitions that rules check predicts, with %j", async (options) => {
    const expected = await predicted(`acme:runtime=${options.runtime},partitions=${options.partitions}`, models);
    const lines = await load(
      "partitions",
      library,
      models.map((model): Job => [model, options]),
    );
    const claimed = models.flatMap((model, i) => (lines[i] ? [[model, JSON.parse(lines[i])]] : []));
    expect(claimed).toEqual(claimed.map(([model]) => [model, expected.get(model)]));
    expect(claimed.length).toBeGreaterThan(0.95 * models.length);
    const split = claimed.filter(([, partitions]) => partitions.length > 1).length;
    expect(split > 20).toBe(options.partitions === "0");
  });

  it("claims what an earlier delegate has left", async () => {
    const expected = await predicted("acme", random);
    const lines = await load(
      "partitions",
      library,
      random.map((model): Job => [model, { runtime: "1" }, {}]),
    );
    const nodes = (partitions: number[][]) => new Set(partitions.flat());
    expect(lines.map((line) => nodes(JSON.parse(line)))).toEqual(random.map((model) => nodes(expected.get(model))));
  });

  it("computes what the CPU does", async () => {
    const jobs = random.flatMap((model): Job[] => [[model, {}], [model]]);
    const outputs = (await load("outputs", library, jobs)).map((line) => JSON.parse(line).flat());
    for (const [i, model] of random.entries()) {
      const [ours, theirs] = outputs.slice(2 * i);
      const errors = theirs.map((value, k) => Math.abs(ours[k] - value) / (1 + Math.abs(value)));
      expect(Math.max(...errors), model).toBeLessThan(1e-4);
    }
  });

  it("runs the custom op under the ID of each runtime", async () => {
    const graph = graphOf(subgraphOf([VECTOR, VECTOR, VECTOR], ["CUSTOM", [0], [1]], ["NEG", [0], [2]]));
    const factor = bytesData(new Uint8Array(Float32Array.of(-4).buffer));
    Object.assign(graph.subgraphs[0].nodes[0], { customName: "acme-scale", customOptions: factor, hasOptions: false });
    const model = saved(folder, "scale.tflite", writeModel(graph));
    const lines = await load("outputs", library, [
      [model, { runtime: "1" }],
      [model, { runtime: "2" }],
    ]);
    expect(lines).toHaveLength(2);
    for (const [scaled, negated] of lines.map((line) => JSON.parse(line)))
      expect(scaled).toEqual(negated.map((value) => 4 * value));
  });
});
