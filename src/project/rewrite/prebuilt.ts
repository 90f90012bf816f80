/** The dialect's rewrites as the build compiled them. */
import fs from "node:fs";
import path from "node:path";
import type { CompiledRewrites } from "../../compile/rewrites.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import { PACKAGE_ROOT } from "../../package-root.js";
import { dialectFolder, type Folder } from "../packs/files.js";

export const REWRITES_FOLDER: Folder = dialectFolder(`${DEFAULT_DIALECT}/rewrites`);
export const REWRITES_FILE: string = path.join(PACKAGE_ROOT, "dist", "packs", "rewrites.json");

export interface PrebuiltRewrites extends CompiledRewrites {
  /** Of the dialect's folder and that of its rewrites. */
  stamps: string[];
}

let read: PrebuiltRewrites | undefined;

/** `undefined` if they had mistakes. */
export function prebuiltRewrites(): PrebuiltRewrites | undefined {
  read ??= fs.existsSync(REWRITES_FILE) ? JSON.parse(fs.readFileSync(REWRITES_FILE, "utf8")) : undefined;
  return read;
}
