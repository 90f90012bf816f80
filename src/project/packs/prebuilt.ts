/** The shipped packs as the build compiled them. */
import fs from "node:fs";
import path from "node:path";
import type { CompiledPack } from "../../engine/compiled.js";
import { PACKAGE_ROOT } from "../../package-root.js";
import { type Folder, listFiles } from "./files.js";
import { functionsIn } from "./precompiled.js";

const PREBUILT: string = path.join(PACKAGE_ROOT, "dist", "packs");

export interface PrebuiltIndex {
  /** A hash of the compiler. */
  build: string;
  /** The stamp of each dialect's folder. */
  dialects: Record<string, string>;
  packs: Record<string, { extends?: string; dialect: string; stamp: string }>;
}

export const INDEX_FILE: string = path.join(PREBUILT, "index.json");

/**
 * Each file holds only what the pack adds to its base. `pack` has a line for the pack, one for the index of its
 * `functions`, and one for each statement, which spares a run from unescaping the many that it never uses.
 */
export const prebuiltFiles = (id: string): Record<"pack" | "functions", string> => ({
  pack: path.join(PREBUILT, `${id}.jsonl`),
  functions: path.join(PREBUILT, `${id}.bin`),
});

export const readIndex = (): PrebuiltIndex => JSON.parse(fs.readFileSync(INDEX_FILE, "utf8"));

const read = new Map<string, CompiledPack>();

export function readPrebuilt(id: string): CompiledPack {
  const known = read.get(id);
  if (known) return known;
  const files = prebuiltFiles(id);
  const [head = "", index = "", ...statements] = fs.readFileSync(files.pack, "utf8").split("\n");
  const pack: CompiledPack = JSON.parse(head);
  const base = pack.extends === undefined ? undefined : readPrebuilt(pack.extends);
  const own = functionsIn(JSON.parse(index), fs.readFileSync(files.functions));
  pack.statements = base?.statements.concat(statements) ?? statements;
  pack.precompiled = (name) => own(name) ?? base?.precompiled?.(name);
  read.set(id, pack);
  return pack;
}

/** Changes whenever a rule file in the folder does. */
export function stampOf(folder: Folder): string {
  return listFiles(folder)
    .map((name) => {
      const { size, mtimeMs } = fs.statSync(`${folder.dir}/${name}`);
      return `${name} ${size} ${mtimeMs}`;
    })
    .join();
}

/** In a checkout the shipped rule files get edited. Installing a package changes their times but not their contents. */
const IS_CHECKOUT: boolean = fs.existsSync(path.join(PACKAGE_ROOT, "src"));

export const isUnchanged = (folder: Folder, stamp: string | undefined): boolean =>
  !IS_CHECKOUT || stampOf(folder) === stamp;
