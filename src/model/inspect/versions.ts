/** The version that the converter gives an op, after LiteRT f6745779, tflite/converter/tools/versioning/op_version.cc. */
import type { Options, Tensor } from "../graph.js";

/**
 * For each op, `version:feature` pairs of which the first that applies decides. A bare type is that of the first
 * input, `b=` and `c=` the second's and third's, `out=` the output's; `+` joins features.
 */
const TABLE: Record<string, string> = {
  CONV_2D: "8:INT16+quantized_bias_type 6:grouped 7:INT8+b=INT4 3:INT8 5:hybrid+channels 2:hybrid",
  DEPTHWISE_CONV_2D: "6:hybrid+channels 4:hybrid 7:INT8+b=INT4 3:INT8 2:dilated",
  FULLY_CONNECTED:
    "14:b=INT2 13:INT16+b=INT4 12:hybrid+channels 11:INT16+quantized_bias_type 8:sparse 7:INT16+b=INT16 6:pair " +
    "5:keep_num_dims 10:INT8+b=INT4 4:INT8 9:hybrid+asymmetric_quantize_inputs 3:hybrid 2:weights_format",
  TRANSPOSE_CONV: "5:quantized_bias_type 4:fused_activation_function 3:fourth 2:b=INT8",
  BATCH_MATMUL: "3:INT16 2:INT8 4:hybrid+asymmetric_quantize_inputs",
  EMBEDDING_LOOKUP: "4:b=INT4 4:channels 5:b=INT2",
  SVDF: "3:INT8 4:hybrid+asymmetric_quantize_inputs 2:hybrid",
  LSTM: "2:kernel_type 5:INT16 4:FLOAT32+c=INT8+asymmetric_quantize_inputs 3:FLOAT32+c=INT8",
  UNIDIRECTIONAL_SEQUENCE_LSTM: "5:INT16 3:FLOAT32+c=INT8+asymmetric_quantize_inputs 2:FLOAT32+c=INT8",
  "RNN UNIDIRECTIONAL_SEQUENCE_RNN BIDIRECTIONAL_SEQUENCE_RNN BIDIRECTIONAL_SEQUENCE_LSTM":
    "3:hybrid+asymmetric_quantize_inputs 2:hybrid",
  ADD: "6:FLOAT16 5:INT16+plain 4:INT64 3:INT16+general 2:INT8",
  SUB: "5:INT16+general 4:INT64 3:broadcast+rank5 2:INT8",
  MUL: "8:FLOAT16 7:INT16+plain 7:UINT32 6:COMPLEX64 5:INT64 4:INT16 3:magnifies 2:INT8",
  DIV: "2:broadcast+rank5",
  "MAXIMUM MINIMUM": "4:INT16 3:broadcast+rank5 2:INT8",
  FLOOR_DIV: "3:INT16 3:INT8 2:FLOAT32",
  "FLOOR_MOD EXP LOG REDUCE_PROD SQRT": "2:INT16 2:INT8",
  ABS: "5:INT32 4:INT16+plain 3:INT16 2:INT8 2:UINT8",
  RELU: "3:INT16 2:INT8 2:UINT8",
  GELU: "3:FLOAT16 2:INT8 2:UINT8",
  SOFTMAX: "4:FLOAT16 3:INT16 2:INT8",
  LEAKY_RELU: "2:INT16",
  SIGN: "2:INT32",
  "SIN COS": "2:FLOAT16",
  FAKE_QUANT: "2:narrow_range",
  EQUAL: "5:INT16 3:STRING 2:INT8",
  NOT_EQUAL: "4:INT16 3:STRING 2:INT8",
  "MAX_POOL_2D AVERAGE_POOL_2D TANH LOGISTIC MEAN MIRROR_PAD REDUCE_MAX REDUCE_MIN RELU6 RSQRT LESS GREATER_EQUAL":
    "3:INT16 2:INT8",
  "SPACE_TO_DEPTH DEPTH_TO_SPACE SUM LOG_SOFTMAX GREATER LESS_EQUAL SQUARED_DIFFERENCE SPLIT_V L2_NORMALIZATION":
    "2:INT8",
  DEQUANTIZE: "8:UINT4 7:INT2 6:INT4 3:INT16 3:FLOAT16 5:INT8+channels 2:INT8",
  QUANTIZE: "5:UINT4 5:out=UINT4 4:INT4 4:out=INT4 3:channels 2:out=INT16",
  CAST: [
    [8, "INT2", "UINT4"],
    [7, "BFLOAT16"],
    [6, "INT4"],
    [5, "FLOAT64", "FLOAT16"],
    [4, "UINT16"],
    [3, "INT8"],
    [2, "UINT32"],
  ]
    .flatMap(([version, ...types]) => types.map((type) => `${version}:${type} ${version}:out=${type}`))
    .join(" "),
  GATHER: "7:INT4 6:b=INT16 5:batch_dims 4:INT16 3:BOOL 2:INT8",
  GATHER_ND: "5:BOOL 4:b=INT16 3:INT16 2:STRING",
  TRANSPOSE: "9:FLOAT16 8:rank7 8:BFLOAT16 7:INT4 6:rank6 5:INT16 4:rank5 3:BOOL 2:INT8",
  SLICE: "8:FLOAT16 7:INT4 6:UINT32 5:rank5 4:INT16 3:STRING 2:INT8",
  STRIDED_SLICE: "8:offset 7:UINT32 6:ellipsis_mask 6:new_axis_mask 5:STRING 4:rank5 3:BOOL 2:INT8",
  SPLIT: "4:b=INT16 3:b=INT32 2:b=INT8",
  CONCATENATION: "6:FLOAT16 5:INT4 4:UINT32 3:INT16 2:INT8",
  PACK: "2:INT8 3:INT16 4:UINT32",
  UNPACK: "2:INT8 2:UINT8 3:BOOL 4:INT16 5:FLOAT16 5:BFLOAT16",
  "PAD PADV2": "5:BOOL 4:rank5 3:INT16 2:INT8",
  REVERSE_V2: "3:INT8 2:BOOL",
  RESIZE_BILINEAR: "4:INT16 3:half_pixel_centers 2:INT8",
  RESIZE_NEAREST_NEIGHBOR: "4:INT16 3:half_pixel_centers 3:align_corners 2:INT8",
  "SPACE_TO_BATCH_ND BATCH_TO_SPACE_ND": "4:INT16 3:low 2:INT8",
  TILE: "3:INT8 2:STRING",
  SQUEEZE: "2:STRING",
  FILL: "4:b=FLOAT16 3:b=INT8 3:b=INT16 2:b=BOOL 2:b=STRING",
  RANGE: "2:INT64",
  "ARG_MAX ARG_MIN": "3:BOOL 2:INT8",
  TOPK_V2: "3:INT16 3:b=INT16 2:INT8",
  SELECT: "3:rank5",
  SPARSE_TO_DENSE: "3:c=INT8 3:c=UINT8 2:c=INT64",
  DYNAMIC_UPDATE_SLICE: "6:BFLOAT16 5:INT4 4:INT16 3:FLOAT16 2:c=INT64",
  BROADCAST_TO: "3:INT8 3:INT16 2:always",
  WHERE: "1:BOOL 2:always",
};

