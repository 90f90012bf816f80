/** What on disk a model's name stands for, where only the name is known. */
import fs from "node:fs";
import path from "node:path";

/** Whether a file was deleted, as opposed to being out of reach behind a broken link or a closed folder. */
export function isDeleted(file: string): boolean {
  try {
    fs.lstatSync(file, { bigint: true });
    return false;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const folder = path.dirname(file);
    return (code === "ENOENT" || code === "ENOTDIR") && folder !== file && (fs.existsSync(folder) || isDeleted(folder));
  }
}

/** The file that holds a model, which for `FILE#ENTRY` is FILE. A file's own name may hold a `#` too. */
export function fileHolding(model: string): string {
  const bundles = [...model.matchAll(/#/g)].map(({ index }) => model.slice(0, index));
  return [model, ...bundles].find((file) => !isDeleted(file) && !fs.existsSync(`${file}/.`)) ?? model;
}
