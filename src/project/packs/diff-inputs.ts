/** Works out what each side of `rules diff` stands for, and which packs to compare. */
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../errors.js";
import { backendIdOf } from "../targets.js";
import { type Folder, packsAt } from "./files.js";
import { Packs } from "./packs.js";
import { extractRevision } from "./revision.js";

export interface DiffInput {
  packs: Packs;
  /** Set if the side is one target, and not a set of packs. */
  spec?: string;
  /** Where the packs are from, for the report. */
  origin?: string;
}

/** `spec` is left out where a side does not have the pack. */
export type Pair = [before: DiffInput, after: DiffInput];

/** `word` left out is the working tree. `scratch` is an empty folder. */
export async function openSide(word: string | undefined, rules: string[], scratch: string): Promise<DiffInput> {
  if (word !== undefined && packsAt(word).length > 0) return { packs: await Packs.open([word]), origin: word };
  const packs = await Packs.open(rules.filter((dir) => packsAt(dir).length > 0));
  if (word === undefined) return { packs, origin: "the working tree" };
  if (packs.ids.includes(backendIdOf(word))) return { packs, spec: word };
  const folders = rules.flatMap((dir, i): Folder[] => {
    const copy = path.join(fs.mkdtempSync(path.join(scratch, `${i}-`)), path.basename(path.resolve(dir)));
    extractRevision(word, dir, copy);
    const shown = (at: string): string =>
      `${word}:${path.join(dir, path.relative(copy, at)).replaceAll(path.sep, "/")}`;
    return packsAt(copy).map((folder) => ({ dir: folder.dir, shown: shown(folder.dir) }));
  });
  return { packs: await Packs.open(folders), origin: word };
}

export function pairUp(before: DiffInput, after: DiffInput, specs: string[]): Pair[] {
  const ids = (side: DiffInput): string[] => (side.spec ? [side.spec] : side.packs.ownIds);
  const [old, now] = [ids(before), ids(after)];
  if (old.length + now.length === 0) throw new UsageError("Neither side has a pack. Name their folder with --rules.");
  if (specs.length === 0 && old.length === 1 && now.length === 1)
    return [
      [
        { ...before, spec: old[0] },
        { ...after, spec: now[0] },
      ],
    ];
  if (before.spec || after.spec)
    throw new UsageError("Compare a target with another target or with one pack, and without --backend.");
  return (specs.length > 0 ? specs : [...new Set([...old, ...now])].sort()).map((spec): Pair => {
    const has = (side: DiffInput): DiffInput =>
      side.packs.ownIds.includes(backendIdOf(spec)) ? { ...side, spec } : side;
    if (!has(before).spec && !has(after).spec) throw new UsageError(`Neither side has a pack ${backendIdOf(spec)}.`);
    return [has(before), has(after)];
  });
}
