import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** Keeps the tests out of the user's own cache, unless they name one. */
export default function setup() {
  if (process.env.OPRULES_CACHE) return undefined;
  const cache = mkdtempSync(path.join(tmpdir(), "oprules-cache-"));
  process.env.OPRULES_CACHE = cache;
  return () => rmSync(cache, { recursive: true, force: true });
}
