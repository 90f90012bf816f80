import { type Draw, times } from "../draw.js";
import * as o from "../operands.js";

const FLOAT = ["FLOAT32", "FLOAT32", "FLOAT32", "FLOAT16"];
const INTEGER = ["INT32", "INT8", "UINT8", "INT16", "UINT16", "UINT32"];

/** The output quantization that some kernels insist on: scale, then zero point by type. */
const FIXED: Record<string, Record<string, [number, number]>> = {
  LOGISTIC: { INT8: [1 / 256, -128], UINT8: [1 / 256, 0], INT16: [1 / 32768, 0] },
  SOFTMAX: { INT8: [1 / 256, -128], UINT8: [1 / 256, 0], INT16: [1 / 32768, 0] },
  TANH: { INT8: [1 / 128, 0], UINT8: [1 / 128, 128], INT16: [1 / 32768, 0] },
  L2_NORMALIZATION: { INT8: [1 / 128, 0], UINT8: [1 / 128, 128] },
  LOG_SOFTMAX: { INT8: [1 / 16, 127], UINT8: [1 / 16, 255] },
};

function unary(types: string[], options?: (d: Draw) => o.Sketch["options"], leastRank = 0): o.Recipe {
  return (d, op) => {
    const input = o.data(d, types, d.shape(d.rank(leastRank)));
    const fixed = FIXED[op]?.[input.type];
    const output = o.rescaled(d, input);
    if (fixed && d.chance(0.95)) output.quantization = o.affine([fixed[0]], fixed[1]);
    return { inputs: [input], outputs: [output], options: options?.(d) };
  };
}

function binary(types: string[], options?: (d: Draw) => o.Sketch["options"], result?: string): o.Recipe {
  return (d, op) => {
    const shape = d.shape();
    const [left, right] = op === "ATAN2" || op.startsWith("STABLEHLO") ? [shape, shape] : o.broadcasting(d, shape);
    const lhs = o.stored(d, o.data(d, types, left), 0.08);
    const rhs = o.stored(d, o.rescaled(d, lhs, right), 0.3);
    const output = result ? { type: result, shape } : o.rescaled(d, lhs, shape);
    return { inputs: [lhs, rhs], outputs: [output], options: options?.(d) };
  };
}

const fused = (d: Draw) => ({ fused_activation_function: o.activation(d) });
const stablehlo = (names: string): string => names.replace(/\w+/g, "STABLEHLO_$&");

function converting(from: string[], to: string[], perChannel: "input" | "output"): o.Recipe {
  return (d) => {
    const shape = d.shape();
    const sides = { input: o.data(d, from, shape), output: o.data(d, to, shape) };
    if (shape.length > 0 && d.chance(0.2)) {
      sides[perChannel] = o.like(o.weights(d, sides[perChannel].type, shape, d.int(0, shape.length - 1)));
    }
    return { inputs: [o.stored(d, sides.input, 0.2)], outputs: [sides.output] };
  };
}

const WIDTHS: Record<string, number> = {
  INT8: 1,
  UINT8: 1,
  INT16: 2,
  UINT16: 2,
  INT32: 4,
  UINT32: 4,
  FLOAT32: 4,
  INT64: 8,
};

