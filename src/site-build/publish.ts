/** Copies a built site into the user's folder, replacing and removing only what an earlier build wrote there. */
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { UsageError } from "../project/errors.js";
import { writeAtomically } from "../project/files.js";
import { digest } from "../project/packs/cache.js";

const MANIFEST = ".oprules-site.json";

/** The digests that each file may have if it is ours. */
type Manifest = Record<string, string[]>;

const digestOf = (file: string): string => digest(fs.readFileSync(file));

function readManifest(out: string): Manifest {
  try {
    return { ...JSON.parse(fs.readFileSync(path.join(out, MANIFEST), "utf8")).files };
  } catch {
    // Without a record, every file counts as the user's.
    return {};
  }
}

export function publish(built: string, out: string): void {
  const record = (files: Manifest): void =>
    writeAtomically(path.join(out, MANIFEST), JSON.stringify({ format: 1, files }));
  const fresh = new Map(globSync("**", { cwd: built }).map((file) => [file, digestOf(path.join(built, file))]));
  const earlier = readManifest(out);
  const present = new Map<string, string>();
  // The record may come from anyone, so it counts only for files that are in the folder without any link.
  const recorded = globSync("**", { cwd: out, followSymbolicLinks: false }).filter((file) =>
    Object.hasOwn(earlier, file),
  );
  for (const file of new Set([...fresh.keys(), ...recorded])) {
    const stats = fs.lstatSync(path.join(out, file), { throwIfNoEntry: false });
    if (stats) present.set(file, stats.isFile() ? digestOf(path.join(out, file)) : "no file");
  }
  const isOurs = (file: string, found: string): boolean =>
    fresh.get(file) === found || [earlier[file]].flat().includes(found);
  const ours = [...present].filter(([file, found]) => isOurs(file, found));
  const [obstacle] = [...present].find(([file, found]) => fresh.has(file) && !isOurs(file, found)) ?? [];
  if (obstacle)
    throw new UsageError(
      `${path.join(out, obstacle)} is in the way, and rules site did not write it. Move it, or use another --out.`,
    );

  // Recorded first, so that a build that is cut short leaves nothing that the next one would not know.
  const during: Manifest = {};
  for (const [file, each] of [...ours, ...fresh]) during[file] = [...(during[file] ?? []), each];
  record(during);
  for (const [file, each] of fresh)
    if (present.get(file) !== each) writeAtomically(path.join(out, file), fs.readFileSync(path.join(built, file)));
  for (const [file] of ours) if (!fresh.has(file)) fs.rmSync(path.join(out, file));
  record(Object.fromEntries([...fresh].map(([file, each]) => [file, [each]])));
}
