/** One entry point of a draft as a model that the WebAssembly kernels can run. */
import type { Graph, Quantization, Tensor } from "../../model/graph.js";
import { elementCount } from "../../model/values.js";
import type { Compute } from "../built-in/constants.js";
import { type Body, type Draft, numbered, type Operation, originOf } from "../draft.js";
import { newNode } from "../replacement.js";
import { byteSize, constantLike, isOpen } from "../tensors.js";
import { type Kernels, RunError } from "./kernels.js";

/** Operations that are added after the one that writes `of`, to learn something about that tensor. */
export interface Probe {
  of: Tensor;
  operations: Operation[];
  result: Tensor;
}

export interface Runnable {
  graph: Graph;
  inputs: Tensor[];
  /** The probes' results come after these. */
  outputs: Tensor[];
  /** Indices into `outputs`, by a key that is the same in every draft of one model. */
  keys: Map<string, number>;
  /** The operations that cannot be run. What they read is compared, and what they write is made up. */
  skipped: Operation[];
}

const cannotRun = ({ node, inputs }: Operation): boolean =>
  /^(CUSTOM|#|RANDOM_|MULTINOMIAL)/.test(node.op) || inputs.some((tensor) => tensor?.variable);

const plainTensor = (type: string, shape: number[]): Tensor => ({
  name: "",
  type,
  shape,
  hasRank: true,
  variable: false,
});

const ints = (values: number[]): Tensor => constantLike(plainTensor("INT32", [values.length]), values) as Tensor;

const operationOf = (node: Operation["node"], inputs: Tensor[], output: Tensor): Operation => ({
  id: "",
  node,
  inputs,
  outputs: [output],
  intermediates: [],
});

export const dequantizing = (input: Tensor): Operation =>
  operationOf(newNode("DEQUANTIZE"), [input], plainTensor("FLOAT32", input.shape));

export function shapeProbe(of: Tensor): Probe {
  const result = plainTensor("INT32", [of.shape.length]);
  return { of, result, operations: [operationOf(newNode("SHAPE", { out_type: "INT32" }), [of], result)] };
}

/** Of a float32 tensor: the largest or the least magnitude, or with RELU that of its positive elements. */
export function magnitudeProbe(of: Tensor, op: "REDUCE_MAX" | "REDUCE_MIN", first: "ABS" | "RELU" = "ABS"): Probe {
  const magnitudes = { ...plainTensor("FLOAT32", of.shape), signature: of.signature };
  const operations = [operationOf(newNode(first), [of], magnitudes)];
  if (of.shape.length === 0) return { of, result: magnitudes, operations };
  const result = plainTensor("FLOAT32", []);
  operations.push(operationOf(newNode(op), [magnitudes, ints([...of.shape.keys()])], result));
  return { of, result, operations };
}

/** Of a float32 tensor: the largest magnitude that the maximum of a row has. */
export function rowPeakProbe(of: Tensor): Probe {
  const peaks = { ...plainTensor("FLOAT32", of.shape.slice(0, -1)), signature: of.signature?.slice(0, -1) };
  const { operations, result } = magnitudeProbe(peaks, "REDUCE_MAX");
  return { of, result, operations: [operationOf(newNode("REDUCE_MAX"), [of, ints([-1])], peaks), ...operations] };
}

/** Without `compared`, the probes' results are the only outputs. */
export function runnableOf(draft: Draft, entry: number, probes: Probe[] = [], compared = true): Runnable {
  const body = draft.bodies[entry] as Body;
  const skipped = body.operations.filter(cannotRun);
  const kept = body.operations.filter((operation) => !cannotRun(operation));
  const [computed, read] = [
    new Set(kept.flatMap(({ outputs }) => outputs)),
    new Set(kept.flatMap(({ inputs }) => inputs)),
  ];
  const inputs = [...new Set([...body.inputs, ...skipped.flatMap(({ outputs }) => outputs)])].filter((each) =>
    read.has(each),
  );
  const wanted = [
    ...body.outputs.map((tensor, i) => [`${i}`, tensor] as const),
    ...skipped.flatMap(({ id, inputs }) =>
      inputs.map((tensor, i) => [`${originOf(id)} ${i}`, tensor as Tensor] as const),
    ),
  ].filter(([, tensor]) => compared && computed.has(tensor));
  const outputs = [...new Set(wanted.map(([, tensor]) => tensor))];
  const added = new Map<Tensor, Operation[]>();
  for (const { of, operations } of probes) added.set(of, [...(added.get(of) ?? []), ...operations]);
  const runnable: Body = {
    original: { ...body.original, controlEdges: undefined },
    tensors: [],
    unused: new Set(),
    inputs,
    outputs: [...outputs, ...probes.map(({ result }) => result)],
    operations: kept.flatMap((operation) => [operation, ...operation.outputs.flatMap((each) => added.get(each) ?? [])]),
  };
  const keys = new Map(wanted.map(([key, tensor]) => [key, outputs.indexOf(tensor)]));
  return { graph: graphOf(draft.bodies.with(entry, runnable), entry), inputs, outputs, keys, skipped };
}

/** The tensors that have a value when an entry point is run, so that they can be probed. */
export const computedIn = ({ operations }: Body): Tensor[] =>
  operations.filter((operation) => !cannotRun(operation)).flatMap(({ outputs }) => outputs);

/** A copy that does not remember the file that it was read from, whose buffers and op codes the writer would refer to. */
const detached = <T extends object>(part: T): T => Object.fromEntries(Object.entries(part)) as T;

/**
 * The runtime fills some constant results in while it prepares a graph, and then leaves the caller's buffer unwritten.
 * So such an output is copied, by an op that it never computes early.
 */
function withCopiedConstants(body: Body): Body {
  const constants = new Set<Tensor | undefined>();
  for (const { node, inputs, outputs } of body.operations)
    if (node.op === "SHAPE" || node.op === "RANK" || inputs.every((each) => !each || each.data || constants.has(each)))
      for (const output of outputs) constants.add(output);
  const operations = [...body.operations];
  const outputs = body.outputs.map((output) => {
    if (!constants.has(output) || isOpen(output)) return output;
    const row = { ...plainTensor(output.type, [1, elementCount(output.shape)]), quantization: output.quantization };
    const copy = { ...row };
    operations.push(
      operationOf(newNode("RESHAPE"), [output, ints(row.shape)], row),
      operationOf(newNode("REVERSE_V2"), [row, ints([0])], copy),
    );
    return copy;
  });
  return { ...body, operations, outputs };
}

/** Open dimensions of inputs and outputs take the sizes that the file states. */
function graphOf(drafted: Body[], entry: number): Graph {
  const bodies = drafted.with(entry, withCopiedConstants(drafted[entry] as Body));
  const { graph } = numbered({ graph: { subgraphs: [], signatures: [], metadata: [] }, bodies, entries: [entry] });
  const subgraphs = graph.subgraphs.map((subgraph, index) => {
    const ends = new Set(index === 0 ? [...subgraph.inputs, ...subgraph.outputs] : []);
    const tensors = subgraph.tensors.map((each, i) => detached(ends.has(i) ? { ...each, signature: undefined } : each));
    return { ...detached(subgraph), tensors, nodes: subgraph.nodes.map(detached) };
  });
  return { ...graph, subgraphs };
}

/** The kernels take scales for each channel only on weights. An op that merely moves those needs none. */
function withoutChannelScales(operation: Operation): Operation {
  const [input, ...rest] = operation.inputs;
  const { scales = [], zeroPoints = [] } = input?.quantization ?? {};
  const isMoved = /^(PAD|RESHAPE|TRANSPOSE)$/.test(operation.node.op) && Array.from(zeroPoints).every((z) => z === 0);
  if (!input || scales.length <= 1 || !isMoved) return operation;
  const quantization = { ...(input.quantization as Quantization), scales: [1], zeroPoints: [0], axis: 0 };
  const plain = (tensor: Tensor): Tensor => ({ ...tensor, quantization });
  return { ...operation, inputs: [plain(input), ...rest], outputs: operation.outputs.map(plain) };
}

/** Given two int8 operands, the kernel writes integers even into a float output. What the node means is their product. */
function withRealFactors(operation: Operation): Operation[] {
  const { node, inputs, outputs } = operation;
  if (node.op !== "BATCH_MATMUL" || !inputs[0]?.quantization || outputs[0]?.type !== "FLOAT32") return [operation];
  const unpacking = (inputs as Tensor[]).map(dequantizing);
  return [...unpacking, { ...operation, inputs: unpacking.flatMap((each) => each.outputs) }];
}

/** Folds constants with these kernels. */
export function computeWith(kernels: Kernels): Compute {
  return (written) => {
    const operation = withoutChannelScales(written);
    const { outputs } = operation;
    const original = { name: "", tensors: [], nodes: [], inputs: [], outputs: [] };
    const operations = withRealFactors(operation);
    const body: Body = { original, tensors: [], unused: new Set(), inputs: [], outputs, operations };
    try {
      const [results = []] = kernels.run(graphOf([body], 0), [[]]);
      const isWhole = outputs.every(
        (output, i) => elementCount(output.shape) > 0 && results[i]?.length === byteSize(output),
      );
      return isWhole ? results : undefined;
    } catch (error) {
      if (error instanceof RunError) return undefined;
      throw error;
    }
  };
}
