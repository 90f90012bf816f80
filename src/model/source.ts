import { truncated } from "./error.js";
import type { Data } from "./graph.js";

/** A file that is read by position. Callers stay within `size` and do not change the bytes that they get. */
export interface ByteSource {
  size: number;
  read(offset: number, length: number): Uint8Array;
}

export function bytesSource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read: (offset, length) => new Uint8Array(bytes.buffer, bytes.byteOffset + offset, length),
  };
}

export function bytesData(bytes: Uint8Array): Data {
  return { size: bytes.length, read: () => bytes };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The bytes at an address that any typed array can start from. */
export function aligned(bytes: Uint8Array): Uint8Array {
  return bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
}

/** A 64-bit integer, saturated to what a number holds exactly. */
export function int64(low: number, high: number): number {
  return Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, high * 2 ** 32 + (low >>> 0)));
}

export function sliceSource(source: ByteSource, start: number, size: number): ByteSource {
  if (start < 0 || size < 0 || start + size > source.size) throw truncated(source.size, start + size);
  return { size, read: (offset, length) => source.read(start + offset, length) };
}

const CHUNK_BYTES = 1 << 20;

/** All of a source, a little at a time. */
export function* chunksOf(source: ByteSource): Generator<Uint8Array> {
  for (let at = 0; at < source.size; at += CHUNK_BYTES) yield source.read(at, Math.min(CHUNK_BYTES, source.size - at));
}
