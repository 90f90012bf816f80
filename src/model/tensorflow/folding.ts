/** Which nodes TensorFlow replaces by constants when it imports a graph. */
import { BITS, elementCount } from "../values.js";
import { isStatic, type Value } from "./shapes/value.js";
import type { Step } from "./subgraph.js";

const DATAFLOW = ["Switch", "Merge", "Enter", "Exit", "NextIteration", "LoopCond"];
const READ_ONLY_SHAPES = ["Shape", "ShapeN", "Size", "Rank"];
const AT_ANY_SIZE = ["Identity", "Fill", "Range"];
/** A result is folded if it is this small, or at most twice as large as the operands. */
const SMALL_RESULT_BITS = 2 ** 23;
const MOST_OPERAND_BITS = 2 ** 30;

const bitsOf = (values: Value[]): number =>
  values.reduce((sum, { type = "", dims }) => sum + (isStatic(dims) ? elementCount(dims) * (BITS[type] ?? 0) : 0), 0);

export function isFolded({ op, inputs, outputs, stateful }: Step): boolean {
  if (stateful || DATAFLOW.includes(op)) return false;
  const known = outputs.every(({ items }) => items?.every((item) => item !== undefined));
  if (known && READ_ONLY_SHAPES.includes(op)) return true;
  const [first, ...rest] = inputs;
  // The fixed dimensions of a shape that has unknown ones too.
  if (known && op === "StridedSlice" && first?.step?.op === "Shape") return rest.every(({ constant }) => constant);
  const isEmpty = outputs.every(({ dims }) => isStatic(dims) && dims.includes(0));
  if (isEmpty && rest.every(({ constant }) => constant)) return true;
  if (!inputs.every(({ constant }) => constant)) return false;
  if (AT_ANY_SIZE.includes(op) || (op === "BroadcastTo" && first?.items?.length === 1)) return true;
  const operandBits = bitsOf(inputs);
  return operandBits <= MOST_OPERAND_BITS && bitsOf(outputs) <= Math.max(SMALL_RESULT_BITS, 2 * operandBits);
}
