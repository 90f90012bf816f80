/** NumPy's .npy and .npz files. */
import { unzipSync } from "fflate";
import { ModelError } from "../../model/error.js";
import { viewOf } from "../../model/source.js";
import { BITS, decode, elementCount } from "../../model/values.js";

export interface NamedArray {
  /** For messages. */
  file: string;
  /** The key in an .npz, or the name that the user gave an .npy. */
  name: string;
  shape: number[];
  values: ArrayLike<number>;
  isFloat: boolean;
}

const KINDS: Record<string, string> = { f: "FLOAT", i: "INT", u: "UINT" };
const MOST_UNPACKED_BYTES = 1 << 30;

export function readArrays(file: string, name: string, bytes: Uint8Array): NamedArray[] {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) return [readArray(file, name, bytes)];
  let [members, unpacked]: [Record<string, Uint8Array>, number] = [{}, 0];
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    unpacked += originalSize;
    return unpacked <= MOST_UNPACKED_BYTES;
  };
  try {
    members = unzipSync(bytes, { filter });
  } catch {
    throw new ModelError(`${file} is damaged. Save it again with numpy.savez.`);
  }
  if (unpacked > MOST_UNPACKED_BYTES) throw new ModelError(`${file} holds more than 1 GiB. Use fewer samples.`);
  return Object.entries(members).map(([key, member]) => readArray(file, key.replace(/\.npy$/, ""), member));
}

function readArray(file: string, name: string, bytes: Uint8Array): NamedArray {
  const text = (from: number, to: number): string => new TextDecoder().decode(bytes.subarray(from, to));
  if (bytes.length < 12 || text(1, 6) !== "NUMPY") throw new ModelError(`${file} is no .npy or .npz file of NumPy.`);
  const start = bytes[6] === 1 ? 10 + viewOf(bytes).getUint16(8, true) : 12 + viewOf(bytes).getUint32(8, true);
  const header = text(10, Math.min(start, 4096));
  const [, kind = "", width] = /'descr': *'[<|=]([fiub])([1248])'/.exec(header) ?? [];
  const type = kind === "b" ? "BOOL" : `${KINDS[kind]}${8 * Number(width)}`;
  const sizes = /'shape': *\(([\d, L]*)\)/.exec(header)?.[1];
  const bits = BITS[type];
  if (!bits || sizes === undefined) throw new ModelError(`In ${file}, ${name} is no array of little-endian numbers.`);
  const shape = (sizes.match(/\d+/g) ?? []).map(Number);
  const data = bytes.slice(start, start + (elementCount(shape) * bits) / 8);
  if (data.length * 8 < elementCount(shape) * bits) throw new ModelError(`${file} is truncated. Save it again.`);
  const stored = type === "FLOAT64" ? new Float64Array(Uint8Array.from(data).buffer) : decode(type, data);
  const values = /'fortran_order': *True/.test(header) ? rowMajor(stored, shape) : stored;
  return { file, name, shape, values, isFloat: kind === "f" };
}

function rowMajor(values: ArrayLike<number>, shape: number[]): Float64Array {
  return Float64Array.from({ length: values.length }, (_, index) => {
    let [rest, at] = [index, 0];
    for (const size of shape.toReversed()) [rest, at] = [Math.floor(rest / size), at * size + (rest % size)];
    return values[at] as number;
  });
}
