/** What follows a model in its file: usually nothing, or a zip of labels, or an NPU's bytecode. */

import { rebaseZip } from "../../bundles/zip.js";
import type { Data } from "../../graph.js";
import { type ByteSource, chunksOf, sliceSource, viewOf } from "../../source.js";
import { cannotCarry, type Decoder } from "./decode.js";

/** Gives the bytes for the position at which they will be written. */
export type Trailer = (position: number) => Iterable<Uint8Array>;

function isPadding(source: ByteSource): boolean {
  for (const chunk of chunksOf(source)) if (chunk.some((byte) => byte !== 0)) return false;
  return true;
}

/** Whether the bytes hold a number that could be a position in this range, as the options of a compiled NPU node do. */
function mayPointInto(bytes: Uint8Array, start: number, end: number): boolean {
  const view = viewOf(bytes);
  const isInside = (position: number): boolean => position >= start && position < end;
  for (let at = 0; at + 2 <= bytes.length; at++)
    if (isInside(view.getUint16(at, true)) || (at + 4 <= bytes.length && isInside(view.getUint32(at, true))))
      return true;
  return end > 2 ** 32;
}

/** `decoder` has read the model. */
export function readTrailer(source: ByteSource, decoder: Decoder, customOptions: Data[]): Trailer | undefined {
  let end = Math.min(decoder.end, source.size);
  for (const range of decoder.detached.toSorted((a, b) => a.start - b.start)) {
    if (range.start > end && !isPadding(sliceSource(source, end, range.start - end)))
      throw cannotCarry(`no field describes the bytes from position ${end}`);
    end = Math.max(end, range.end);
  }
  const rest = sliceSource(source, end, source.size - end);
  if (isPadding(rest)) return undefined;
  const zip = rebaseZip(source, end);
  if (zip) return zip;
  if (!customOptions.some((data) => mayPointInto(data.read() as Uint8Array, end, source.size)))
    return () => chunksOf(rest);
  return function* (position) {
    if (position > end)
      throw cannotCarry(`a custom op may refer to the bytes at position ${end}, and they would have to move`);
    yield new Uint8Array(end - position);
    yield* chunksOf(rest);
  };
}
