import { inflateSync } from "fflate";
import type { Inflate } from "./bundles/find.js";
import type { ByteSource } from "./source.js";

const BLOCK = 8192;

/** For `findModels`, in a browser. */
export const inflate: Inflate = (packed, size) => inflateSync(packed, { out: new Uint8Array(size) });

/**
 * Runs `work` on a `Blob` or `File`, loading only the parts that it reads.
 *
 * A blob can be read only asynchronously, so `work` runs several times and must have no side effects. What is not
 * loaded yet reads as zeros; the outcome of such a run is dropped, and all that it missed is loaded for the next.
 */
export async function withBlob<T>(blob: Blob, work: (source: ByteSource) => T): Promise<T> {
  const blocks = new Map<number, Uint8Array>();
  const missed = new Set<number>();
  let finished = false;
  const read = (offset: number, length: number): Uint8Array => {
    if (finished) throw new Error("a blob was read after its work had returned");
    const bytes = new Uint8Array(length);
    for (let index = Math.floor(offset / BLOCK); index * BLOCK < offset + length; index++) {
      const block = blocks.get(index);
      const from = offset - index * BLOCK;
      if (block) bytes.set(block.subarray(Math.max(0, from), from + length), Math.max(0, -from));
      else missed.add(index);
    }
    return bytes;
  };
  for (;;) {
    try {
      const result = work({ size: blob.size, read });
      finished = missed.size === 0;
      if (finished) return result;
    } catch (error) {
      if (missed.size === 0) throw error;
    }
    await Promise.all(runs(missed).map((run) => load(blob, run, blocks)));
    missed.clear();
  }
}

type Run = { first: number; count: number };

function runs(indices: Set<number>): Run[] {
  const firsts = [...indices].filter((index) => !indices.has(index - 1));
  return firsts.map((first) => {
    let count = 1;
    while (indices.has(first + count)) count++;
    return { first, count };
  });
}

async function load(blob: Blob, { first, count }: Run, blocks: Map<number, Uint8Array>): Promise<void> {
  const bytes = new Uint8Array(
    await blob.slice(first * BLOCK, Math.min(blob.size, (first + count) * BLOCK)).arrayBuffer(),
  );
  for (let i = 0; i < count; i++) blocks.set(first + i, bytes.subarray(i * BLOCK, (i + 1) * BLOCK));
}