export const elementwise: o.Recipes = [
  [
    "RELU RELU6 RELU_N1_TO_1 RELU_0_TO_1 HARD_SWISH LOGISTIC TANH ELU EXP LOG RSQRT SQRT",
    unary([...o.REAL, "FLOAT32"]),
  ],
  ["ABS NEG SIGN ZEROS_LIKE SQUARE", unary([...FLOAT, ...o.NUMERIC])],
  ["CEIL FLOOR ROUND SIN COS", unary(FLOAT)],
  [stablehlo("LOGISTIC ABS COSINE EXPONENTIAL FLOOR LOG NEGATE RSQRT TANH CBRT CONVERT"), unary(FLOAT)],
  ["LOGICAL_NOT", unary(["BOOL"])],
  ["GELU", unary(o.REAL, (d) => ({ approximate: d.chance(0.5) }))],
  ["LEAKY_RELU", unary(o.REAL, (d) => ({ alpha: d.real([0.2, 0.2, 0.01, 1, 2, 0, -0.5]) }))],
  ["SOFTMAX", unary(o.REAL, (d) => ({ beta: d.real([1, 1, 1, 1, 0.5, 2]) }), 1)],
  ["LOG_SOFTMAX", unary(o.REAL, undefined, 1)],
  ["L2_NORMALIZATION", unary(o.REAL, (d) => (d.chance(0.1) ? fused(d) : {}), 1)],
  [
    "FAKE_QUANT",
    unary(FLOAT, (d) => ({ min: -1, max: 1, num_bits: d.pick([8, 8, 4, 16]), narrow_range: d.chance(0.2) })),
  ],
  ["ADD SUB", binary(o.NUMERIC, (d) => ({ ...fused(d), pot_scale_int16: d.chance(0.2) }))],
  ["MUL DIV", binary(o.NUMERIC, fused)],
  ["MAXIMUM MINIMUM SQUARED_DIFFERENCE", binary(o.NUMERIC)],
  ["POW FLOOR_DIV FLOOR_MOD", binary(["FLOAT32", "FLOAT32", "INT32"])],
  [`ATAN2 ${stablehlo("ADD SUBTRACT MULTIPLY DIVIDE MAXIMUM MINIMUM POWER REMAINDER")}`, binary(FLOAT)],
  [`BITWISE_XOR RIGHT_SHIFT ${stablehlo("AND OR SHIFT_LEFT")}`, binary(INTEGER)],
  ["EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL STABLEHLO_COMPARE", binary(o.MOVABLE, undefined, "BOOL")],
  ["LOGICAL_AND LOGICAL_OR", binary(["BOOL"])],
  [
    "REAL IMAG COMPLEX_ABS",
    (d) => {
      const input = o.data(d, ["COMPLEX64", "COMPLEX128"]);
      return {
        inputs: [input],
        outputs: [{ type: input.type === "COMPLEX128" ? "FLOAT64" : "FLOAT32", shape: input.shape }],
      };
    },
  ],
  [
    "PRELU",
    (d) => {
      const input = o.data(d, o.REAL);
      const shape = d.chance(0.6) ? input.shape.slice(d.int(0, 1)).fill(1, 0, -1) : o.broadcasting(d, input.shape)[1];
      return { inputs: [input, o.stored(d, o.rescaled(d, input, shape))], outputs: [o.rescaled(d, input)] };
    },
  ],
  [
    "ADD_N",
    (d) => {
      const input = o.data(d, ["FLOAT32", "FLOAT32", "INT32", "INT8"]);
      return {
        inputs: [input, ...times(Math.min(d.size(3), 300), () => o.stored(d, o.like(input), 0.1))],
        outputs: [o.like(input)],
      };
    },
  ],
  [
    "SELECT SELECT_V2 STABLEHLO_SELECT",
    (d, op) => {
      // SELECT does not broadcast, but takes a scalar beside a vector of one.
      const single = op === "SELECT" && d.chance(0.05);
      const shape = single ? [1] : d.shape();
      const [left, right] = op === "SELECT_V2" ? o.broadcasting(d, shape) : [shape, single ? [] : shape];
      const narrow = op === "SELECT" ? shape.slice(0, d.int(0, 1)) : o.broadcasting(d, shape)[1];
      const condition = { type: "BOOL", shape: d.chance(0.3) ? narrow : shape };
      const lhs = o.data(d, o.MOVABLE, left);
      const inputs = [condition, lhs, o.moved(d, lhs, right)].map((operand) => o.stored(d, operand, 0.15));
      return { inputs, outputs: [o.moved(d, lhs, shape)] };
    },
  ],
  [
    "STABLEHLO_CLAMP",
    (d) => {
      const input = o.data(d, FLOAT);
      return { inputs: [o.stored(d, input), input, o.stored(d, input)], outputs: [o.like(input)] };
    },
  ],
  [
    "CAST",
    (d) => {
      const [shape, types] = [d.shape(), [...o.MOVABLE, "INT32"]];
      const input = o.stored(d, { type: o.anyType(d, types), shape }, 0.1);
      return { inputs: [input], outputs: [{ type: o.anyType(d, types), shape }] };
    },
  ],
  [
    "BITCAST",
    (d) => {
      const [from, to, shape] = [d.pick(Object.keys(WIDTHS)), d.pick(Object.keys(WIDTHS)), d.shape()];
      const ratio = (WIDTHS[from] ?? 1) / (WIDTHS[to] ?? 1);
      const input = { type: from, shape: ratio < 1 ? [...shape, 1 / ratio] : shape };
      return { inputs: [input], outputs: [{ type: to, shape: ratio > 1 ? [...shape, ratio] : shape }] };
    },
  ],
  ["QUANTIZE", converting([...o.REAL, "FLOAT32"], ["INT8", "INT8", "UINT8", "INT16"], "output")],
  ["DEQUANTIZE", converting(["INT8", "INT8", "UINT8", "INT16", "FLOAT16"], ["FLOAT32"], "input")],
  [
    "BUCKETIZE",
    (d) => {
      const input = o.data(d, ["FLOAT32", "INT32", "INT64"]);
      return { inputs: [input], outputs: [{ type: "INT32", shape: input.shape }], options: { boundaries: [0, 1, 4] } };
    },
  ],
];
