import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/** Loaded when first needed, and without the loader of ES modules, which takes as long again to start. */
const tinyglobby = (): typeof import("tinyglobby") => createRequire(`${import.meta.dirname}/`)("tinyglobby");

/** Files under `cwd` that match, relative to it and in sorted order. */
export function globSync(pattern: string, cwd: string): string[] {
  const ignore = pattern.includes("node_modules") ? [] : ["**/node_modules/**"];
  return tinyglobby().globSync(pattern, { cwd, expandDirectories: false, ignore }).sort();
}

/** Expands a user's pattern, which may be a Windows path. Its leading folders that exist are names, even `a[1]`. */
export function expand(pattern: string): string[] {
  const parts = pattern.replaceAll(path.sep, "/").split("/");
  const folder = (length: number): string => `${parts.slice(0, length).join("/")}/`;
  let literal = parts.length - 1;
  while (literal > 0 && !fs.existsSync(folder(literal))) literal--;
  const base = literal > 0 ? folder(literal) : ".";
  return globSync(parts.slice(literal).join("/"), base).map((file) => path.join(base, file));
}
