/** Turns traced steps into a `Subgraph`, without those that nothing needs. */
import { encodeValues } from "../encode.js";
import type { Data, Node, Options, Subgraph, Tensor } from "../graph.js";
import { bytesData } from "../source.js";
import { DEFINITIONS } from "./catalogue.js";
import { isStatic, type Value } from "./shapes/value.js";

/** A node with its inputs resolved. */
export interface Step {
  op: string;
  inputs: Value[];
  outputs: Value[];
  options: Options;
  stateful: boolean;
}

export interface Trace {
  name: string;
  inputs: Value[];
  outputs: Value[];
  steps: Step[];
}

const UNREAD: Data = { size: 0, read: () => undefined };

function dataOf({ type = "", data, items }: Value): Data {
  if (data || !items || items.includes(undefined)) return data ?? UNREAD;
  return bytesData(encodeValues(type, items as number[]));
}

function tensorOf(value: Value): Tensor {
  const { name, type = "#0", dims, constant } = value;
  const tensor: Tensor = { name, type, shape: dims ?? [], hasRank: dims !== undefined, variable: false };
  if (!isStatic(dims)) tensor.unknown = dims ? "dimensions" : "rank";
  if (constant) tensor.data = dataOf(value);
  return tensor;
}

export function subgraphOf({ name, inputs, outputs, steps }: Trace): Subgraph {
  const live = new Set([...steps.filter(({ stateful }) => stateful), ...outputs.map(({ step }) => step)]);
  for (const step of live) for (const input of step?.inputs ?? []) live.add(input.step);
  const indices = new Map<Value, number>();
  const indexOf = (value: Value): number => indices.get(value) ?? indices.set(value, indices.size).size - 1;
  const nodeOf = ({ op, inputs, outputs, options }: Step): Node => ({
    op: DEFINITIONS.has(op) ? op : "CUSTOM",
    customName: DEFINITIONS.has(op) ? "" : op,
    version: 1,
    inputs: inputs.map(indexOf),
    outputs: outputs.map(indexOf),
    intermediates: [],
    options,
    hasOptions: DEFINITIONS.get(op)?.hasOptions ?? false,
  });
  return {
    name,
    inputs: inputs.map(indexOf),
    nodes: steps.filter((step) => live.has(step)).map(nodeOf),
    outputs: outputs.map(indexOf),
    tensors: Array.from(indices.keys(), tensorOf),
  };
}
