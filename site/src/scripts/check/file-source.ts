/** Reads parts of a chosen file as they are needed, which only a worker can do without waiting. */
import type { ByteSource } from "#oprules";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read is a call into the browser, so a file up to this size is read at once. */
const READ_WHOLE = 32 << 20;

export const FILE_CHANGED = "The file has changed or moved since you chose it. Choose it again.";

export function readPart(file: Blob, offset: number, length: number): Uint8Array {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + length)));
  } catch {
    // Browsers refuse a file that was written after it was chosen, and blame its permissions.
    throw Object.assign(new Error(FILE_CHANGED), {
      name: "FileChanged",
    });
  }
}

export function fileSource(file: Blob): ByteSource {
  const whole = file.size <= READ_WHOLE ? readPart(file, 0, file.size) : undefined;
  return {
    size: file.size,
    read: (offset, length) => whole?.subarray(offset, offset + length) ?? readPart(file, offset, length),
  };
}
