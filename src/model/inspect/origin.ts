/** What made a file, and which of its inputs leave a size open. */
import type { Graph, Node, Subgraph } from "../graph.js";
import { isTorchName } from "./layers.js";

export type Framework = "pytorch" | "tensorflow";

const NAMES_SAMPLED = 50;

/** `undefined` for JAX, and for a file that no converter signed. */
export function frameworkOf({ metadata, subgraphs }: Graph): Framework | undefined {
  const { nodes = [], tensors = [] } = subgraphs[0] ?? {};
  const names = nodes.slice(0, NAMES_SAMPLED).map(({ outputs }) => tensors[outputs[0] ?? -1]?.name ?? "");
  if (metadata.includes("keep_stablehlo_constant") || names.some(isTorchName)) return "pytorch";
  if (names.some((name) => /^(jit\(|jax2tf)/.test(name))) return undefined;
  return metadata.includes("min_runtime_version") ? "tensorflow" : undefined;
}

/** Each tensor remembers only this many of the inputs that it comes from. */
const MAX_SOURCES = 4;

/** Inputs of a subgraph, as indices into its tensors. */
export interface Sources {
  /** Those whose open dimensions it depends on. */
  sizes: number[];
  /** Those whose values it depends on. */
  values: number[];
}

const union = (lists: number[][]): number[] => [...new Set(lists.flat())].slice(0, MAX_SOURCES);

/** Gives a function that says which inputs a node's operands come from. */
export function sourceTracer({ tensors, nodes, inputs }: Subgraph): (node: Node, operands?: number[]) => Sources {
  const sources = new Map<number, Sources>(
    inputs.map((input) => [input, { sizes: tensors[input]?.signature?.includes(-1) ? [input] : [], values: [input] }]),
  );
  const trace = (node: Node, operands = node.inputs): Sources => {
    const known = operands.flatMap((tensor) => sources.get(tensor) ?? []);
    const values = node.op === "SHAPE" ? [] : union(known.map((each) => each.values));
    return { sizes: union(known.map((each) => each.sizes)), values };
  };
  for (const node of nodes) {
    const traced = trace(node);
    for (const output of node.outputs) {
      // Data of a fixed shape has left the open dimensions behind.
      const isFixed = traced.values.length > 0 && !tensors[output]?.signature?.includes(-1);
      sources.set(output, isFixed ? { ...traced, sizes: [] } : traced);
    }
  }
  return trace;
}
