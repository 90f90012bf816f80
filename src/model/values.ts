import type { Tensor } from "./graph.js";
import { MAX_VALUES } from "./limits.js";
import { aligned, int64 } from "./source.js";

type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The bits that one element takes, for each type whose elements have a fixed size. */
export const BITS: Readonly<Record<string, number>> = {
  INT2: 2,
  INT4: 4,
  UINT4: 4,
  BOOL: 8,
  INT8: 8,
  UINT8: 8,
  FLOAT8_E4M3FN: 8,
  FLOAT8_E5M2: 8,
  INT16: 16,
  UINT16: 16,
  FLOAT16: 16,
  BFLOAT16: 16,
  INT32: 32,
  UINT32: 32,
  FLOAT32: 32,
  INT64: 64,
  UINT64: 64,
  FLOAT64: 64,
  COMPLEX64: 64,
  COMPLEX128: 128,
};

export function isIntType(type: string): boolean {
  return type === "BOOL" || type.includes("INT");
}

export function isFloatType(type: string): boolean {
  return type === "FLOAT32" || type === "FLOAT16" || type === "BFLOAT16";
}

export function elementCount(shape: number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** The elements of a stored integer or bool tensor. */
export function intValues(tensor: Tensor): ArrayLike<number> | undefined {
  return isIntType(tensor.type) ? storedValues(tensor) : undefined;
}

/** The elements of a stored float32, float16 or bfloat16 tensor. */
export function floatValues(tensor: Tensor): ArrayLike<number> | undefined {
  return isFloatType(tensor.type) ? storedValues(tensor) : undefined;
}

function storedValues({ type, shape, data, sparsity, unknown }: Tensor): Numbers | undefined {
  const bits = BITS[type];
  if (!data || sparsity || unknown || !bits || shape.some((size) => size < 0)) return undefined;
  const count = elementCount(shape);
  const held = (data.size * 8) / bits;
  // A buffer may be padded, but a far longer one is not worth reading for its first few elements.
  if (!(count <= MAX_VALUES) || held < count || held > 2 * MAX_VALUES) return undefined;
  const bytes = data.read();
  return bytes && decode(type, bytes).subarray(0, count);
}

/** Tensors that share bytes share the decoded copy, so that sharing cannot multiply memory. */
const decoded = new WeakMap<Uint8Array, Record<string, Numbers>>();

/** All the elements in these bytes, for an integer or float type. */
export function decode(type: string, bytes: Uint8Array): Numbers {
  const byType = decoded.get(bytes) ?? {};
  decoded.set(bytes, byType);
  byType[type] ??= convert(type, aligned(bytes));
  return byType[type];
}

function convert(type: string, bytes: Uint8Array): Numbers {
  const { buffer, byteOffset: at, length } = bytes;
  switch (type) {
    case "INT2":
    case "INT4":
    case "UINT4":
      return unpack(bytes, BITS[type] as number, type !== "UINT4");
    case "BOOL":
      return bytes.map((byte) => (byte ? 1 : 0));
    case "INT8":
      return new Int8Array(buffer, at, length);
    case "INT16":
      return new Int16Array(buffer, at, length >>> 1);
    case "UINT16":
      return new Uint16Array(buffer, at, length >>> 1);
    case "INT32":
      return new Int32Array(buffer, at, length >>> 2);
    case "UINT32":
      return new Uint32Array(buffer, at, length >>> 2);
    case "INT64":
      return widen(new Int32Array(buffer, at, length >>> 2));
    case "UINT64":
      return widen(new Uint32Array(buffer, at, length >>> 2));
    case "FLOAT32":
      return new Float32Array(buffer, at, length >>> 2);
    case "FLOAT16":
      return new Float32Array(new Uint16Array(buffer, at, length >>> 1)).map(fromHalf);
    case "BFLOAT16":
      return new Float32Array(new Uint32Array(new Uint16Array(buffer, at, length >>> 1)).map((x) => x << 16).buffer);
    default:
      return bytes;
  }
}

/** The first element of a byte is in its lowest bits. */
function unpack(bytes: Uint8Array, bits: number, signed: boolean): Int8Array {
  const values = new Int8Array((bytes.length * 8) / bits);
  for (let i = 0, bit = 0; i < values.length; i++, bit += bits) {
    const top = (bytes[bit >>> 3] as number) << (32 - bits - (bit & 7));
    values[i] = signed ? top >> (32 - bits) : top >>> (32 - bits);
  }
  return values;
}

function widen(words: Int32Array | Uint32Array): Float64Array {
  const values = new Float64Array(words.length >>> 1);
  for (let i = 0; i < values.length; i++) {
    const low = words[2 * i] as number;
    const high = words[2 * i + 1] as number;
    if (low !== 0 || high !== 0) values[i] = int64(low, high);
  }
  return values;
}

function fromHalf(half: number): number {
  const sign = half & 0x8000 ? -1 : 1;
  const exponent = (half >> 10) & 31;
  const fraction = half & 1023;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction) * 2 ** -24;
}
