/** Reads and writes whole files. `output-file.ts` is for the files that a user names as outputs. */
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "./errors.js";

const MIB = 1 << 20;

/** Node names a file that cannot be opened, but not one that cannot be read or written. */
export function naming<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw Object.assign(error as Error, { path: file });
  }
}

/** Waits for a slow reader, so that nothing piles up in memory. Gives false if the reader has gone. */
export function writeAll(fd: number, data: string | Uint8Array): boolean {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(fd, bytes, done, Math.min(bytes.length - done, 1024 * MIB));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "EOF" || code === "ECONNRESET") return false;
      if (code !== "EAGAIN") throw error;
      sleep(1);
    }
  }
  return true;
}

export const sleep = (ms: number): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export const temporaryName = (folder: string): string =>
  path.join(folder, `.oprules-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);

/** Writes beside the file and renames, so that a reader sees the old contents or the new, never a part. */
export function replaceFile(file: string, fill: (fd: number) => void): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  const temporary = temporaryName(path.dirname(file));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const fd = fs.openSync(temporary, "wx", existing?.mode);
  try {
    try {
      fill(fd);
    } finally {
      fs.closeSync(fd);
    }
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** For files whose names are ours, as in a cache or a site. A link of that name is replaced, not followed. */
export function writeAtomically(file: string, contents: string | Uint8Array): void {
  naming(file, () => replaceFile(file, (fd) => writeAll(fd, contents)));
}

/** Counts as it reads, because a pipe or a device states no size. */
export function readText(file: string, maxMib = 256): string {
  const fd = fs.openSync(file, "r");
  try {
    const chunks: Buffer[] = [];
    for (let total = 0; total <= maxMib * MIB; ) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const size = naming(file, () => fs.readSync(fd, chunk));
      if (size === 0) return new TextDecoder().decode(Buffer.concat(chunks));
      chunks.push(chunk.subarray(0, size));
      total += size;
    }
    throw new UsageError(`${file} is larger than the limit of ${maxMib} MiB.`);
  } finally {
    fs.closeSync(fd);
  }
}
