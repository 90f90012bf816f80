import fs from "node:fs";
import type { Inflate } from "../../model/bundles/find.js";
import { wrongContainer } from "../../model/bundles/identify.js";
import { ModelError } from "../../model/error.js";
import type { ByteSource } from "../../model/source.js";

const REASONS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EACCES: "There is no permission to read the file.",
};

/** For `findModels`. Loads zlib only when a bundle needs it. */
export const inflate: Inflate = (packed, size) =>
  process.getBuiltinModule("node:zlib").inflateRawSync(packed, { maxOutputLength: Math.max(1, size) });

function unreadable(error: unknown): ModelError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new ModelError(REASONS[code] ?? `The file cannot be read: ${message}`);
}

/** Opens a file for the duration of `work`, which must be done with the source and any graph from it on return. */
export function withFile<T>(path: string, work: (source: ByteSource) => T): T {
  const source = openFile(path);
  try {
    return work(source);
  } finally {
    source.close();
  }
}

export function openFile(path: string): ByteSource & { close(): void } {
  let file: number;
  try {
    // Without the second flag, opening a named pipe waits for a writer.
    file = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  } catch (error) {
    throw unreadable(error);
  }
  let open = true;
  const read = (offset: number, length: number): Uint8Array => {
    if (!open) throw new Error(`${path} was read after it was closed`);
    return readExactly(file, offset, length);
  };
  const close = (): void => {
    open = false;
    fs.closeSync(file);
  };
  try {
    const stats = fs.fstatSync(file);
    if (stats.isDirectory()) throw wrongContainer(fs.readdirSync(path)) ?? new ModelError("This is a folder.");
    if (!stats.isFile()) throw new ModelError("This is a pipe or a device. Save the model to a file first.");
    return { size: stats.size, read, close };
  } catch (error) {
    close();
    throw error;
  }
}

function readExactly(file: number, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length; ) {
    let count: number;
    try {
      count = fs.readSync(file, bytes, done, Math.min(length - done, 1 << 30), offset + done);
    } catch (error) {
      throw unreadable(error);
    }
    if (count === 0) throw new ModelError("The file became shorter while it was being read.");
    done += count;
  }
  return bytes;
}
