/** Attention masks that are safe in float16. */
import type { Tensor } from "../../model/graph.js";
import type { Operation } from "../draft.js";
import type { Rewrite, Site } from "../rewrite.js";
import { valuesOf } from "../tensors.js";

/** Its exponential is 0 next to that of any score, and any score may be subtracted from it within float16. */
const FLOOR = -32768;
/** The ops through which a mask reaches the scores. */
const CARRYING =
  /^(RESHAPE|TRANSPOSE|(STRIDED_)?SLICE|CONCATENATION|GATHER(_ND)?|TILE|BROADCAST_TO|SELECT(_V2)?|ADD|MUL)$/;
/** The search for a mask ends after this many ops. */
const MOST_STEPS = 24;

const fills = new WeakMap<Tensor, boolean>();

/** Whether a constant has a value that float16 turns into minus infinity. */
function isFill(tensor: Tensor | undefined): boolean {
  if (tensor?.type !== "FLOAT32" || !tensor.data) return false;
  if (!fills.has(tensor))
    fills.set(
      tensor,
      Array.prototype.some.call(valuesOf(tensor) ?? [], (x) => x < -65504),
    );
  return fills.get(tensor) === true;
}

/** The operation that brings such a value into a SOFTMAX's scores. */
export function maskOf({ operation: { node, inputs }, producerOf }: Site): Operation | undefined {
  if (node.op !== "SOFTMAX" || inputs[0]?.type !== "FLOAT32" || !((node.options.beta as number) >= 0.01))
    return undefined;
  const reached = new Set([inputs[0]]);
  for (const tensor of reached) {
    const producer = producerOf(tensor);
    if (!producer || !CARRYING.test(producer.node.op) || reached.size > MOST_STEPS) continue;
    if (producer.inputs.some(isFill)) return producer;
    for (const input of producer.inputs) if (input?.type === "FLOAT32") reached.add(input);
  }
  return undefined;
}

/** Whether the model's inputs decide which scores it masks. The rules can judge any other. */
export const isComputedMask = ({ node, inputs }: Operation): boolean =>
  node.op !== "ADD" && !(node.op.startsWith("SELECT") && inputs[0]?.data);

export const FINITE_MASK: Rewrite = {
  id: "finite-mask",
  says: "Masked scores are raised to a value that float16 holds, so that SOFTMAX gives no NaN where a row starts masked.",
  accuracy: "identical",
  anyShape: true,
  matches: (site) => maskOf(site) !== undefined,
  build: ({ operation: { node, inputs, outputs } }, out) => {
    const scores = inputs[0] as Tensor;
    out.add(node.op, [out.compute("MAXIMUM", [scores, out.filled(FLOOR, scores, { shape: [] })], scores)], outputs);
  },
};
