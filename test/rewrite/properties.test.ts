/** Each rewrite keeps the results of random nodes, on LiteRT's kernels. `FUZZ_RUNS` sets the nodes for each. */
import { describe, expect, test } from "vitest";
import { compileRewrites } from "../../src/compile/rewrites.js";
import type { Backend } from "../../src/engine/backend.js";
import { describeTensor } from "../../src/model/build.js";
import type { Graph, Tensor } from "../../src/model/graph.js";
import { dialectSource } from "../../src/project/packs/dialects.js";
import { Packs } from "../../src/project/packs/packs.js";
import { loadKernels } from "../../src/project/rewrite/kernels.js";
import { shippedSources } from "../../src/project/rewrite/rewrites.js";
import { openBackends } from "../../src/project/targets.js";
import { Folder, foldingRewrites } from "../../src/rewrite/built-in/constants.js";
import { FINITE_MASK } from "../../src/rewrite/built-in/masks.js";
import { SAFE_NORMS } from "../../src/rewrite/built-in/norms.js";
import { scaledResiduals } from "../../src/rewrite/built-in/residuals.js";
import { OWN_VERSION } from "../../src/rewrite/built-in/structure.js";
import { Comparer } from "../../src/rewrite/compare/compare.js";
import { RunError } from "../../src/rewrite/compare/kernels.js";
import { computeWith } from "../../src/rewrite/compare/runnable.js";
import { declaredRewrites } from "../../src/rewrite/declared.js";
import { draftOf, numbered } from "../../src/rewrite/draft.js";
import { exampleProblem } from "../../src/rewrite/examples.js";
import { propose, type Rewrite, replaced, sitesOf } from "../../src/rewrite/rewrite.js";
import { tidy } from "../../src/rewrite/tidy.js";
import { FLOAT, RandomGraph } from "../support/random-graph.js";
import { MAKERS, makeNorm } from "../support/random-ops.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 4);

// Weights count as huge from 4 elements on, so that the rewrites which split them get small cases.
const sources = shippedSources();
const files = sources.files.map((file) => ({
  ...file,
  text: file.text.replace("t.elements >= 4194304", "t.elements >= 4"),
}));
const { compiled, examples, diagnostics } = compileRewrites({ ...sources, files }, dialectSource());
const [{ prepare }] = (await openBackends(await Packs.open(), ["cpu"])) as [Backend];
let kernels = await loadKernels();
const shared = async () => (kernels = kernels.isBroken ? await loadKernels() : kernels);
const folder = new Folder((operation) => computeWith(kernels)(operation));
const declared = compiled ? declaredRewrites(compiled, folder) : [];

const listing = ({ subgraphs: [main] }: Graph): string =>
  (main?.nodes ?? [])
    .map(({ op, inputs, outputs, options }) => {
      const described = (list: number[]) =>
        list.map((at) => (main?.tensors[at] ? describeTensor(main.tensors[at]) : "-"));
      return `${op} ${described(inputs).join("; ")} -> ${described(outputs).join("; ")} ${JSON.stringify(options)}`;
    })
    .join("\n");

/** The relative L2 distance that a rewrite may cause. A quantized result may move by a step. */
function allowed({ accuracy }: Rewrite, { subgraphs: [main] }: Graph): number {
  if (accuracy === "approximate") return 0.1;
  if (accuracy === "identical") return 1e-6;
  return main?.tensors.some(({ quantization }) => quantization) ? 0.05 : 1e-5;
}

/** Applies the rewrite to seeded graphs until it has been compared on enough of them. */
async function holds(rewrite: Rewrite, make: (g: RandomGraph, seed: number) => unknown, limit?: number): Promise<void> {
  let compared = 0;
  for (let seed = 0; compared < RUNS && seed < 200 * RUNS; seed++) {
    const g = new RandomGraph(seed * 7919 + rewrite.id.length);
    make(g, seed);
    const graph = g.graph();
    const draft = draftOf(graph);
    const proposals = [...sitesOf(draft, prepare)].flatMap(([id, site]) => {
      const replacement = propose(rewrite, site);
      return replacement ? [[id, replacement] as const] : [];
    });
    if (proposals.length === 0) continue;
    const comparer = new Comparer(draft, new Map(), shared);
    // The kernels lack some types for some ops.
    if ((await comparer.reference().catch((error) => error)) instanceof RunError) continue;
    const after = tidy(replaced(draft, new Map(proposals)));
    // An output near zero makes any difference a large relative one.
    const outcome = await comparer
      .measure(after)
      .then(({ difference, largest }) => Math.min(difference, 100 * largest), String);
    const isSame = typeof outcome === "number" && outcome <= (limit ?? allowed(rewrite, graph));
    if (!isSame) expect.fail(`${outcome}\n${listing(graph)}\nbecame\n${listing(numbered(after).graph)}`);
    compared++;
  }
  expect(compared).toBe(RUNS);
}

test("the dialect's rewrites compile, and each has an example", () => {
  expect(diagnostics).toEqual([]);
  expect(declared.filter(({ id }) => !examples.some(({ rewrite }) => rewrite === id))).toEqual([]);
});