const CASES = new Map(
  Object.entries(TABLE).flatMap(([ops, row]) => {
    const cases = row.split(" ").map((entry) => entry.split(/[:+]/));
    return ops.split(" ").map((op) => [op, cases] as const);
  }),
);

type Operand = Pick<Tensor, "type" | "shape" | "quantization" | "sparsity">;

export interface Operation {
  op: string;
  /** `undefined` is an omitted operand. */
  inputs: (Operand | undefined)[];
  outputs: (Operand | undefined)[];
  options?: Options;
}

const NOTHING: Operand = { type: "", shape: [] };
/** An option counts as a feature unless it has one of these values. */
const UNSET: unknown[] = [undefined, false, 0, "NONE", "DEFAULT", "FULL"];

const OPERANDS: Record<string, string> = { b: "second input", c: "third input", out: "output" };
/** Features that are neither a type nor an option, in words. */
const WORDS: Record<string, string> = {
  always: "this op",
  hybrid: "int8 weights with a float input",
  channels: "per-channel quantization",
  plain: "no quantization",
  general: "scales that are not powers of two",
  magnifies: "an output scale below the product of the input scales",
  grouped: "groups",
  dilated: "dilation",
  sparse: "sparse weights",
  pair: "no bias",
  fourth: "a bias",
  broadcast: "broadcasting",
  low: "fewer than 4 dimensions",
  rank5: "5 or more dimensions",
  rank6: "6 or more dimensions",
  rank7: "7 or more dimensions",
};

/** Such as `an INT64 input` or `the option half_pixel_centers`. */
export function describeFeature(feature: string): string {
  const [, operand = "", type] = /^(?:(\w+)=)?([A-Z]\w+)$/.exec(feature) ?? [];
  if (!type) return WORDS[feature] ?? `the option ${feature}`;
  return `${type.startsWith("I") ? "an" : "a"} ${type} ${OPERANDS[operand] ?? "input"}`;
}

const scaleOf = ({ quantization }: Operand): number => quantization?.scales[0] ?? 0;

export const converterVersion = (operation: Operation): number => versionNeeded(operation).version;

/** The version of a node that has its op to itself, and the features that ask for it. */
export function versionNeeded({ op, inputs, outputs, options = {} }: Operation): {
  version: number;
  features: string[];
} {
  const cases = CASES.get(op) ?? [];
  const [a = NOTHING, b = NOTHING, c = NOTHING, fourth] = inputs;
  const [out = NOTHING] = outputs;
  const rank = Math.max(a.shape.length, b.shape.length);
  const types = [a.type, `b=${b.type}`, `c=${c.type}`, `out=${out.type}`];
  const features: Record<string, unknown> = {
    always: true,
    hybrid: a.type === "FLOAT32" && b.type === "INT8",
    channels: [a, b, out].some(({ quantization }) => (quantization?.scales.length ?? 0) > 1),
    plain: !a.quantization,
    general: options.pot_scale_int16 === false,
    magnifies: scaleOf(out) > 0 && scaleOf(a) * scaleOf(b) >= scaleOf(out),
    grouped: a.shape[3] !== b.shape[3],
    dilated: options.dilation_w_factor !== 1 || options.dilation_h_factor !== 1,
    sparse: b.sparsity,
    pair: inputs.length === 2,
    fourth,
    broadcast: `${a.shape}` !== `${b.shape}`,
    low: rank < 4,
    rank5: rank >= 5,
    rank6: rank >= 6,
    rank7: rank >= 7,
  };
  const holds = (feature: string): boolean =>
    types.includes(feature) || !UNSET.includes(features[feature] ?? options[feature]);
  const [version = 1, ...needed] = cases.find((each) => each.slice(1).every(holds)) ?? [];
  return { version: Number(version), features: needed };
}
