import { ModelError } from "../error.js";
import { enforce } from "../limits.js";
import { type ByteSource, chunksOf, int64, sliceSource, viewOf } from "../source.js";

// Zip libraries want the whole archive in memory, and a bundle may take gigabytes, so this reads by position.

export interface ZipEntry {
  name: string;
  /** 0 if stored, 8 if deflated, and -1 if encrypted. */
  method: number;
  /** The size once unpacked. */
  size: number;
  /** The entry as it lies in the archive. */
  source: ByteSource;
}

const END = { signature: 0x06054b50, size: 22 };
const LOCATOR = { signature: 0x07064b50, size: 20 };
const END64 = { signature: 0x06064b50, size: 56 };
const CENTRAL = { signature: 0x02014b50, size: 46 };
const LOCAL = { signature: 0x04034b50, size: 30 };
const MAX_COMMENT = 0xffff;
/** In a 32-bit field, says that the value is in the Zip64 extra field. */
const SEE_ZIP64 = 0xffffffff;

function broken(): ModelError {
  return new ModelError("The archive is truncated or damaged. Copy or download it again.");
}

function bytesAt(zip: ByteSource, position: number, length: number): Uint8Array {
  if (position < 0 || position + length > zip.size) throw broken();
  return zip.read(position, length);
}

function record(zip: ByteSource, position: number, { signature, size }: typeof END): DataView {
  const view = viewOf(bytesAt(zip, position, size));
  if (view.getUint32(0, true) !== signature) throw broken();
  return view;
}

function uint64(view: DataView, at: number): number {
  if (at + 8 > view.byteLength) throw broken();
  return int64(view.getUint32(at, true), view.getUint32(at + 4, true));
}

/** Where the list of entries really starts, and where the archive says that it does. `undefined` if it is no zip. */
function directory(zip: ByteSource): { count: number; start: number; stated: number; isZip64?: true } | undefined {
  const tailStart = Math.max(0, zip.size - END.size - MAX_COMMENT - LOCATOR.size);
  const tail = viewOf(zip.read(tailStart, zip.size - tailStart));
  let at = tail.byteLength - END.size;
  while (at >= 0 && tail.getUint32(at, true) !== END.signature) at--;
  if (at < 0) return undefined;
  if (at >= LOCATOR.size && tail.getUint32(at - LOCATOR.size, true) === LOCATOR.signature) {
    const position = tailStart + at - LOCATOR.size - END64.size;
    const end = record(zip, position, END64);
    return { count: uint64(end, 32), start: position - uint64(end, 40), stated: uint64(end, 48), isZip64: true };
  }
  const start = tailStart + at - tail.getUint32(at + 12, true);
  return { count: tail.getUint16(at + 10, true), start, stated: tail.getUint32(at + 16, true) };
}

/** Gives the 64-bit values of an entry's extra fields in turn. */
function zip64Values(extra: DataView): () => number {
  let at = 0;
  while (at + 4 <= extra.byteLength && extra.getUint16(at, true) !== 1) at += 4 + extra.getUint16(at + 2, true);
  let taken = 0;
  return () => uint64(extra, at + 4 + 8 * taken++);
}

export function zipEntries(zip: ByteSource): ZipEntry[] {
  const found = directory(zip);
  if (!found) throw broken();
  const { count, start, stated } = found;
  enforce("files in a bundle", count);
  const entries: ZipEntry[] = [];
  for (let position = start; entries.length < count; ) {
    const central = record(zip, position, CENTRAL);
    const nameLength = central.getUint16(28, true);
    const extraLength = central.getUint16(30, true);
    const rest = bytesAt(zip, position + CENTRAL.size, nameLength + extraLength);
    const nextWide = zip64Values(viewOf(rest.subarray(nameLength)));
    const field = (at: number): number =>
      central.getUint32(at, true) === SEE_ZIP64 ? nextWide() : central.getUint32(at, true);
    const size = field(24);
    const packedSize = field(20);
    // MediaPipe puts bytes before an archive to align its contents, and the stated offsets may not count them.
    const localAt = field(42) + start - stated;
    const local = record(zip, localAt, LOCAL);
    const dataAt = localAt + LOCAL.size + local.getUint16(26, true) + local.getUint16(28, true);
    entries.push({
      name: new TextDecoder().decode(rest.subarray(0, nameLength)),
      method: central.getUint16(8, true) & 1 ? -1 : central.getUint16(10, true),
      size,
      source: sliceSource(zip, dataAt, packedSize),
    });
    position += CENTRAL.size + rest.length + central.getUint16(32, true);
  }
  return entries;
}

/**
 * If the file ends in a zip that starts at or after `from`: gives those bytes for a new position. An archive that was
 * appended to a file counts its offsets from the start of the file, so they move with it.
 */
export function rebaseZip(file: ByteSource, from: number): ((position: number) => Iterable<Uint8Array>) | undefined {
  const found = directory(file);
  if (!found || found.start < from) return undefined;
  const { count, start, stated, isZip64 } = found;
  if (start !== stated) return () => chunksOf(sliceSource(file, from, file.size - from));
  return function* (position) {
    const shift = position - from;
    if (isZip64 || start + shift >= SEE_ZIP64) throw new ModelError("A Zip64 archive after the model cannot be moved.");
    const listing = bytesAt(file, start, file.size - start).slice();
    const view = viewOf(listing);
    const move = (at: number): void => view.setUint32(at, view.getUint32(at, true) + shift, true);
    let at = 0;
    for (let i = 0; i < count; i++) {
      const central = record(file, start + at, CENTRAL);
      move(at + 42);
      at += CENTRAL.size + central.getUint16(28, true) + central.getUint16(30, true) + central.getUint16(32, true);
    }
    record(file, start + at, END);
    move(at + 16);
    yield* chunksOf(sliceSource(file, from, start - from));
    yield listing;
  };
}
