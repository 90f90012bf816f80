import fs from "node:fs";
import path from "node:path";

/** Writes beside the file and renames, so that a reader sees the old contents or the new, never a part. */
export function writeAtomically(file: string, contents: string | Uint8Array): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  // Renaming would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
  if (existing && !existing.isFile()) {
    fs.writeFileSync(file, contents);
    return;
  }
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(temporary, contents, { flag: "wx", mode: existing?.mode });
    fs.renameSync(temporary, file);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw Object.assign(error as Error, { path: file });
  }
}

export function readText(file: string): string {
  try {
    return new TextDecoder().decode(fs.readFileSync(file));
  } catch (error) {
    // Node names the file if it cannot be opened, but not if it cannot be read.
    throw Object.assign(error as Error, { path: file });
  }
}
