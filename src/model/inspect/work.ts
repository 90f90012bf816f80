/** An estimate of what a node costs to run: its multiply-adds plus the bytes that it moves. `docs/report.md` has the method. */
import type { Node, Subgraph, Tensor } from "../graph.js";
import { BITS } from "../values.js";

/** What a node costs that does nothing, so that every node counts a little. */
const LEAST_WORK = 1;
/** Keeps sums finite whatever shapes a file declares. */
export const MOST_WORK = 1e30;

/** They give their input's bytes another shape, read only its shape, or leave the work to a subgraph. */
const FREE = new Set(
  `RESHAPE SQUEEZE EXPAND_DIMS BITCAST STABLEHLO_RESHAPE SHAPE RANK VAR_HANDLE
   IF WHILE CALL CALL_ONCE STABLEHLO_COMPOSITE STABLEHLO_WHILE STABLEHLO_CASE
   Reshape Squeeze ExpandDims Identity IdentityN StopGradient Shape If StatelessIf While StatelessWhile`.split(/\s+/),
);
/** They read only as much as they write. */
const SELECTING = new Set(
  `SLICE STRIDED_SLICE GATHER GATHER_ND EMBEDDING_LOOKUP EMBEDDING_LOOKUP_SPARSE HASHTABLE_LOOKUP
   STABLEHLO_SLICE STABLEHLO_DYNAMIC_SLICE STABLEHLO_GATHER Slice StridedSlice Gather GatherV2 GatherNd`.split(/\s+/),
);
const RECURRENT = /^(SVDF|((UNI|BI)DIRECTIONAL_SEQUENCE_)?(RNN|LSTM))$/;

/** A dimension that the file leaves open counts as 1. */
const sizeAt = (tensor: Tensor | undefined, axis: number): number => Math.max(1, tensor?.shape.at(axis) ?? 1);

function elements(tensor: Tensor | undefined): number {
  let count = tensor ? 1 : 0;
  for (const size of tensor?.shape ?? []) count *= size < 0 ? 1 : size;
  return count;
}

function bytes(tensors: Tensor[], indices: number[]): number {
  let bits = 0;
  for (const index of indices) {
    const tensor = tensors[index];
    if (tensor) bits += elements(tensor) * (BITS[tensor.type] ?? 32);
  }
  return bits / 8;
}

function multiplyAdds({ tensors }: Subgraph, { op, inputs, outputs, options }: Node): number {
  const input = (position: number): Tensor | undefined => tensors[inputs[position] ?? -1];
  const results = elements(tensors[outputs[0] ?? -1]);
  /** The weights for each of the filter's channels along an axis. */
  const weightsPer = (axis: number): number => elements(input(1)) / sizeAt(input(1), axis);
  switch (op) {
    case "CONV_2D":
    case "FULLY_CONNECTED":
      return results * weightsPer(0);
    case "DEPTHWISE_CONV_2D":
    case "CONV_3D":
    case "Conv2D":
    case "Conv3D":
      return results * weightsPer(-1);
    case "TRANSPOSE_CONV":
    case "CONV_3D_TRANSPOSE":
    case "Conv2DBackpropInput":
      return elements(input(2)) * weightsPer(-1);
    case "DepthwiseConv2dNative":
      return results * sizeAt(input(1), 0) * sizeAt(input(1), 1);
    case "BATCH_MATMUL":
    case "BatchMatMulV2":
    case "MatMul":
      return results * sizeAt(input(0), options.adj_x || options.transpose_a ? -2 : -1);
    case "AVERAGE_POOL_2D":
    case "MAX_POOL_2D":
    case "L2_POOL_2D":
      return results * Math.abs(Number(options.filter_width) * Number(options.filter_height));
  }
  if (!RECURRENT.test(op)) return results;
  // Each matrix of weights is applied once for each row of the input.
  const matrices = inputs.slice(1).filter((index) => tensors[index]?.data && tensors[index].shape.length === 2);
  return (elements(input(0)) / sizeAt(input(0), -1)) * matrices.reduce((sum, i) => sum + elements(tensors[i]), 0);
}

/** The work of one node, without that of the subgraphs that it calls. */
export function nodeWork(subgraph: Subgraph, node: Node): number {
  const { tensors } = subgraph;
  const { op, inputs, outputs } = node;
  // Weights are unpacked once, not in each run.
  if (FREE.has(op) || ((op === "DEQUANTIZE" || op === "DENSIFY") && tensors[inputs[0] ?? -1]?.data)) return LEAST_WORK;
  const work = SELECTING.has(op)
    ? 2 * bytes(tensors, outputs)
    : op === "DYNAMIC_UPDATE_SLICE"
      ? 2 * bytes(tensors, inputs.slice(1, 2))
      : multiplyAdds(subgraph, node) + bytes(tensors, inputs) + bytes(tensors, outputs);
  return Math.min(MOST_WORK, Math.max(LEAST_WORK, work || 0));
}
