/** Questions about tensors, and constants made from others. A constant that cannot be made is `undefined`. */
import { encodeValues } from "../model/encode.js";
import type { Quantization, Tensor } from "../model/graph.js";
import { bytesData } from "../model/source.js";
import { Range } from "../model/tflite/flatbuffer.js";
import { BITS, elementCount, floatValues, intValues, isIntType } from "../model/values.js";

const sameList = (a: ArrayLike<number> = [], b: ArrayLike<number> = []): boolean =>
  a.length === b.length && Array.from(a).every((item, i) => item === b[i]);

export const hasShape = ({ shape }: Tensor, wanted: number[]): boolean => sameList(shape, wanted);
export const isOpen = ({ signature, unknown }: Tensor): boolean =>
  unknown !== undefined || (signature?.includes(-1) ?? false);
/** NaN for a type whose elements have no fixed size. */
export const byteSize = ({ type, shape }: Tensor): number =>
  Math.ceil((elementCount(shape) * (BITS[type] as number)) / 8);

/** Whether the same bytes mean the same numbers in both. */
export const isStoredAlike = ({ type, quantization: a }: Tensor, { type: other, quantization: b }: Tensor): boolean =>
  type === other && a?.kind === b?.kind && sameList(a?.scales, b?.scales) && sameList(a?.zeroPoints, b?.zeroPoints);

/** A stored tensor's elements, if it has few enough to read. */
export const valuesOf = (tensor: Tensor | undefined): ArrayLike<number> | undefined =>
  tensor && (floatValues(tensor) ?? intValues(tensor));

/** The integers that a type holds, from the first up to but without the second. */
export function rangeOf(type: string): [number, number] {
  const count = type === "BOOL" ? 2 : 2 ** (BITS[type] as number);
  return type.startsWith("INT") ? [-count / 2, count / 2] : [0, count];
}

/** A constant like this tensor that holds exactly these real numbers, or for floats the nearest. Infinities saturate. */
export function constantLike(like: Tensor, values: ArrayLike<number>): Tensor | undefined {
  const { type, quantization } = like;
  const [scale = 1, ...moreScales] = Array.from(quantization?.scales ?? []);
  const [low, end] = rangeOf(type);
  const quantized = (value: number): number =>
    Math.abs(value) === Number.POSITIVE_INFINITY
      ? value < 0
        ? low
        : end - 1
      : value / scale + (quantization?.zeroPoints[0] ?? 0);
  const stored = quantization ? Array.from(values, quantized) : values;
  const fits = (value: number): boolean => Number.isInteger(value) && value >= low && value < end;
  if (moreScales.length > 0 || values.length !== elementCount(like.shape)) return undefined;
  if (isIntType(type) ? !Array.from(stored).every(fits) : !type.match(/^B?FLOAT\d\d$/)) return undefined;
  return { ...like, data: bytesData(encodeValues(type, stored)) };
}

/** The same constant with another shape. The axis of per-channel scales must stay an axis. */
export function reshapedConstant(tensor: Tensor, shape: number[]): Tensor | undefined {
  const { quantization } = tensor;
  if (tensor.sparsity || (quantization && quantization.kind !== "affine")) return undefined;
  const reshaped = { ...tensor, shape, signature: undefined };
  if (!quantization || quantization.scales.length === 1) return reshaped;
  const outer = elementCount(tensor.shape.slice(0, quantization.axis));
  const axis = shape.findIndex(
    (size, i) => size === quantization.scales.length && elementCount(shape.slice(0, i)) === outer,
  );
  return axis < 0 ? undefined : { ...reshaped, quantization: { ...quantization, axis } };
}

/** Part of a constant's first dimension. Its bytes stay in the file until they are written. */
export function constantRows(tensor: Tensor, start: number, end: number): Tensor | undefined {
  const { data, quantization } = tensor;
  const [rows = 0, ...rest] = tensor.shape;
  const rowBytes = (elementCount(rest) * (BITS[tensor.type] as number)) / 8;
  const isPlain = !tensor.sparsity && (quantization?.kind ?? "affine") === "affine" && Number.isInteger(rowBytes);
  if (!data || !isPlain || !(start >= 0 && start < end && end <= rows) || data.size < rows * rowBytes) return undefined;
  const [offset, size] = [start * rowBytes, (end - start) * rowBytes];
  const read = (): Uint8Array | undefined =>
    data instanceof Range ? data.source.read(offset, size) : data.read()?.subarray(offset, offset + size);
  const part = (list: ArrayLike<number>): number[] =>
    list.length > 1 ? Array.from(list).slice(start, end) : Array.from(list);
  const ofRows = (whole: Quantization): Quantization =>
    whole.axis === 0 ? { ...whole, scales: part(whole.scales), zeroPoints: part(whole.zeroPoints) } : whole;
  return {
    ...tensor,
    shape: [end - start, ...rest],
    signature: undefined,
    quantization: quantization && ofRows(quantization),
    data: { size, detached: data.detached, read },
  };
}
