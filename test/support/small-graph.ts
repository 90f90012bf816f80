import type { Backend } from "../../src/engine/backend.js";
import { checkGraph } from "../../src/engine/check.js";
import type { Result } from "../../src/engine/report.js";
import { completeOptions, parseTensor } from "../../src/model/build.js";
import type { Graph, Subgraph } from "../../src/model/graph.js";
import { Packs } from "../../src/project/packs/packs.js";
import { openBackends } from "../../src/project/targets.js";

export type Step = [op: string, inputs: number[], outputs: number[], options?: Record<string, unknown>];

/** Tensors are in the notation of examples. Those that no node writes are inputs, and those that none reads outputs. */
export function subgraphOf(specs: string[], ...steps: Step[]): Subgraph {
  const tensors = specs.map(parseTensor);
  const nodes = steps.map(([op, inputs, outputs, options = {}]) => ({
    op,
    customName: "",
    version: 1,
    inputs,
    outputs,
    intermediates: [],
    options: completeOptions(op, options),
    hasOptions: true,
  }));
  const without = (side: "inputs" | "outputs"): number[] =>
    [...tensors.keys()].filter((i) => !tensors[i]?.data && !nodes.some((node) => node[side].includes(i)));
  return { name: "", tensors, nodes, inputs: without("outputs"), outputs: without("inputs") };
}

export const graphOf = (...subgraphs: Subgraph[]): Graph => ({ subgraphs, signatures: [], metadata: [] });

/** `spec` is a value of `--backend` that names a shipped pack. */
export async function checkOn(spec: string, graph: Graph): Promise<Result> {
  const [backend] = await openBackends(await Packs.open(), [spec]);
  return checkGraph(backend as Backend, graph, "model");
}
