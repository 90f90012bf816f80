/** Convolutions, pools, matrix products and resizing. */
import { type Draw, times } from "../draw.js";
import * as o from "../operands.js";

/** One spatial dimension of a sliding window. */
interface Window {
  input: number;
  output: number;
  size: number;
  stride: number;
  dilation: number;
}

function windows(d: Draw, count: number, dilates: boolean): { padding: string; axes: Window[] } {
  const padding = d.pick(["SAME", "VALID"]);
  // Now and then a window is large, or steps past elements that it never reads.
  const most = d.chance(0.25) ? { size: 5, stride: 6, input: 20 } : { size: 3, stride: 2, input: 9 };
  const fresh = () => ({
    size: d.size(most.size),
    stride: d.size(most.stride),
    dilation: dilates && d.chance(0.2) ? d.size(4) : 1,
  });
  const first = fresh();
  const axes = times(count, (axis): Window => {
    const { size, stride, dilation } = axis > 0 && d.chance(0.3) ? fresh() : first;
    const reach = padding === "VALID" ? (size - 1) * dilation + 1 : 1;
    const input = Math.max(d.size(most.input), reach);
    return { input, output: Math.ceil((input - reach + 1) / stride), size, stride, dilation };
  });
  return { padding, axes };
}

/** An option for each spatial dimension, named by putting `d`, `h` or `w` in place of the `*`. */
function perAxis(pattern: string, axes: Window[], key: keyof Window): Record<string, number> {
  const letters = "dhw".slice(-axes.length);
  return Object.fromEntries(axes.map((axis, i) => [pattern.replace("*", letters.charAt(i)), axis[key]]));
}

const batch = (d: Draw): number => (d.chance(0.2) ? d.size(3) : 1);
const image = (batches: number, axes: Window[], key: keyof Window, channels: number): number[] => [
  batches,
  ...axes.map((axis) => axis[key]),
  channels,
];

const biasType = (d: Draw, input: o.OperandSpec, bias: o.OperandSpec) =>
  input.type === "INT16" && d.chance(0.5) ? { quantized_bias_type: bias.type } : {};

const convolution: o.Recipe = (d, op) => {
  const [volume, transposed, depthwise] = [op.includes("3D"), op.includes("TRANSPOSE"), op.includes("DEPTHWISE")];
  const { padding, axes } = windows(d, volume ? 3 : 2, op !== "TRANSPOSE_CONV");
  const [type, filterType] = volume ? [o.anyType(d, ["FLOAT32"])] : o.layerTypes(d);
  const groups = op === "CONV_2D" && d.chance(0.12) ? 1 + d.size(2) : 1;
  const [batches, depth] = [batch(d), d.size(8)];
  const multiplier = depthwise && d.chance(0.3) ? d.size(3) : 1;
  const channels = depthwise ? depth * multiplier : d.size(8) * groups;
  const sizes = axes.map((axis) => axis.size);

  let filterShape = depthwise ? [1, ...sizes, channels] : [channels, ...sizes, depth];
  if (volume) filterShape = transposed ? [...sizes, channels, depth] : [...sizes, depth, channels];
  const input = o.tensor(d, type, image(batches, axes, transposed ? "output" : "input", depth * groups));
  const filter = o.weights(d, filterType ?? type, filterShape, depthwise ? 3 : 0);
  const bias = o.biasOf(d, input, filter, channels);
  const output = o.tensor(d, type, image(batches, axes, transposed ? "input" : "output", channels));
  const first = transposed ? [o.ints(d, output.shape, undefined, "INT32"), filter, input] : [input, filter];
  const options = {
    padding,
    ...perAxis("stride_*", axes, "stride"),
    ...(op === "TRANSPOSE_CONV" ? {} : perAxis("dilation_*_factor", axes, "dilation")),
    ...(depthwise ? { depth_multiplier: d.chance(0.05) ? 0 : multiplier } : volume ? {} : biasType(d, input, bias)),
    fused_activation_function: o.activation(d),
  };
  return { inputs: [...first, ...o.optional(d, bias)], outputs: [output], options };
};

const pool: o.Recipe = (d) => {
  const { padding, axes } = windows(d, 2, false);
  const [batches, depth] = [batch(d), d.size(8)];
  const input = o.data(d, o.REAL, image(batches, axes, "input", depth));
  const options = {
    padding,
    ...perAxis("stride_*", axes, "stride"),
    filter_height: axes[0]?.size,
    filter_width: axes[1]?.size,
    fused_activation_function: o.activation(d),
  };
  return { inputs: [input], outputs: [o.moved(d, input, image(batches, axes, "output", depth))], options };
};

