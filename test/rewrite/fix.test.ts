import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parseTensor } from "../../src/model/build.js";
import type { Subgraph, Tensor } from "../../src/model/graph.js";
import { loadKernels } from "../../src/project/rewrite/kernels.js";
import { PLAIN } from "../../src/report/style.js";
import { formatFix } from "../../src/report/text/fix.js";
import { computeWith } from "../../src/rewrite/compare/runnable.js";
import { draftOf, numbered } from "../../src/rewrite/draft.js";
import { tidy } from "../../src/rewrite/tidy.js";
import { projects } from "../support/project.js";
import { addHeads, built, FLOAT, type RandomGraph } from "../support/random-graph.js";
import { fixed, npy, opsOf } from "../support/rewrite.js";

const project = projects();
const HEADS = built(addHeads);

/** A pack that takes only these ops. */
function packOf(ops: string, rewrites?: string, more = "") {
  const { dir } = project({
    "acme/backend.yaml": `format: 1\nid: acme\n${more}`,
    "acme/ops/all.yaml": `- ops: [${ops}]\n`,
    ...(rewrites && { "acme/rewrites.yaml": rewrites }),
  });
  return { rules: [path.join(dir, "acme")] };
}

const unary = (op: string) => built((g) => g.op(op, [g.tensor(FLOAT, [2, 8])], g.tensor(FLOAT, [2, 8])));

describe("the search", () => {
  test("folds a chain of rank 5, gives the same bytes each time, and leaves its own output alone", async () => {
    const { report, ids, data } = await fixed(HEADS, ["ml-drift"]);
    expect(ids).toEqual(["transpose-at-rank-4", "slice-at-rank-4"]);
    expect(report.targets).toMatchObject([{ before: { verdict: "partial" }, after: { verdict: "full" }, left: [] }]);
    expect(report.comparison).toMatchObject({ status: "equal", difference: 0, kernels: "builtin" });
    expect((await fixed(HEADS, ["ml-drift"])).data).toEqual(data);
    const again = await fixed(data, ["ml-drift"]);
    expect([again.report.changed, again.data]).toEqual([false, data]);
  });

  test("keeps inputs, outputs, signatures and metadata", async () => {
    const [main] = HEADS.subgraphs as [Subgraph];
    const ends = (name: string, [tensor = 0]: number[]) => [{ name, tensor }];
    const signature = { key: "run", subgraph: 0, inputs: ends("x", main.inputs), outputs: ends("y", main.outputs) };
    const { graph } = await fixed({ ...HEADS, signatures: [signature], metadata: ["labels"] }, ["ml-drift"]);
    const named = ({ tensors, inputs, outputs }: Subgraph) =>
      [...inputs, ...outputs].map((at) => `${tensors[at]?.name} ${tensors[at]?.type} ${tensors[at]?.shape}`);
    const [after] = graph.subgraphs as [Subgraph];
    expect(named(after)).toEqual(named(main));
    expect(graph.signatures).toMatchObject([
      { ...signature, inputs: ends("x", after.inputs), outputs: ends("y", after.outputs) },
    ]);
    expect(graph.metadata).toEqual(["labels"]);
  });

  test("makes no target worse for the sake of another", async () => {
    const options = packOf("LOG_SOFTMAX");
    expect((await fixed(unary("LOG_SOFTMAX"), ["ml-drift"])).ids).toEqual(["log-softmax-written-out"]);
    const { report, before, data } = await fixed(unary("LOG_SOFTMAX"), ["ml-drift", "acme"], options);
    expect(data).toEqual(before);
    expect(report.targets[0]?.left).toMatchObject([{ rule: "ml-drift/LOG_SOFTMAX/op", nodes: 1 }]);
  });

  test("folds a long chain of constants", async () => {
    const chain = built((g) => {
      let value = g.stored(g.tensor(FLOAT, [1, 8]));
      for (let i = 0; i < 50; i++) value = g.op("SIN", [value], g.like(value));
      g.op("MUL", [g.like(value), value], g.like(value));
    });
    expect(opsOf((await fixed(chain, ["ml-drift"])).graph)).toEqual(["MUL"]);
  });

  test("approximates only when asked, and reports the error", async () => {
    const options = packOf("ADD, MUL, TANH");
    expect((await fixed(unary("GELU"), ["acme"], options)).report.changed).toBe(false);
    const { ids, report } = await fixed(unary("GELU"), ["acme"], { ...options, approximate: true });
    expect([ids, report.comparison.status]).toEqual([["gelu-by-tanh"], "approximate"]);
    expect(report.comparison.largest).toBeGreaterThan(1e-5);
    expect(report.comparison.largest).toBeLessThan(5e-4);
  });

  test("inlines a composite and drops its body, and removes dead code", async () => {
    const options = {
      name: "my.op",
      decomposition_subgraph_index: 1,
      composite_attributes: new Uint8Array([0, 0, 1, 0, 0, 36, 1]),
    };
    const outer = built((g) => {
      const input = g.tensor(FLOAT, [2, 8]);
      g.op("STABLEHLO_COMPOSITE", [input], g.like(input), options);
      g.op("SIGN", [input], g.like(input));
    });
    const [main] = outer.subgraphs as [Subgraph];
    const subgraphs = [{ ...main, outputs: main.outputs.slice(0, 1) }, ...unary("TANH").subgraphs];
    const { graph, report } = await fixed({ ...outer, subgraphs }, ["acme"], packOf("TANH"));
    expect([opsOf(graph), graph.subgraphs.length, report.comparison.status]).toEqual([["TANH"], 1, "equal"]);
  });
});

