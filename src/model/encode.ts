import { ModelError } from "./error.js";
import { viewOf } from "./source.js";
import { BITS, isFloatType, isIntType } from "./values.js";

/** The bytes that store these elements. Floats are rounded to the type; an integer that does not fit is an error. */
export function encodeValues(type: string, values: ArrayLike<number>): Uint8Array {
  const bits = BITS[type];
  if (!bits || !(isIntType(type) || isFloatType(type) || type === "FLOAT64")) {
    throw new ModelError(`Values cannot be given for a ${type} tensor.`);
  }
  const bytes = new Uint8Array(Math.ceil((values.length * bits) / 8));
  const view = viewOf(bytes);
  for (let i = 0; i < values.length; i++) {
    const value = values[i] as number;
    const at = Math.floor((i * bits) / 8);
    if (isIntType(type)) checkRange(type, bits, value);
    if (type === "FLOAT32") view.setFloat32(at, value, true);
    else if (type === "FLOAT64") view.setFloat64(at, value, true);
    else if (type === "FLOAT16") view.setUint16(at, toShortFloat(value, 10), true);
    else if (type === "BFLOAT16") view.setUint16(at, toShortFloat(value, 7), true);
    else if (bits === 64) view.setBigInt64(at, BigInt(value), true);
    else if (bits === 32) view.setInt32(at, value, true);
    else if (bits === 16) view.setInt16(at, value, true);
    else view.setUint8(at, view.getUint8(at) | ((value & ((1 << bits) - 1)) << ((i * bits) % 8)));
  }
  return bytes;
}

function checkRange(type: string, bits: number, value: number): void {
  const low = type.startsWith("INT") ? -(2 ** (bits - 1)) : 0;
  const end = type === "BOOL" ? 2 : low + 2 ** bits;
  if (!Number.isInteger(value) || value < low || value >= end) throw new ModelError(`${value} does not fit ${type}.`);
}

/** A 16-bit float with this many bits of fraction, rounded to the nearest and ties to even. */
function toShortFloat(value: number, fractionBits: number): number {
  const infinity = 0x8000 - (1 << fractionBits);
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  if (!Number.isFinite(value)) return sign | infinity;
  const lowest = 2 - 2 ** (14 - fractionBits);
  const exponent = Math.max(lowest, Math.floor(Math.log2(Math.abs(value))));
  const steps = Math.abs(value) * 2 ** (fractionBits - exponent);
  const rounded = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  return sign | Math.min(infinity, (exponent - lowest) * 2 ** fractionBits + rounded);
}
