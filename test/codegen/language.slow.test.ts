/** A pack that uses all of the language. Its mappings hand each expression's value to a hook, to be compared. */
import path from "node:path";
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import * as runtime from "../../src/engine/conditions/runtime.js";
import { descendants } from "../../src/language/expression/expr.js";
import { runtimeName } from "../../src/language/expression/functions.js";
import { defaultTarget } from "../../src/language/pack/target.js";
import type { Graph } from "../../src/model/graph.js";
import { bytesData } from "../../src/model/source.js";
import { BITS } from "../../src/model/values.js";
import { FLEX_MAP } from "../support/flex-map.js";
import { nodeGraph } from "../support/mapping.js";
import { graphOf, type Step, subgraphOf } from "../support/small-graph.js";
import { hasCompiler, lacking, scratchFolder } from "../support/tools.js";
import { DEFINES, EXHAUSTING, forHook, OF_BYTES, OF_MODEL, PURE, type Shown } from "./expressions.js";
import { packOf, probeModels, wholeModels } from "./inputs.js";
import { type Cases, cppOutcomes, engineOutcomes, expectSame, tsOutcomes } from "./outcome.js";
import { buildCpp, buildTs } from "./toolchain.js";

const folder = scratchFolder();
const HOOKS = { ints: "list<int>", floats: "list<float>", text: "string" };
const shown = (list: Shown[]) => ({
  op: "SHOW",
  inputs: list.map(forHook).map(([hook, value]) => ({ hook, with: { value }, as: "INT32" })),
  outputs: [],
});
const rule = (check: string, rest = {}) => ({ check, says: "It holds.", ...rest });
const fold = (follows: string, type: string) => ({
  ops: ["DEQUANTIZE"],
  fold: { when: `input.constant && input.type == ${type}`, follows, says: "Folded." },
});
const STORAGES = ["bool", "int8", "uint8", "int16", "uint16", "int32", "int64", "float16", "float32"];
const VALUES = {
  b: "[true, false]",
  i: "[0, -1, 127]",
  u: "[0, 255]",
  f: "[0.1, -65504.0, 65520.0, 6e-8, 2049.0, 2051.0]",
};

const pack = packOf({
  backend: {
    format: 1,
    id: "everything",
    placement: { kind: "partition", staticOnly: "!target.fast" },
    parameters: {
      runtime: { type: "version", values: ["7", "8"], default: "8" },
      cores: { type: "int", default: 4 },
      fast: { type: "bool", default: true },
      label: { type: "string", default: "é" },
    },
    define: DEFINES,
    model: {
      require: {
        small: rule("size(nodes) < 200"),
        signed: rule("size(model.signatures) > 0", { effect: "driver-decides" }),
      },
      map: { function: "model.signatures[0].key", arguments: "model.metadata", results: "[target.label]" },
    },
  },
  api: {
    types: {
      INT32: { scalar: "int32" },
      ...Object.fromEntries(STORAGES.map((storage, code) => [`${storage.toUpperCase()}S`, { code, tensor: storage }])),
    },
    conversions: {
      default: [
        { when: "tensor.dim(0) == 1", as: "INT8S", zeroPoint: "tensor.zeroPoint + 128" },
        { when: "tensor.type == FLOAT32", as: "FLOAT32S" },
      ],
    },
    hooks: Object.fromEntries(
      Object.entries(HOOKS).map(([name, value]) => [name, { parameters: { value }, says: "Shows it." }]),
    ),
  },
  extensions: {
    "org.example.all": {
      operands: { data: [{ id: 1, when: "target.fast" }, { id: 2 }] },
      operations: { run: [{ id: 3 }] },
    },
  },
  "ops/all": [
    { ops: ["custom:pure"], map: shown(PURE) },
    { ops: ["custom:model"], map: shown(OF_MODEL) },
    { ops: ["custom:bytes"], map: shown(OF_BYTES) },
    { ops: ["custom:steps"], require: Object.fromEntries(EXHAUSTING.map((check, i) => [`edge-${i}`, rule(check)])) },
    { ops: ["custom:pre*"], require: { short: rule("false") } },
    { ops: ["custom:prefix*"], require: { long: rule("undecided") } },
    {
      ops: ["custom:constants"],
      map: {
        op: { extension: "org.example.all", operation: "run" },
        inputs: [
          ...STORAGES.map((storage) => ({ [`${storage.toUpperCase()}S`]: VALUES[storage[0]] })),
          { INT16S: "[1, 2]", shape: "[1, 2]", scale: 0.5 },
          { omitted: "INT32" },
          {
            extension: "org.example.all",
            operand: "data",
            string: '"s"',
            bytes: ["[1, -1, 258]", '"é"', "node.customOptions"],
          },
        ],
      },
    },
    fold("all-consumers", "FLOAT16"),
    fold("any-consumer", "INT8"),
    fold("whole-graph", "UINT8"),
    { ops: ["ADD", "MUL", "CONV_2D"], when: 'target.runtime >= "8"', require: { scoped: rule("!inputs[1].constant") } },
    {
      ops: ["ADD", "CONV_2D", "RESHAPE", "SHAPE"],
      require: {
        first: rule("input.dim(1) > 2", { when: "input.dim(2) > 1" }),
        second: rule("input.rank == 4", { needs: ["first"] }),
        third: rule("input.rank == 3", { needs: ["second"], effect: "wrong-results" }),
      },
      map: [
        { when: "input.type == INT32", fail: "No integers." },
        {
          emit: [
            {
              for: "i",
              in: "range(input.rank - 3)",
              op: "A",
              inputs: ["input"],
              outputs: [{ temp: "t", like: "output" }],
            },
            {
              op: "B",
              inputs: [
                "t",
                { op: "C", inputs: [], outputs: [{ state: "output" }, { tensor: "inputs[1]", state: "input" }] },
                { each: "inputs" },
              ],
            },
          ],
        },
      ],
    },
  ],
});

