/**
 * Keeps what compiling a user's packs gave, by a hash of all that went into it. It lives with the user and not with
 * the project, because it holds code. Whatever goes wrong here costs only the time to compile again.
 */
import fs from "node:fs";
import path from "node:path";
import { writeAtomically } from "../files.js";

const DIGEST_LENGTH = 64;
const MAX_ENTRIES = 200;

export function cacheFolder(): string {
  const { OPRULES_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const base = XDG_CACHE_HOME || LOCALAPPDATA || path.join(process.getBuiltinModule("node:os").homedir(), ".cache");
  return OPRULES_CACHE || path.join(base, "oprules");
}

export function digest(data: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(data).digest("hex");
}

const entryFile = (key: string): string => path.join(cacheFolder(), "packs", key);

/** The checksum covers the key too, so that one entry cannot pass for another. */
export function readCache<T>(key: string): T | undefined {
  try {
    const text = fs.readFileSync(entryFile(key), "utf8");
    const json = text.slice(DIGEST_LENGTH);
    return text.startsWith(digest(key + json)) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(key: string, value: unknown): void {
  const json = JSON.stringify(value);
  try {
    writeAtomically(entryFile(key), digest(key + json) + json);
    const entries = fs.readdirSync(entryFile("")).filter((name) => /^[0-9a-f]{64}$/.test(name));
    if (entries.length <= MAX_ENTRIES) return;
    const byAge = entries
      .map((name) => ({ name, time: fs.statSync(entryFile(name)).mtimeMs }))
      .sort((a, b) => a.time - b.time);
    for (const { name } of byAge.slice(0, MAX_ENTRIES / 2)) fs.rmSync(entryFile(name), { force: true });
  } catch {
    // A cache that cannot be written is only slower.
  }
}
