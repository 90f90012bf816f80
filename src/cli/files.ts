import fs from "node:fs";
import path from "node:path";

/** Writes beside the file and renames, so that a reader sees the old contents or the new, never a part. */
export function writeAtomically(file: string, contents: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    fs.writeFileSync(temporary, contents, { flag: "wx" });
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw Object.assign(error as Error, { path: file });
  }
}
