/** Models and packs for the tests of `rules fix`. */
import { fix } from "../../src/index.js";
import type { Graph } from "../../src/model/graph.js";
import { bytesSource } from "../../src/model/source.js";
import { readEditableGraph, writeModel } from "../../src/model/tflite/write.js";
import type { FixOptions } from "../../src/project/rewrite/library.js";
import { FLOAT, RandomGraph } from "./random-graph.js";

export function built(make: (g: RandomGraph) => unknown): Graph {
  const g = new RandomGraph(1);
  make(g);
  return g.graph();
}

/** As PyTorch's attention splits its heads: through a TRANSPOSE and a SLICE of rank 5. */
export function addHeads(g: RandomGraph, input = g.tensor(FLOAT, [1, 4, 8]), width = 8) {
  const dense = (from: typeof input, units: number) =>
    g.op("FULLY_CONNECTED", [from, g.stored(g.tensor(FLOAT, [units, width]))], g.like(from, [1, 4, units]), {
      keep_num_dims: true,
    });
  const packed = g.reshape(dense(input, 2 * width), [1, 4, 2, 2, width / 2]);
  const heads = g.op("TRANSPOSE", [packed, g.ints([2, 0, 3, 1, 4])], g.like(input, [2, 1, 2, 4, width / 2]));
  const sizes = [1, 1, 2, 4, width / 2];
  const second = g.op("SLICE", [heads, g.ints([1, 0, 0, 0, 0]), g.ints(sizes)], g.like(input, sizes));
  return g.op("TANH", [dense(g.reshape(second, [1, 4, width]), width)], g.like(input));
}

export const opsOf = (graph: Graph): string[] => graph.subgraphs[0]?.nodes.map(({ op }) => op) ?? [];

export async function fixed(model: Graph | Uint8Array, backends: string[], options: Partial<FixOptions> = {}) {
  const before = model instanceof Uint8Array ? model : writeModel(model);
  const { report, data = new Uint8Array() } = await fix({ name: "m.tflite", data: before }, { backends, ...options });
  const ids = report.rewrites.map(({ id }) => id);
  return { report, ids, before, data: new Uint8Array(data), graph: readEditableGraph(bytesSource(data)) };
}

/** A `.npy` file of float32 values. */
export function npy(shape: number[], values: number[]): Uint8Array {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`.padEnd(117);
  const head = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1");
  return Buffer.concat([head, new Uint8Array(new Float32Array(values).buffer)]);
}
