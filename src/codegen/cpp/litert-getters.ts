/**
 * The options that LiteRT gives a compiler plugin, each through its own member of `LiteRtCompilerContext`.
 * From google-ai-edge/LiteRT v2.2.0, litert/c/internal/litert_compiler_context.h. Its getter for RESHAPE's `new_shape`
 * reads the second input instead, so it is left out.
 */

const WINDOW = ["padding", "stride_w", "stride_h", "fused_activation_function"];
const CONVOLUTION = [...WINDOW, "dilation_w_factor", "dilation_h_factor"];
const POOL = [...WINDOW, "filter_width", "filter_height"];
const RESIZE = ["align_corners", "half_pixel_centers"];
const ACTIVATION = ["fused_activation_function"];

const FIELDS: Record<string, string[]> = {
  ADD: ACTIVATION,
  SUB: ACTIVATION,
  MUL: ACTIVATION,
  DIV: ACTIVATION,
  CONV_2D: CONVOLUTION,
  CONV_3D: [...CONVOLUTION, "stride_d", "dilation_d_factor"],
  DEPTHWISE_CONV_2D: [...CONVOLUTION, "depth_multiplier"],
  TRANSPOSE_CONV: WINDOW,
  AVERAGE_POOL_2D: POOL,
  MAX_POOL_2D: POOL,
  L2_POOL_2D: POOL,
  FULLY_CONNECTED: [
    ...ACTIVATION,
    "weights_format",
    "keep_num_dims",
    "quantized_bias_type",
    "asymmetric_quantize_inputs",
  ],
  BATCH_MATMUL: ["adj_x", "adj_y", "asymmetric_quantize_inputs"],
  ...Object.fromEntries(
    ["SUM", "MEAN", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_ANY", "REDUCE_ALL"].map((op) => [op, ["keep_dims"]]),
  ),
  RESIZE_BILINEAR: RESIZE,
  RESIZE_NEAREST_NEIGHBOR: RESIZE,
  STRIDED_SLICE: ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask", "offset"],
  CONCATENATION: ["axis", ...ACTIVATION],
  SPLIT: ["num_splits"],
  PACK: ["axis", "values_count"],
  UNPACK: ["axis", "num"],
  GATHER: ["axis", "batch_dims"],
  ONE_HOT: ["axis"],
  SQUEEZE: ["squeeze_dims"],
  DEPTH_TO_SPACE: ["block_size"],
  SPACE_TO_DEPTH: ["block_size"],
  MIRROR_PAD: ["mode"],
  SOFTMAX: ["beta"],
  LEAKY_RELU: ["alpha"],
  GELU: ["approximate"],
  CUMSUM: ["exclusive", "reverse"],
  STABLEHLO_COMPOSITE: ["name", "decomposition_subgraph_index", "composite_attributes", "version"],
};

/** The fields whose getters spell them otherwise. */
const SPELLINGS: Record<string, string> = {
  fused_activation_function: "fused_activation",
  dilation_w_factor: "dilation_w",
  dilation_h_factor: "dilation_h",
  dilation_d_factor: "dilation_d",
  asymmetric_quantize_inputs: "asymmetric_quantize_input",
  half_pixel_centers: "half_pixel_center",
  squeeze_dims: "dims",
  composite_attributes: "attributes",
};

function getterOf(op: string, field: string): string {
  const spelt = SPELLINGS[field] ?? field;
  return op === "STABLEHLO_COMPOSITE" ? `get_shlo_composite_op_${spelt}` : `get_${op.toLowerCase()}_${spelt}_option`;
}

/** By op, then by the field's name in the schema. */
export const GETTERS: ReadonlyMap<string, ReadonlyMap<string, string>> = new Map(
  Object.entries(FIELDS).map(([op, fields]) => [op, new Map(fields.map((field) => [field, getterOf(op, field)]))]),
);
