/** Finds packs on disk and reads their files. */
import fs from "node:fs";
import path from "node:path";
import { LIMITS } from "../../language/limits.js";
import type { PackFile } from "../../language/pack/layers.js";
import { PACKAGE_ROOT } from "../../package-root.js";
import { UsageError } from "../errors.js";
import { readText } from "../files.js";

const RULE_FILE = /\.(ya?ml|json)$/i;
const SUBFOLDERS = ["ops", "helpers", "evidence"];
const MAX_FILES = 1000;

/** A folder of rule files. `shown` is its path in diagnostics and reports. */
export interface Folder {
  dir: string;
  shown: string;
}

const shipped = (shown: string): Folder => ({ dir: path.join(PACKAGE_ROOT, shown), shown });

export const dialectFolder = (id: string): Folder => shipped(`rules/dialects/${id}`);
export const shippedFolder = (id: string): Folder => shipped(`rules/backends/${id}`);
export const shippedIds = (): string[] =>
  fs
    .readdirSync(shipped("rules/backends").dir)
    .filter((name) => !name.includes("."))
    .sort();

const isPack = (dir: string): boolean =>
  ["yaml", "yml", "json"].some((suffix) => fs.existsSync(path.join(dir, `backend.${suffix}`)));

/** The pack that `dir` is, or those in it. A project's `rules` folder, with its packs under `backends`, works too. */
export function packsAt(dir: string): Folder[] {
  const packsIn = (parent: string): string[] =>
    fs.existsSync(`${parent}/`)
      ? fs
          .readdirSync(parent)
          .sort()
          .map((name) => path.join(parent, name))
          .filter(isPack)
      : [];
  const found = isPack(dir) ? [dir] : [...packsIn(dir), ...packsIn(path.join(dir, "backends"))];
  return found.map((at) => ({
    dir: at,
    shown: path
      .normalize(at)
      .replaceAll(path.sep, "/")
      .replace(/(.)\/$/, "$1"),
  }));
}

/** As `packsAt`, but finding none is an error. */
export function findPacks(dir: string): Folder[] {
  const found = packsAt(dir);
  if (found.length > 0) return found;
  if (!fs.existsSync(dir)) throw new UsageError(`There is no rules folder ${dir}.`);
  throw new UsageError(`There is no pack in ${dir}. A pack is a folder with a backend.yaml; rules init makes one.`);
}

/** The paths of a pack's rule files within it. Links are refused, so that a pack reads nothing outside itself. */
export function listFiles({ dir, shown }: Folder): string[] {
  const found: string[] = [];
  const walk = (within: string): void => {
    for (const entry of fs.readdirSync(path.join(dir, within), { withFileTypes: true })) {
      const name = within + entry.name;
      const mayHoldRules = within !== "" || SUBFOLDERS.includes(name);
      if (entry.name.startsWith(".") || !(mayHoldRules || RULE_FILE.test(name))) continue;
      if (entry.isSymbolicLink())
        throw new UsageError(
          `${shown}/${name} is a symbolic link. A pack holds its files itself: copy it, or use extends.`,
        );
      if (entry.isDirectory() && mayHoldRules) walk(`${name}/`);
      else if (entry.isFile() && RULE_FILE.test(name)) found.push(name);
      if (found.length > MAX_FILES) throw new UsageError(`${shown} has more than ${MAX_FILES} rule files.`);
    }
  };
  walk("");
  return found.sort();
}

export function readFiles(folder: Folder): PackFile[] {
  return listFiles(folder).map((within) => {
    const [file, at] = [path.posix.join(folder.shown, within), path.join(folder.dir, within)];
    if (fs.statSync(at).size > LIMITS.fileBytes)
      throw new UsageError(`${file} is larger than ${LIMITS.fileBytes >> 20} MiB. Split it by op family.`);
    return { name: within.replace(RULE_FILE, ""), file, text: readText(at) };
  });
}
