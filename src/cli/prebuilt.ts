/** The shipped packs as the build compiled them. */
import fs from "node:fs";
import path from "node:path";
import type { CompiledPack } from "../engine/compiled.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { type Folder, listFiles } from "./pack-files.js";

const PREBUILT: string = path.join(PACKAGE_ROOT, "dist", "packs");

export interface PrebuiltIndex {
  /** A hash of the compiler. */
  build: string;
  dialect: string;
  packs: Record<string, { extends?: string; stamp: string }>;
}

export const INDEX_FILE: string = path.join(PREBUILT, "index.json");
export const packFile = (id: string): string => path.join(PREBUILT, `${id}.jsonl`);

export const readIndex = (): PrebuiltIndex => JSON.parse(fs.readFileSync(INDEX_FILE, "utf8"));

/** Statements get a line each, which spares a run from unescaping the many that it never uses. */
export const packText = ({ statements, ...rest }: CompiledPack): string =>
  [JSON.stringify(rest), ...statements].join("\n");

export function readPrebuilt(id: string): CompiledPack {
  const [head = "", ...statements] = fs.readFileSync(packFile(id), "utf8").split("\n");
  return { ...JSON.parse(head), statements };
}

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
