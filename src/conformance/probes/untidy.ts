/** Changes that make a probe look like a real file: what converters and quantizers write, and a tidy recipe does not. */
import { below, oneOf } from "./draw.js";
import type { MutationInput } from "./mutations.js";
import * as o from "./operands.js";

export interface UntidyInput extends MutationInput {
  /** Another node from the same recipe. */
  another(): o.RecipeStep;
}

const BIAS_PLACES: Record<string, number> = { CONV_2D: 2, DEPTHWISE_CONV_2D: 2, FULLY_CONNECTED: 2, TRANSPOSE_CONV: 3 };

/** The metadata entries of TensorFlow's converter and of PyTorch's. */
const PRODUCERS = [
  ["min_runtime_version", "CONVERSION_METADATA"],
  ["min_runtime_version", "keep_stablehlo_constant"],
];

const int32 = (values: number[], shape = [values.length]): o.OperandSpec => ({
  type: "INT32",
  shape,
  values,
  constant: true,
});

const isFed = ({ constant, variable, values }: o.OperandSpec): boolean => !constant && !variable && !values;

function openBatch(operand: o.OperandSpec): void {
  if (operand.shape.length > 0) operand.signature = operand.shape.with(0, -1);
}

export const UNTIDY: Record<string, (subject: UntidyInput) => void> = {
  exported: ({ step, random }) => {
    step.metadata = oneOf(random, PRODUCERS);
    step.signatureKey = "serving_default";
  },
  /** PyTorch's converter leaves a bias in the shape in which it was added. */
  deepBias: ({ step }) => {
    const bias = step.inputs[BIAS_PLACES[step.op] ?? -1];
    if (bias?.shape.length !== 1 || step.before || bias.sparsity) return;
    bias.shape = [1, 1, 1, ...bias.shape];
    bias.signature = undefined;
    if (bias.quantization && bias.quantization.scales.length > 1) bias.quantization = { ...bias.quantization, axis: 3 };
  },
  /** A converter writes 1 for a size that it could not work out, and the runtime infers the real one. */
  staleShape: ({ step, random }) => {
    const output = oneOf(random, step.outputs);
    const axes = [...(output?.shape.keys() ?? [])].filter((axis) => output.shape[axis] !== 1);
    if (axes.length === 0) return;
    const axis = axes[random() < 0.6 ? 0 : below(random, axes.length)] ?? 0;
    // A tool that resizes a model's inputs leaves the old sizes with no mark at all.
    if (random() < 0.7) output.signature = output.shape.with(axis, -1);
    output.shape = output.shape.with(axis, 1);
  },
  /** One computed tensor as both operands, as in a square. */
  reused: ({ step }) => {
    const [first, second] = step.inputs;
    if (step.before || !first || !second || !isFed(first) || second.values) return;
    if (first.type !== second.type || `${first.shape}` !== `${second.shape}`) return;
    step.inputs = step.inputs.with(1, first);
    step.before = [{ op: "RESHAPE", inputs: [o.like(first), int32(first.shape)], outputs: [first] }];
  },
  /** A second node of the op, whose types or options may raise the version that both then have. */
  sharedCode: ({ step, another }) => {
    const other = another();
    if (![step, other].some((each) => each.before || each.bodies)) step.before = [other];
  },
  /** Keras reshapes a tensor of any batch size by reading that size from its shape. */
  shapeChain: ({ step }) => {
    const input = step.inputs.find((each) => each && isFed(each) && each.shape.length > 1);
    if (!input || step.before) return;
    const [batch = 1, ...rest] = input.shape;
    const flat = o.like(input, [batch, o.product(rest)]);
    const computed = (...shape: number[]): o.OperandSpec => ({ type: "INT32", shape });
    const [sizes, first, shape] = [computed(2), computed(), computed(input.shape.length)];
    for (const each of [flat, input, ...step.outputs.filter((output) => output.shape[0] === batch)]) openBatch(each);
    step.before = [
      { op: "SHAPE", inputs: [flat], outputs: [sizes], options: { out_type: "INT32" } },
      {
        op: "STRIDED_SLICE",
        inputs: [sizes, int32([0]), int32([1]), int32([1])],
        outputs: [first],
        options: { shrink_axis_mask: 1 },
      },
      {
        op: "PACK",
        inputs: [first, ...rest.map((size) => int32([size], []))],
        outputs: [shape],
        options: { values_count: input.shape.length },
      },
      { op: "RESHAPE", inputs: [flat, shape], outputs: [input] },
    ];
  },
};
