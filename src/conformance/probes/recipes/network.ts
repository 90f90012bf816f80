/** Small graphs with branches, packed weights and state, which exercise partitions and folds. */
import { type Draw, times } from "../draw.js";
import { sparse } from "../mutations.js";
import * as o from "../operands.js";
import { handle } from "./structures.js";

/** Common ops, and rarer ones that split a graph on most backends. All keep the shape. */
const UNARY = ["RELU", "RELU6", "HARD_SWISH", "ABS", "LEAKY_RELU"];
const FLOAT_UNARY = ["LOGISTIC", "TANH", "SIN", "ROUND", "SIGN", "LOG_SOFTMAX", "ZEROS_LIKE", "EXP"];
const BINARY = ["ADD", "MUL", "SUB", "MAXIMUM"];
const FLOAT_BINARY = ["ATAN2", "FLOOR_MOD", "POW"];
const KINDS = ["unary", "unary", "unary", "binary", "binary", "offset", "convolution", "convolution", "reverse"];

export function network(d: Draw): o.RecipeStep {
  const type = d.pick(["FLOAT32", "FLOAT32", "FLOAT32", "INT8"]);
  const float = type === "FLOAT32";
  const first = o.tensor(d, type, [1, 4, 4, 4]);
  const packing = float ? d.pick(["none", "none", "FLOAT16", "FLOAT16", "INT8", "sparse"]) : "none";
  const [steps, live, shared]: [o.RecipeStep[], o.OperandSpec[], o.OperandSpec[]] = [[], [first], []];

  const add = (op: string, inputs: o.OperandSpec[], options = {}, output = o.like(first)): o.OperandSpec => {
    steps.push({ op, inputs, outputs: [output], options });
    return output;
  };
  const constant = (shape: number[]): o.OperandSpec => {
    const again = shared.find((each) => `${each.shape}` === `${shape}`);
    if (again && d.chance(0.3)) return again;
    const plain = float ? { type, shape } : { type, shape, quantization: o.affine([1 / 128]) };
    let made: o.OperandSpec = { ...plain, constant: true };
    if (packing === "sparse") made = add("DENSIFY", [sparse(plain)], {}, plain);
    else if (packing !== "none")
      made = add("DEQUANTIZE", [{ ...o.weights(d, packing, shape, 0), constant: true }], {}, plain);
    shared.push(made);
    return made;
  };
  const recent = (): o.OperandSpec => live.at(-d.int(1, Math.min(live.length, 3))) ?? first;
  const layer = (kind: string): o.OperandSpec => {
    if (kind === "unary") {
      const op = d.pick(float ? [...UNARY, ...FLOAT_UNARY] : UNARY);
      return add(op, [recent()], op === "LEAKY_RELU" ? { alpha: 0.25 } : {});
    }
    if (kind === "reverse")
      return add("REVERSE_V2", [recent(), { type: "INT32", shape: [1], values: [1], constant: true }]);
    if (kind === "dynamic") return add("RESHAPE", [recent(), { type: "INT32", shape: [4] }]);
    if (kind === "state") {
      const [resource, open] = handle();
      steps.push(open);
      const old = add("READ_VARIABLE", [resource]);
      steps.push({ op: "ASSIGN_VARIABLE", inputs: [resource, recent()], outputs: [] });
      return old;
    }
    if (kind === "convolution") {
      const [input, filter] = [recent(), constant([4, 1, 1, 4])];
      const bias =
        float && packing === "FLOAT16" ? constant([4]) : { ...o.biasOf(d, input, filter, 4), constant: true };
      return add("CONV_2D", [input, filter, bias], { stride_w: 1, stride_h: 1 });
    }
    const op = d.pick(float ? [...BINARY, ...BINARY, ...FLOAT_BINARY] : BINARY);
    return add(op, [recent(), kind === "offset" && op !== "ATAN2" ? constant([4]) : recent()]);
  };

  times(d.int(3, 10), () => {
    const output = layer(d.chance(0.04) ? d.pick(["dynamic", "state"]) : d.pick(KINDS));
    output.exported = d.chance(0.1);
    live.push(output);
  });
  return { ...(steps.pop() as o.RecipeStep), before: steps };
}
