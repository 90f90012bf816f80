/** The shipped packs as the build compiled them. */
import fs from "node:fs";
import path from "node:path";
import type { CompiledPack } from "../engine/compiled.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { type Folder, listFiles } from "./pack-files.js";

export const PREBUILT: string = path.join(PACKAGE_ROOT, "dist", "packs");

export interface PrebuiltIndex {
  /** A hash of the compiler. */
  build: string;
  dialect: string;
  packs: Record<string, { extends?: string; stamp: string }>;
}

const readJson = <T>(name: string): T => JSON.parse(fs.readFileSync(path.join(PREBUILT, `${name}.json`), "utf8"));

export const readIndex = (): PrebuiltIndex => readJson("_index");
export const readPrebuilt = (id: string): CompiledPack => readJson(id);

/** Changes whenever a rule file in the folder does. */
export function stampOf(folder: Folder): string {
  return listFiles(folder)
    .map((name) => {
      const { size, mtimeMs } = fs.statSync(path.join(folder.dir, name));
      return `${name} ${size} ${mtimeMs}`;
    })
    .join();
}

/** In a checkout the shipped rule files get edited. Installing a package changes their times but not their contents. */
const IS_CHECKOUT: boolean = fs.existsSync(path.join(PACKAGE_ROOT, "src", "cli"));

export const isUnchanged = (folder: Folder, stamp: string): boolean => !IS_CHECKOUT || stampOf(folder) === stamp;