test("a product of int8 constants with a float output is folded to the real numbers that it means", async () => {
  const factor = (g: RandomGraph, values: number[]) => g.stored(parseTensor("INT8[1,2,2] q(0.5, 0)"), values);
  const model = built((g) =>
    g.op("BATCH_MATMUL", [factor(g, [2, 0, 0, -2]), factor(g, [2, 4, 6, 8])], g.tensor(FLOAT, [1, 2, 2])),
  );
  const [product] = computeWith(await loadKernels())(draftOf(model).bodies[0].operations[0]);
  expect([...new Float32Array(product.buffer)]).toEqual([1, 2, -3, -4]);
});

describe("the proof", () => {
  const rewrites = `rewrites:
  wrong: { says: SIN is TANH., ops: [SIN], emit: [{ op: TANH }] }
  right: { says: A square root of a square., ops: [ABS], accuracy: rounding, emit: [{ op: SQUARE, outputs: [{ temp: t, like: input }] }, { op: SQRT, inputs: [t] }] }
`;

  test("drops the rewrite at fault, and keeps the others", async () => {
    const model = built((g) => {
      const input = g.tensor(FLOAT, [2, 8]);
      g.op("SIN", [g.op("ABS", [input], g.like(input))], g.like(input));
    });
    const { report, ids, graph } = await fixed(model, ["acme"], packOf("TANH, SQUARE, SQRT", rewrites));
    expect([ids, opsOf(graph)]).toEqual([["acme/right"], ["SQUARE", "SQRT", "SIN"]]);
    expect(report.dropped).toEqual([{ id: "acme/wrong", reason: expect.stringContaining("differed") }]);
  });

  test("is not claimed where the models were not run", async () => {
    expect((await fixed(HEADS, ["ml-drift"], { compare: false })).report).toMatchObject({
      comparison: { status: "not-run" },
      float16: { measured: false },
    });
    const unrunnable = built((g) => g.op("SQUARE", [g.tensor("BOOL", [4])], g.tensor("BOOL", [4])));
    const { report } = await fixed(unrunnable, ["acme"], packOf("MUL"));
    expect(report.comparison).toEqual({ status: "not-run", reason: expect.stringContaining("the runtime says") });
  });

  test("a tensor that LiteRT would overwrite through a RESHAPE gets a copy", async () => {
    const model = built((g) => {
      const input = g.tensor(FLOAT, [1, 4]);
      const shared = g.op("ADD", [g.op("ABS", [input], g.like(input)), g.scalar(1)], g.like(input));
      const scaled = g.op("MUL", [g.reshape(shared, [4]), g.scalar(10)], g.like(input, [4]));
      g.op("MAXIMUM", [g.op("NEG", [scaled], g.like(scaled)), shared], g.like(input));
    });
    const kernels = await loadKernels();
    const input = new Uint8Array(new Float32Array([1, -2, 3, -4]).buffer);
    const run = (graph: typeof model) => [
      ...new Float32Array((kernels.run(graph, [[input]]).flat()[0] as Uint8Array).buffer),
    ];
    expect(run(model)).toEqual([20, 30, 40, 50]);
    expect(run(numbered(tidy(draftOf(model))).graph)).toEqual([2, 3, 4, 5]);
  });
});

