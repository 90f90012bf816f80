/** The operands that recipes are made of. */
import type { Options, Quantization, Sparsity } from "../../model/graph.js";
import { type Draw, times } from "./draw.js";

/** A tensor before it has a place in a graph. Steps that hold the same object share the tensor. */
export interface OperandSpec {
  type: string;
  shape: number[];
  quantization?: Quantization;
  constant?: boolean;
  /** A constant's elements, where they matter. */
  values?: number[];
  variable?: boolean;
  signature?: number[];
  sparsity?: Sparsity;
  unranked?: boolean;
  /** Makes it an output of its subgraph even though a node reads it. */
  exported?: boolean;
}

export interface Sketch {
  /** `undefined` is an omitted operand. */
  inputs: (OperandSpec | undefined)[];
  outputs: OperandSpec[];
  options?: Options;
  intermediates?: OperandSpec[];
  customOptions?: Uint8Array;
  /** The nodes that must come first. */
  before?: RecipeStep[];
  /** The model's other subgraphs. */
  bodies?: Body[];
}

export interface RecipeStep extends Sketch {
  op: string;
  /** By default, the version that the converter would write. */
  version?: number;
  withoutOptions?: boolean;
  /** Of the whole model, if this is its last step: the names of its metadata entries, and the key of its signature. */
  metadata?: string[];
  signatureKey?: string;
}

export interface Body {
  steps: RecipeStep[];
  /** By default, whatever no step writes. */
  inputs?: OperandSpec[];
}

export type Recipe = (d: Draw, op: string) => Sketch;
export type Recipes = [ops: string, recipe: Recipe][];

export const TYPES = (
  "FLOAT32 FLOAT16 INT8 UINT8 INT16 INT32 INT64 BOOL FLOAT64 BFLOAT16 UINT16 UINT32 UINT64 INT4 UINT4 INT2 STRING " +
  "COMPLEX64 COMPLEX128"
).split(" ");
export const REAL = ["FLOAT32", "FLOAT32", "INT8", "INT8", "UINT8", "INT16"];
export const NUMERIC = [...REAL, "FLOAT32", "INT32", "INT64", "FLOAT16"];
export const MOVABLE = [...NUMERIC, "BOOL"];

export const product = (numbers: readonly number[]): number => numbers.reduce((a, b) => a * b, 1);
export const anyType = (d: Draw, usual: readonly string[]): string => d.mostly(usual, TYPES);
export const indexType = (d: Draw): string => d.mostly(["INT32"], ["INT64", "INT64", "INT16"]);
export const activation = (d: Draw): string =>
  d.mostly(["NONE", "NONE", "RELU", "RELU6"], ["RELU_N1_TO_1", "TANH", "SIGN_BIT"]);

export function affine(scales: number[], zeroPoint = 0, axis = 0): Quantization {
  return {
    kind: "affine",
    scales: scales.map(Math.fround),
    zeroPoints: scales.map(() => zeroPoint),
    axis,
    blockSize: 0,
  };
}

export const scaleOf = (operand: OperandSpec): number => operand.quantization?.scales[0] ?? 0;

const ZERO_POINTS: Record<string, number[]> = {
  INT8: [0, 0, -128, -3, 127],
  UINT8: [128, 128, 0, 120, 255],
  INT16: [0],
  INT4: [0],
  UINT4: [8],
  INT2: [0],
};

/** A tensor that is quantized if its type usually is. */
export function tensor(d: Draw, type: string, shape: number[]): OperandSpec {
  const zeroPoints = ZERO_POINTS[type];
  return zeroPoints ? { type, shape, quantization: affine([d.scale()], d.pick(zeroPoints)) } : { type, shape };
}

export const data = (d: Draw, types: readonly string[], shape = d.shape()): OperandSpec =>
  tensor(d, anyType(d, types), shape);

/** Another tensor of the same type and quantization. */
export function like({ type, quantization, ...from }: OperandSpec, shape = from.shape): OperandSpec {
  return quantization ? { type, shape, quantization } : { type, shape };
}