const custom = (customName: string, customOptions?: Uint8Array) =>
  nodeGraph("CUSTOM", [], [], { customName, customOptions });

/** With one more node, whose mapping shows all the facts. */
function observed(graph: Graph): Graph {
  const [first, ...rest] = graph.subgraphs;
  return {
    ...graph,
    subgraphs: [{ ...first, nodes: [...first.nodes, ...custom("model").subgraphs[0].nodes] }, ...rest],
  };
}

function constants(): Graph {
  const subgraph = subgraphOf([]);
  const samples = fc.sample(fc.uint8Array({ minLength: 64, maxLength: 64 }), { seed: 1, numRuns: 4 });
  for (const type of [...Object.keys(BITS), "STRING", "#99"])
    for (const [i, bytes] of samples.entries())
      subgraph.tensors.push({
        name: "",
        type,
        shape: [[3], [2, 12], [-1], []][i],
        hasRank: true,
        variable: false,
        data: bytesData(bytes),
      });
  return graphOf(subgraph);
}

function damagedMaps(): Uint8Array[] {
  const edits = fc.array(fc.tuple(fc.nat(FLEX_MAP.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  return fc.sample(fc.tuple(edits, fc.nat(6)), { seed: 1, numRuns: 400 }).map(([changes, cut]) => {
    const bytes = new Uint8Array(FLEX_MAP);
    for (const [at, byte] of changes) bytes[at] = byte;
    return cut > 0 ? bytes : bytes.slice(changes[0][0]);
  });
}

function folded(type: string, ...consumers: string[]): Graph {
  const tensors = [`const ${type}[1,4,4,4]`, ...Array(consumers.length + 1).fill("FLOAT32[1,4,4,4]")];
  return graphOf(subgraphOf(tensors, ["DEQUANTIZE", [0], [1]], ...consumers.map((op, i): Step => [op, [1], [i + 2]])));
}

function newer(): Graph {
  const graph = folded("FLOAT16", "SHAPE", "SHAPE");
  graph.subgraphs[0].nodes[1].op = "#999";
  graph.subgraphs[0].tensors[3].type = "#99";
  return graph;
}

const chainedFolds = graphOf(
  subgraphOf(
    ["const INT8[4]", "FLOAT16[4]", "FLOAT32[4]", "FLOAT32[4]"],
    ["DEQUANTIZE", [0], [1]],
    ["DEQUANTIZE", [1], [2]],
    ["ABS", [2], [3]],
  ),
);

const graphs = [
  ...["pure", "steps", "pre", "prefixed", "other"].map((name) => custom(name)),
  custom("constants", Uint8Array.of(7)),
  ...[new Uint8Array(), FLEX_MAP, ...damagedMaps()].map((bytes) => custom("bytes", bytes)),
  ...["FLOAT16", "INT8", "UINT8", "INT16"].flatMap((type) => [folded(type, "SHAPE"), folded(type, "SHAPE", "ABS")]),
  chainedFolds,
  ...[constants(), newer(), folded("INT8", "ABS")].map(observed),
];
const sampled = [
  ...probeModels().filter(({ name }, i) => i % (name.includes("GRAPH") ? 4 : 40) === 0),
  ...wholeModels(),
];
const usual = defaultTarget(pack.parameters);
const cases: Cases = {
  pack,
  targets: [usual, { runtime: "7", cores: -3, fast: false, label: "" }],
  models: [
    ...graphs.map((graph, i) => ({ name: `graph ${i}`, graph })),
    ...sampled.map(({ name, graph }) => ({ name, graph: observed(graph) })),
  ],
};
let engine: unknown[][];

beforeAll(() => {
  engine = engineOutcomes(cases);
});

it("uses every function of the engine's runtime", () => {
  const json = [...pack.mappings.ops.values(), ...pack.helpers.values()];
  const used = new Set<string>(["begin", "spend", "stepsTaken", "isExhausted", "SHORT", "list"]);
  JSON.stringify(json, (key, value) => {
    if (key !== "expr") return value;
    for (const term of descendants(value))
      used.add(term.kind === "call" ? runtimeName(term) : (term.macro ?? term.kind));
  });
  expect(Object.keys(runtime).filter((name) => !used.has(name))).toEqual([]);
});

it("shows values, and reaches both sides of the allowance", () => {
  const [[pure], [steps]] = engine.map((outcome) => outcome[2]);
  expect(pure[5][0][3]).toHaveLength(PURE.length);
  expect(steps[1].map(([id]) => id.split("/").at(-1))).toEqual(["edge-3", "edge-4", "edge-5"]);
  const unshown = engine.filter(
    (_, i) => i >= graphs.length && i < cases.models.length && engine[i][2].every((node) => node[5][0]?.[0] !== "SHOW"),
  );
  expect(unshown).toEqual([]);
});

it("is the same in TypeScript", async () => {
  const [generated] = await buildTs([pack], path.join(folder, "ts"));
  expectSame(cases, tsOutcomes(cases, generated), engine);
  const [operation] = generated.map(custom("constants", Uint8Array.of(7)))[0][0].operations;
  expect([...operation.inputs.at(-1).data]).toEqual([1, 255, 2, 0xc3, 0xa9, 7]);
});

it.skipIf(lacking(hasCompiler))("is the same in C++", async () => {
  const data: number[][] = [];
  const program = await buildCpp(pack, path.join(folder, "cpp"));
  expectSame(cases, await cppOutcomes(cases, program, (bytes) => data.push(bytes)), engine);
  expect(data[0]).toEqual([1, 255, 2, 0xc3, 0xa9, 7]);
});