/** The kernel for shuffled weights takes one set of types, and a second output to work in. */
function shuffled(d: Draw): o.Sketch {
  const quantized = (type: string, shape: number[], zeroPoint = 128): o.OperandSpec => ({
    type,
    shape,
    quantization: o.affine([1 / 128], zeroPoint),
  });
  const [input, filter] = [quantized("UINT8", [1, 16]), { ...quantized("UINT8", [4, 16]), constant: true }];
  return {
    inputs: [input, filter, o.biasOf(d, input, filter, 4)],
    outputs: [quantized("INT16", [1, 4], 0), o.like(input)],
    options: { weights_format: "SHUFFLED4x16INT8" },
  };
}

const fullyConnected: o.Recipe = (d) => {
  if (d.chance(0.02)) return shuffled(d);
  const [type, filterType] = o.layerTypes(d);
  const outer = d.shape(d.mostly([1, 1, 1, 2, 3], [0, 4, 5, 6]));
  const [depth, units, keep] = [d.size(8), d.size(8), d.chance(0.3)];
  // Without keep_num_dims the kernel flattens its input, whose last dimension need not be the filter's.
  const flattens = !keep && outer.length > 1 && d.chance(0.2);
  const [rows, columns] = flattens ? [outer[0] ?? 1, o.product(outer.slice(1)) * depth] : [o.product(outer), depth];
  const input = o.tensor(d, type, [...outer, depth]);
  const filter = o.weights(d, filterType, [units, columns], 0);
  const bias = o.biasOf(d, input, filter, units);
  const options = {
    fused_activation_function: o.activation(d),
    keep_num_dims: keep,
    asymmetric_quantize_inputs: type !== filterType && d.chance(0.5),
    weights_format: d.chance(0.01) ? "SHUFFLED4x16INT8" : "DEFAULT",
    ...biasType(d, input, bias),
  };
  const output = o.tensor(d, type, keep ? [...outer, units] : [rows, units]);
  return { inputs: [input, filter, ...o.optional(d, bias)], outputs: [output], options };
};

const batchMatMul: o.Recipe = (d) => {
  const [type, rightType] = o.layerTypes(d);
  const outer = d.shape(d.mostly([0, 1, 1, 2, 2], [3, 4, 5]));
  const [left, right] = o.broadcasting(d, outer);
  const [rows, depth, columns, adj_x, adj_y] = [d.size(), d.size(), d.size(), d.chance(0.2), d.chance(0.3)];
  const lhs = o.tensor(d, type, [...left, ...(adj_x ? [depth, rows] : [rows, depth])]);
  if (d.chance(0.06)) {
    const outputs = [o.tensor(d, type, [...left, rows, rows])];
    return { inputs: [lhs, lhs], outputs, options: { adj_x, adj_y: !adj_x } };
  }
  const shape = [...right, ...(adj_y ? [columns, depth] : [depth, columns])];
  const rhs = d.chance(0.4) ? o.weights(d, rightType, shape, shape.length - (adj_y ? 2 : 1)) : o.tensor(d, type, shape);
  const options = { adj_x, adj_y, asymmetric_quantize_inputs: type !== rhs.type && d.chance(0.5) };
  return { inputs: [lhs, rhs], outputs: [o.tensor(d, type, [...outer, rows, columns])], options };
};

const resize: o.Recipe = (d) => {
  const input = o.data(d, o.REAL, d.shape(4));
  const mode = d.pick(["plain", "corners", "centers", "centers"]);
  const factor = d.chance(0.5) ? d.size(4) : 0;
  const size = input.shape
    .slice(1, 3)
    .map((old) => (factor === 0 ? d.size(12) : mode === "corners" ? (old - 1) * factor + 1 : old * factor));
  return {
    inputs: [input, o.ints(d, size, [2], "INT32")],
    outputs: [o.moved(d, input, o.spliced(input.shape, 1, 2, ...size))],
    options: { align_corners: mode === "corners" || d.chance(0.03), half_pixel_centers: mode === "centers" },
  };
};

export const layers: o.Recipes = [
  ["CONV_2D DEPTHWISE_CONV_2D TRANSPOSE_CONV CONV_3D CONV_3D_TRANSPOSE", convolution],
  ["AVERAGE_POOL_2D MAX_POOL_2D L2_POOL_2D", pool],
  ["FULLY_CONNECTED", fullyConnected],
  ["BATCH_MATMUL", batchMatMul],
  ["RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR", resize],
  [
    "LOCAL_RESPONSE_NORMALIZATION",
    (d) => {
      const input = o.data(d, ["FLOAT32"], d.shape(4));
      return { inputs: [input], outputs: [o.like(input)], options: { radius: d.size(), bias: 1, alpha: 1, beta: 0.5 } };
    },
  ],
];
