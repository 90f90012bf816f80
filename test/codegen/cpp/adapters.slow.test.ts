/** What the adapters read from a real interpreter, against what the model reader finds in the file. */

import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { generate } from "../../../src/codegen/generate.js";
import { writeAll } from "../../../src/codegen/output.js";
import { checkGraph } from "../../../src/engine/check.js";
import type { Node, Tensor } from "../../../src/model/graph.js";
import { OPS } from "../../../src/model/tflite/catalogue.js";
import { Packs } from "../../../src/project/packs/packs.js";
import { openBackends } from "../../../src/project/targets.js";
import { DIALECT } from "../../support/mapping.js";
import { CXX, runTool, scratchFolder } from "../../support/tools.js";
import { openPack, probeModels, wholeModels } from "../inputs.js";
import { HARNESS, INCLUDE, type Job, lacksHeaders, lacksLiteRt, load, saved } from "../litert.js";
import { STRICT, supportObject } from "../toolchain.js";
import { optionNumbers, schemeOf } from "../views.js";

const folder = scratchFolder();
const compile = (...args: string[]) => runTool(CXX, [...STRICT, "-I.", "-isystem", INCLUDE, ...args], folder);
const harness = (name: string) => path.join(HARNESS, name);

function tensorRow({ type, variable, sparsity, quantization, data, shape, signature }: Tensor) {
  const { axis = 0, blockSize = 0, scales = [], zeroPoints = [] } = quantization ?? {};
  const flags = [variable, sparsity].map((flag) => (flag ? 1 : 0));
  const lists = [shape, signature?.length ? signature : shape, scales, zeroPoints].map((list) => Array.from(list));
  return [
    DIALECT.enums.get("TensorType")[type],
    ...flags,
    schemeOf(quantization),
    axis,
    blockSize,
    data?.size ?? 0,
    ...lists,
  ];
}

/** Headers before TensorFlow 2.15 have no `quantized_bias_type`, nor any struct for the StableHLO ops. */
const mayBeUntold = (op: string, field: string) => field === "quantized_bias_type" || op.startsWith("STABLEHLO_");

function nodeRow({ op, customName, version, customOptions, inputs, outputs, options, hasOptions }: Node, seen) {
  const fields = OPS.get(op).options.filter(({ name }) => name in seen || !mayBeUntold(op, name));
  const values = fields.map((field) => {
    const value = options[field.name];
    return [field.name, /string|bytes/.test(field.kind) ? [...Buffer.from(value)] : optionNumbers(field, value)];
  });
  // For a table that the file leaves out, the runtime has zeros and the reader has the schema's defaults.
  const table = hasOptions ? Object.fromEntries(values) : seen;
  return [OPS.get(op).code, customName, version, customOptions?.size ?? 0, inputs, outputs, table];
}

describe.skipIf(lacksLiteRt)("in LiteRT", () => {
  let inspected = [];

  beforeAll(async () => {
    const files = generate(await openPack("gpu"), "cpp");
    writeAll(folder, files);
    const support = await supportObject(folder, files, [...STRICT, "-fPIC"]);
    const sources = [harness("inspector.cc"), harness("opaque_api.cc"), "gpu_validate.cc", support];
    await compile("-fPIC", "-shared", ...sources, "-o", "inspector.so");
    const models = [...probeModels(), ...wholeModels()];
    const jobs = models.map(({ name, bytes }): Job => [saved(folder, name, bytes), {}]);
    const lines = await load("quiet", path.join(folder, "inspector.so"), jobs);
    const parsed = (line: string) => JSON.parse(`[${line}]`.replace(/,(?=[\]}])/g, ""));
    inspected = models.flatMap((model, i) => (lines[i] ? [{ ...model, seen: parsed(lines[i]) }] : []));
    expect(inspected.length).toBeGreaterThan(0.95 * models.length);
  });

  it.each(["classic", "opaque"])("the %s adapter sees each probe as it is in the file", (api) => {
    for (const { name, graph, seen } of inspected) {
      const [{ tensors, nodes, outputs }] = graph.subgraphs;
      const [seenTensors, seenNodes, seenOutputs] = seen[api === "classic" ? 0 : 1];
      // Kernels may add tensors of their own.
      expect(seenTensors.slice(0, tensors.length), name).toEqual(tensors.map(tensorRow));
      expect(seenNodes, name).toEqual(nodes.map((node, i) => nodeRow(node, seenNodes[i].at(-1))));
      expect(new Set(seenOutputs), name).toEqual(new Set(outputs));
    }
  });

  it("a pack with folds and one partition claims what the engine predicts", async () => {
    const [backend] = await openBackends(await Packs.open(), ["gpu"]);
    const wrong = [];
    for (const { name, graph, seen } of inspected) {
      const { subgraphs } = checkGraph(backend, graph, name);
      if (String(subgraphs[0].partitions.flat().sort((a, b) => a - b)) !== String(seen[2])) wrong.push(name);
    }
    expect(wrong).toEqual([]);
  });
});

it.skipIf(lacksHeaders)("registers placeholders for the custom ops that have no kernel", async () => {
  writeAll(folder, generate(await openPack("neuron"), "cpp"));
  await compile(harness("placeholders.cc"), "-o", "placeholders");
  expect(await runTool(path.join(folder, "placeholders"), [], folder)).toBe(`TFLite_Detection_PostProcess: kept
This custom op runs only on its delegate, which did not take the node.
cros-mtk-pre-compile: 0 1
`);
});
