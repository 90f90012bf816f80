import path from "node:path";
import { globSync as glob } from "tinyglobby";

/** Matching files in sorted order. A pattern may be a Windows path. */
export function globSync(pattern: string, cwd?: string): string[] {
  const options = {
    cwd,
    absolute: path.isAbsolute(pattern),
    expandDirectories: false,
    ignore: pattern.includes("node_modules") ? [] : ["**/node_modules/**"],
  };
  return glob(pattern.replaceAll(path.sep, "/"), options).sort();
}
