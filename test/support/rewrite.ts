/** Helpers for the tests of `rules fix`. */
import { fix } from "../../src/index.js";
import type { Graph } from "../../src/model/graph.js";
import { bytesSource } from "../../src/model/source.js";
import { readEditableGraph, writeModel } from "../../src/model/tflite/write.js";
import type { FixOptions } from "../../src/project/rewrite/library.js";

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