describe.each(
  declared.map((rewrite, i) => [rewrite.id, rewrite, Object.keys(compiled?.rewrites[i]?.ops ?? {})] as const),
)("%s", (id, rewrite, ops) => {
  test("does what its examples say", async () => {
    for (const example of examples.filter((each) => each.rewrite === id))
      expect(await exampleProblem(example, rewrite, prepare, shared)).toBeUndefined();
  });

  test("keeps the results", () =>
    holds(rewrite, (g) => {
      const op = g.pick(ops.filter((each) => each !== "RESIZE_BILINEAR"));
      (MAKERS[op] as (typeof MAKERS)[string])(g, op);
    }));
});

test.each(Object.values(foldingRewrites(folder)).map((rewrite) => [rewrite.id, rewrite] as const))(
  "%s keeps the results",
  (_, rewrite) =>
    holds(rewrite, (g) => {
      const shape = g.shape(1, 4);
      const packed = g.flip() ? g.weights(shape, 0) : undefined;
      const first = packed
        ? g.op("DEQUANTIZE", [packed], g.tensor(FLOAT, shape))
        : g.op("CAST", [g.stored(g.tensor(g.pick(["INT32", "INT64", "BOOL"]), shape))], g.tensor(FLOAT, shape));
      const second = g.op(g.pick(["ABS", "EXP", "NEG"]), [first], g.like(first));
      g.op("MUL", [g.like(first), second], g.like(first));
    }),
);

test("own-op-version keeps the results", () =>
  holds(OWN_VERSION, (g) => {
    const op = g.pick(["TRANSPOSE", "SLICE", "ADD", "CONCATENATION", "PAD"]);
    MAKERS[op]?.(g, op);
    for (const node of g.graph().subgraphs[0]?.nodes ?? []) if (node.op === op) node.version = 4;
  }));

test("finite-mask keeps the results, also of rows that are all masked", () =>
  holds(FINITE_MASK, (g) => {
    const scores = g.tensor(FLOAT, g.shape(1, 4));
    const [isAdded, condition] = [g.flip(), g.tensor("BOOL", scores.shape)];
    const filled = g.op("SELECT_V2", [condition, isAdded ? g.scalar(0) : scores, g.scalar(-3.4e38)], g.like(scores));
    g.op("SOFTMAX", [isAdded ? g.op("ADD", [scores, filled], g.like(scores)) : filled], g.like(scores), { beta: 1 });
  }));

describe("a safe norm", () => {
  const [exact, byLargest] = SAFE_NORMS as [Rewrite, Rewrite];
  const anySize = (g: RandomGraph) => makeNorm(g, g.pick([1e-4, 1, 3e3]));
  test("by a power of two gives the same bits", () => holds(exact, anySize, 0));
  test("by the largest value keeps the results", () => holds(byLargest, anySize));
  test("over a long row keeps the results", () => holds(exact, (g) => makeNorm(g, 100, 9000)));
});

test("scale-residuals gives the same bits, or leaves a stream whose scale would not cancel", async () => {
  for (let seed = 0; seed < 4 * RUNS; seed++) {
    const g = new RandomGraph(seed);
    const shape = [...g.shape(1, 2), 8];
    const op = (name: string, inputs: Tensor[], size = shape, options = {}) =>
      g.op(name, inputs, g.tensor(FLOAT, size), options);
    const mean = (x: Tensor) => op("MEAN", [x, g.ints([-1])], shape.with(-1, 1), { keep_dims: true });
    const normed = (x: Tensor) => {
      const centred = g.flip() ? x : op("SUB", [x, mean(x)]);
      const variance = mean(g.flip() ? op("SQUARE", [centred]) : op("MUL", [centred, centred]));
      return op("MUL", [centred, op("RSQRT", [op("ADD", [variance, g.scalar(0.01)], variance.shape)], variance.shape)]);
    };
    let stream = g.tensor(FLOAT, shape);
    const sums = new Set<string>();
    for (let block = g.int(1, 3); block > 0; block--) {
      const weights = g.flip() ? g.weights([8, 8], 0) : g.stored(g.tensor(FLOAT, [8, 8]));
      const bias = g.flip() ? g.stored(g.tensor(FLOAT, [8])) : undefined;
      const dense = op("FULLY_CONNECTED", [normed(stream), weights, bias], shape, { keep_num_dims: true });
      stream = op("ADD", g.flip() ? [stream, dense] : [dense, stream]);
      sums.add(`0:${g.graph().subgraphs[0].nodes.length - 1}`);
    }
    const cancels = seed % 4 > 0;
    normed(cancels ? stream : op("TANH", [stream]));
    const draft = draftOf(g.graph());
    const rewrite = scaledResiduals(draft.bodies, sums, 2 ** -g.int(1, 6));
    expect(rewrite !== undefined).toBe(cancels);
    if (rewrite)
      expect((await new Comparer(draft, new Map(), shared).measure(rewrite.apply(draft))).difference).toBe(0);
  }
});
