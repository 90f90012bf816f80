/** The shipped packs as the build compiled them. */
import fs from "node:fs";
import path from "node:path";
import type { CompiledPack } from "../../engine/compiled.js";
import { PACKAGE_ROOT } from "../../package-root.js";
import { type Folder, listFiles } from "./files.js";
import { type FunctionIndex, FunctionReader } from "./precompiled.js";

const PREBUILT: string = path.join(PACKAGE_ROOT, "dist", "packs");

export interface PrebuiltIndex {
  /** A hash of the compiler. */
  build: string;
  /** The stamp of each dialect's folder. */
  dialects: Record<string, string>;
  packs: Record<string, { extends?: string; dialect: string; stamp: string }>;
}

export const INDEX_FILE: string = path.join(PREBUILT, "index.json");

export const FUNCTIONS_FILE: string = path.join(PREBUILT, "functions.bin");
export const FUNCTION_INDEX_FILE: string = path.join(PREBUILT, "functions.json");

/**
 * A pack's file has a line for most of the pack, one for its evidence, one for the batches of its functions, one for
 * each of `COMMON_FIELDS`, and one for each statement that it adds to its base. A run parses only those that it needs.
 */
export const prebuiltFile = (id: string): string => path.join(PREBUILT, `${id}.jsonl`);

/** These are large, and mostly come from the dialect or a base, so that several packs have the same. */
export const COMMON_FIELDS = ["advice", "opTopics", "topics", "loader", "modelRules", "preparation"] as const;

export const readIndex = (): PrebuiltIndex => JSON.parse(fs.readFileSync(INDEX_FILE, "utf8"));

const read = new Map<string, { pack: CompiledPack; batches: string }>();
const parsedLines = new Map<string, unknown>();
let functions: FunctionReader | undefined;

function parseOnce<T>(line: string): T {
  if (!parsedLines.has(line)) parsedLines.set(line, JSON.parse(line) ?? undefined);
  return parsedLines.get(line) as T;
}

export function readPrebuilt(id: string): CompiledPack {
  const known = read.get(id);
  if (known) return known.pack;
  const lines = fs.readFileSync(prebuiltFile(id), "utf8").split("\n");
  const [head = "", evidence = "", batches = "", ...common] = lines.splice(0, 3 + COMMON_FIELDS.length);
  const own: CompiledPack = JSON.parse(head);
  functions ??= new FunctionReader(
    FUNCTIONS_FILE,
    JSON.parse(fs.readFileSync(FUNCTION_INDEX_FILE, "utf8")) as FunctionIndex,
  );
  const pack: CompiledPack = {
    ...own,
    ...Object.fromEntries(common.map((line, i) => [COMMON_FIELDS[i], parseOnce(line)])),
    statements: own.extends === undefined ? lines : readPrebuilt(own.extends).statements.concat(lines),
    precompiled: functions.named,
    get evidence() {
      return parseOnce<CompiledPack["evidence"]>(evidence);
    },
  };
  read.set(id, { pack, batches });
  return pack;
}

/** Loads every function of the packs that have been read. */
export function loadAllFunctions(): void {
  for (const { batches } of read.values()) functions?.preload(JSON.parse(batches));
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
