/**
 * A dynamic-range layer has quantized weights and float activations. The CPU quantizes the activations on the way, and a
 * backend that computes in floats does not, so the two give other results.
 */
import type { Backend } from "../engine/backend.js";
import type { Tensor } from "../model/graph.js";
import { dequantizing } from "./compare/runnable.js";
import type { Draft, Operation } from "./draft.js";
import { placedOn } from "./float16.js";

/** Their second input is the weights. */
const WEIGHTED = /^(FULLY_CONNECTED|BATCH_MATMUL|(DEPTHWISE_)?CONV_2D|TRANSPOSE_CONV)$/;

const isDynamicRange = ({ node, inputs, outputs }: Operation): boolean =>
  WEIGHTED.test(node.op) && outputs[0]?.type === "FLOAT32" && inputs[1]?.quantization !== undefined;

function inFloats(layer: Operation): Operation[] {
  const unpacking = dequantizing(layer.inputs[1] as Tensor);
  return [unpacking, { ...layer, inputs: layer.inputs.with(1, unpacking.outputs[0]) }];
}

/** The draft as the backends that state a `precision` compute it, if they get any such layer. */
export function withFloatLayers(draft: Draft, backends: Backend[]): { draft: Draft; layers: number } | undefined {
  if (!draft.bodies.some(({ operations }) => operations.some(isDynamicRange))) return undefined;
  const ofFloats = backends.filter(({ pack }) => pack.precision !== undefined);
  const layers = new Set([...placedOn(draft, ofFloats)].filter(isDynamicRange));
  const bodies = draft.bodies.map((body) => ({
    ...body,
    operations: body.operations.flatMap((operation) => (layers.has(operation) ? inFloats(operation) : operation)),
  }));
  return layers.size > 0 ? { draft: { ...draft, bodies }, layers: layers.size } : undefined;
}
