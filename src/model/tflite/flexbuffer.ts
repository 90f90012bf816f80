/**
 * The scalar or string under a key of a FlexBuffer map: `null` if there is none, and `undefined` if the bytes are
 * malformed or the value is of another kind. It uses nothing outside itself, as generated code holds a copy.
 */
export function flexLookup(bytes: Uint8Array, key: string): boolean | number | string | null | undefined {
  if (bytes.length === 0) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // A read outside the bytes gives NaN, which spreads through every position that is computed from it.
  const fits = (at: number, size: number): boolean => at >= 0 && at + size <= bytes.length;
  const integer = (at: number, width: number, signed = false): number => {
    if (!fits(at, width)) return Number.NaN;
    if (width === 1) return signed ? view.getInt8(at) : view.getUint8(at);
    if (width === 2) return signed ? view.getInt16(at, true) : view.getUint16(at, true);
    if (width === 4) return signed ? view.getInt32(at, true) : view.getUint32(at, true);
    if (width !== 8) return Number.NaN;
    const value = integer(at + 4, 4, signed) * 2 ** 32 + integer(at, 4);
    return Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value));
  };
  const follow = (at: number, width: number): number => at - integer(at, width);
  const number = (at: number, width: number, type: number): number | undefined => {
    if (!fits(at, width)) return undefined;
    if (type !== 3) return integer(at, width, type === 1);
    return width === 4 ? view.getFloat32(at, true) : width === 8 ? view.getFloat64(at, true) : undefined;
  };

  const rootWidth = integer(bytes.length - 1, 1);
  const rootType = integer(bytes.length - 2, 1);
  if (rootType >> 2 !== 9) return undefined;
  const width = 1 << (rootType & 3);
  const values = follow(bytes.length - 2 - rootWidth, rootWidth);
  const count = integer(values - width, width);
  const keyWidth = integer(values - 2 * width, width);
  const keys = follow(values - 3 * width, width);
  if (!fits(values, count * (width + 1)) || !fits(keys, count * keyWidth)) return undefined;

  // The keys are sorted, and the runtime searches them by halves.
  const wanted = new TextEncoder().encode(`${key}\0`);
  let index = -1;
  for (let low = 0, high = count; low < high && index < 0; ) {
    const middle = Math.floor((low + high) / 2);
    const name = follow(keys + middle * keyWidth, keyWidth);
    let order = 0;
    for (let i = 0; i < wanted.length && order === 0; i++) order = (wanted[i] as number) - integer(name + i, 1);
    if (Number.isNaN(order)) return undefined;
    if (order === 0) index = middle;
    else if (order < 0) high = middle;
    else low = middle + 1;
  }
  if (index < 0) return null;

  const at = values + index * width;
  const packed = integer(values + count * width + index, 1);
  const type = packed >> 2;
  const ownWidth = 1 << (packed & 3);
  // The types: 0 null; 1 int, 2 uint, 3 float; 5 string; 6 to 8 as 1 to 3 behind an offset; 26 bool.
  if (type === 0) return null;
  if (type === 26) return integer(at, width) !== 0;
  if (type <= 3) return number(at, width, type);
  const target = follow(at, width);
  if (type >= 6 && type <= 8) return number(target, ownWidth, type - 5);
  const length = integer(target - ownWidth, ownWidth);
  if (type !== 5 || !fits(target, length)) return undefined;
  return new TextDecoder().decode(bytes.subarray(target, target + length));
}
