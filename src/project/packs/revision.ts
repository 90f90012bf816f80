/** Copies the rule files of a git revision into a folder. */

import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../errors.js";
import { git, hasGit } from "../git.js";

/** `dir` is a path in the working tree. Nothing is written if the revision does not have it. */
export function extractRevision(revision: string, dir: string, into: string): void {
  if (!hasGit())
    throw new UsageError(`${revision} is not a folder or a backend, and git cannot be run to look for it.`);
  const commit = git(["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`])
    ?.toString()
    .trim();
  if (!commit) throw new UsageError(`${revision} is not a folder, a backend, or a revision of this git repository.`);
  const listing = git(["ls-tree", "-r", "-z", commit, "--", path.resolve(dir)]);
  if (!listing) throw new UsageError(`${dir} is outside this git repository.`);
  const entries = listing
    .toString()
    .split("\0")
    .flatMap((line) => {
      const [, hash, file] = /^100\d+ blob (\w+)\t(.*\.(?:ya?ml|json))$/is.exec(line) ?? [];
      const within = file && path.relative(dir, file);
      return hash && within && !within.startsWith("..") ? [{ hash, within }] : [];
    });
  const blobs = git(["cat-file", "--batch"], entries.map(({ hash }) => `${hash}\n`).join("")) ?? Buffer.alloc(0);
  let at = 0;
  for (const { within } of entries) {
    // Each blob comes as a line that ends in its size, then its bytes and a line feed.
    const start = blobs.indexOf("\n", at) + 1;
    const size = Number(blobs.toString("utf8", at, start).split(" ")[2]);
    if (!Number.isInteger(size)) throw new UsageError(`git cannot give ${within} at ${revision}.`);
    fs.mkdirSync(path.dirname(path.join(into, within)), { recursive: true });
    fs.writeFileSync(path.join(into, within), blobs.subarray(start, start + size));
    at = start + size + 1;
  }
}