/** Another tensor of the same type, which may have a scale of its own. */
export const rescaled = (d: Draw, from: OperandSpec, shape = from.shape, odds = 0.6): OperandSpec =>
  d.chance(odds) ? tensor(d, from.type, shape) : like(from, shape);

/** The result of an op that only moves elements, which nearly always keeps their scale. */
export const moved = (d: Draw, from: OperandSpec, shape: number[]): OperandSpec => rescaled(d, from, shape, 0.05);

export const stored = (d: Draw, operand: OperandSpec, odds = 0.9): OperandSpec => ({
  ...operand,
  constant: d.chance(odds),
});

/** Integers that steer an op, usually constant. */
export const ints = (d: Draw, values: number[], shape = [values.length], type = indexType(d)): OperandSpec =>
  stored(d, { type, shape, values });

/** Symmetric weights, with one scale or one for each slice along `axis`. */
export function weights(d: Draw, type: string, shape: number[], axis: number): OperandSpec {
  if (!["INT8", "INT4", "INT2"].includes(type)) return stored(d, tensor(d, type, shape));
  const scale = d.scale();
  const count = d.chance(0.5) ? Math.min(shape[axis] ?? 1, 2 ** 17) : 1;
  const scales = times(count, (channel) => scale / (1 + (channel % 2)));
  return stored(d, { type, shape, quantization: affine(scales, 0, count > 1 ? axis : 0) });
}

/** The types of the input and the weights of a layer: float, quantized or hybrid. */
export function layerTypes(d: Draw): [input: string, weights: string] {
  const input = anyType(d, [...REAL, "FLOAT32"]);
  if (input === "FLOAT32") return [input, d.mostly([input, input, "INT8"], ["UINT8", "INT4", "FLOAT16", "INT2"])];
  if (input === "INT8" || input === "INT16") return [input, d.mostly(["INT8"], ["INT4", "INT4", "INT2", "INT16"])];
  return [input, input];
}

/** A bias whose scales are the input's times the filter's. */
export function biasOf(d: Draw, input: OperandSpec, filter: OperandSpec, channels: number): OperandSpec {
  if (!input.quantization) return stored(d, { type: input.type, shape: [channels] });
  const scales = Array.from(filter.quantization?.scales ?? [1], (scale) => scale * scaleOf(input));
  const type = input.type === "INT16" ? d.pick(["INT64", "INT32"]) : "INT32";
  return stored(d, { type, shape: [channels], quantization: affine(scales) });
}

/** An optional last operand: there, written as -1, or left off the list. */
export const optional = (d: Draw, operand: OperandSpec): (OperandSpec | undefined)[] =>
  [[operand], [undefined], []][d.mostly([0, 0, 0, 0, 0, 0, 1, 2], [1, 2])] ?? [];

/** Shapes that broadcast to `shape`, which at least one of them has in every dimension. */
export function broadcasting(d: Draw, shape: number[]): [number[], number[]] {
  const style = d.pick(["same", "same", "same", "scalar", "suffix", "channels", "ones", "both"]);
  let [whole, part] = [shape, shape];
  if (style === "scalar") part = d.chance(0.5) ? [] : shape.slice(-1).fill(1);
  if (style === "suffix") part = shape.slice(d.int(0, shape.length));
  if (style === "channels") part = shape.map((size, axis) => (axis === shape.length - 1 ? size : 1));
  if (style === "ones" || style === "both") part = shape.map((size) => (d.chance(0.5) ? 1 : size));
  if (style === "both") whole = shape.map((size, axis) => (part[axis] === size && d.chance(0.5) ? 1 : size));
  return d.chance(0.25) ? [part, whole] : [whole, part];
}

/** The shape with `count` dimensions at `axis` replaced. */
export const spliced = (shape: number[], axis: number, count: number, ...sizes: number[]): number[] =>
  shape.toSpliced(axis, count, ...sizes);