describe("on a target that computes in float16", () => {
  const normed = (g: RandomGraph, input: Tensor) => {
    const row = () => g.like(input, [1, 2, 1]);
    const mean = g.op("MEAN", [g.op("MUL", [input, input], g.like(input)), g.ints([2])], row(), { keep_dims: true });
    g.op("MUL", [input, g.op("RSQRT", [g.op("ADD", [mean, g.scalar(1e-6)], row())], row())], g.like(input));
  };
  const normOf = (size: number) =>
    built((g) => normed(g, g.op("MUL", [g.tensor(FLOAT, [1, 2, 16]), g.scalar(size)], g.tensor(FLOAT, [1, 2, 16]))));

  test("only a norm that comes near the limit is mended, and only once", async () => {
    expect((await fixed(normOf(1), ["ml-drift"])).ids).toEqual([]);
    expect((await fixed(normOf(500), ["ml-drift:precision=float32"])).ids).toEqual([]);
    const { ids, report, data } = await fixed(normOf(500), ["ml-drift"]);
    expect([ids, report.float16, report.comparison.difference]).toEqual([
      ["safe-norm"],
      { measured: true, overflows: [] },
      0,
    ]);
    expect((await fixed(data, ["ml-drift"])).report.changed).toBe(false);
  });

  test("the user's samples are what is measured", async () => {
    const { dir } = project({ "x.npy": npy([1, 2, 16], Array(32).fill(900)) });
    expect((await fixed(normOf(1), ["ml-drift"], { samples: [path.join(dir, "x.npy")] })).ids).toEqual(["safe-norm"]);
    fs.writeFileSync(path.join(dir, "x.npy"), npy([3, 5], Array(15).fill(0)));
    await expect(fixed(normOf(1), ["ml-drift"], { samples: [path.join(dir, "x.npy")] })).rejects.toThrow(
      "[3,5] does not fit",
    );
  });

  test("what still overflows is reported", async () => {
    const { report } = await fixed(normOf(60000), ["ml-drift"]);
    expect(report.float16?.overflows).toMatchObject([{ op: "MUL" }]);
  });

  test("a residual stream that overflows is scaled down, once, unless it is itself an output", async () => {
    const stream = (isNormed: boolean) =>
      built((g) => {
        const input = g.tensor(FLOAT, [1, 2, 16]);
        const weights = g.stored(
          g.tensor(FLOAT, [16, 16]),
          g.list(256, () => 60000 * (g.random() - 0.5)),
        );
        const dense = g.op("FULLY_CONNECTED", [input, weights, undefined], g.like(input), { keep_num_dims: true });
        const sum = g.op("ADD", [input, dense], g.like(input));
        if (isNormed) normed(g, sum);
      });
    const { ids, report, data } = await fixed(stream(true), ["ml-drift"]);
    expect([ids, report.float16, report.comparison.difference]).toEqual([
      ["scale-residuals", "safe-norm"],
      { measured: true, overflows: [] },
      0,
    ]);
    expect((await fixed(data, ["ml-drift"])).report.changed).toBe(false);
    const bare = (await fixed(stream(false), ["ml-drift"])).report;
    expect([bare.changed, bare.float16?.overflows.map(({ op }) => op)]).toEqual([false, ["FULLY_CONNECTED", "ADD"]]);
  });

  test("a tensor that comes near the limit is a warning", async () => {
    const scaled = built((g) => g.op("MUL", [g.tensor(FLOAT, [1, 2]), g.scalar(10)], g.tensor(FLOAT, [1, 2])));
    const { dir } = project({ "x.npy": npy([1, 2], [1, -3000]) });
    const { report } = await fixed(scaled, ["ml-drift"], { samples: [path.join(dir, "x.npy")] });
    expect(report.float16).toMatchObject({ overflows: [], nearLimit: { op: "MUL", magnitude: 30000 } });
    expect(formatFix(report, "out", PLAIN)).toMatch(/Warning: a tensor comes near .*\n {2}MUL.* reaches 3\.0e\+4/);
  });

  test("seeded tokens include the first of a vocabulary, whose activations may be the largest", async () => {
    const lookup = built((g) => {
      const rows = Array.from({ length: 30_000 }, (_, id) => (id < 4 ? 1000 : 1));
      const table = g.stored(g.tensor(FLOAT, [rows.length, 1]), rows);
      const found = g.op("EMBEDDING_LOOKUP", [g.tensor("INT32", [32]), table], g.tensor(FLOAT, [32, 1]));
      g.op("MUL", [found, found], g.like(found));
    });
    expect((await fixed(lookup, ["ml-drift"])).report.float16?.overflows).toMatchObject([{ op: "MUL" }]);
  });

  test("dynamic-range layers are measured in floats, and a wide gap is a warning", async () => {
    const dense = built((g) => {
      const weights = g.stored(parseTensor("INT8[4,4] q(0.01, 0)"), Array(4).fill([0, 100, 100, 100]).flat());
      g.op("FULLY_CONNECTED", [g.tensor(FLOAT, [1, 4]), weights, undefined], g.tensor(FLOAT, [1, 4]));
    });
    // Beside a first input of 127, the CPU rounds the others to whole numbers.
    const reportWith = async (others: number, backend = "ml-drift") => {
      const { dir } = project({ "x.npy": npy([1, 4], [127, others, others, others]) });
      return (await fixed(dense, [backend], { samples: [path.join(dir, "x.npy")] })).report;
    };
    const [near, far] = [await reportWith(1), await reportWith(1.4)];
    expect(far.dynamicRange).toEqual({ layers: 1, difference: expect.closeTo(0.4, 3) });
    expect(formatFix(far, "out", PLAIN)).toMatch(/Warning: .* 1 dynamic-range layer .* by 0\.4\./);
    expect(formatFix(near, "out", PLAIN)).toMatch(/^The backend computes 1 dynamic-range layer/m);
    expect((await reportWith(1.4, "xnnpack")).dynamicRange).toBeUndefined();
    const unrun = await fixed(dense, ["ml-drift:precision=float32"], { compare: false });
    expect(formatFix(unrun.report, "out", PLAIN)).toMatch(/Warning: .* was not measured/);
  });

  test("a mask is no overflow, and one that may fill a row gets a finite value", async () => {
    const masked = built((g) => {
      const scores = g.tensor(FLOAT, [1, 1, 4, 4]);
      const filled = g.op("SELECT_V2", [g.tensor("BOOL", scores.shape), scores, g.scalar(-3.4e38)], g.like(scores));
      g.op("SOFTMAX", [filled], g.like(scores), { beta: 1 });
    });
    const { ids, report } = await fixed(masked, ["ml-drift"]);
    expect([ids, report.float16?.overflows, report.comparison.difference]).toEqual([["finite-mask"], [], 0]);
  });
});

describe("input shapes", () => {
  const open = built((g) => {
    const input = parseTensor("FLOAT32[-1,6]");
    const shape = g.op("SHAPE", [input], g.tensor("INT32", [2]), { out_type: "INT32" });
    const ones = g.op("FILL", [shape, g.scalar(1)], parseTensor("FLOAT32[-1,-1]"));
    g.op("ADD", [input, ones], parseTensor("FLOAT32[-1,6]"));
  });

  test("fix what follows from them", async () => {
    const { graph, report } = await fixed(open, ["ml-drift"], { inputShapes: { t0: [1, 6] } });
    expect([opsOf(graph), report.targets[0]?.after.verdict, report.comparison.status]).toEqual([
      ["ADD"],
      "full",
      "equal",
    ]);
    expect(graph.subgraphs[0]?.tensors.filter(({ signature }) => signature?.includes(-1))).toEqual([]);
  });

  test.each([
    [{ t0: [2, 7] }, "Only a dimension of -1 can be set"],
    [{ image: [2, 6] }, "The model has no input image. It has t0 [-1,6]"],
  ])("%j is refused", async (inputShapes, message) => {
    await expect(fixed(open, ["ml-drift"], { inputShapes })).rejects.toThrow(message);
  });
});
