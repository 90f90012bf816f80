/** Masks that are safe in float16. */
import type { Tensor } from "../../model/graph.js";
import { elementCount } from "../../model/values.js";
import type { Rewrite } from "../rewrite.js";
import { valuesOf } from "../tensors.js";

/** Far enough below any score that float16 holds with some precision, and any such score may be subtracted from it. */
const FILL = -32768;

/** Minus infinity is left alone, since a row of it is NaN in float32 too. */
function isHugeFill(tensor: Tensor | undefined): boolean {
  const value = tensor?.type === "FLOAT32" && elementCount(tensor.shape) === 1 ? valuesOf(tensor)?.[0] : undefined;
  return value !== undefined && value < -65504 && Number.isFinite(value);
}

export const FINITE_MASK: Rewrite = {
  id: "finite-mask",
  says: "Masked scores get a value that float16 holds, so that a row which is all masked gives no NaN in SOFTMAX.",
  accuracy: "identical",
  anyShape: true,
  matches: ({ operation: { node, inputs }, facts }) => {
    const [output] = facts.outputs;
    const feedsSoftmax =
      output?.present && !output.isOutput && output.consumers.every((each) => each.node.op === "SOFTMAX");
    return node.op === "SELECT_V2" && !inputs[0]?.data && feedsSoftmax === true && inputs.some(isHugeFill);
  },
  build: ({ operation: { node, inputs, outputs } }, out) => {
    const finite = inputs.map((input) => (input && isHugeFill(input) ? out.filled(FILL, input, input) : input));
    out.add(node.op, finite, outputs);
  },
};
