/** Finds the user's Astro and runs it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { UsageError } from "../project/errors.js";

const MAJOR = "5";
/** Rendering makes much short-lived garbage. */
const YOUNG_HEAP = "--max-semi-space-size=64";
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** The folder of the first Astro that one of `places` can import. */
export function findAstro(places: string[]): string {
  for (const place of places) {
    for (const modules of createRequire(path.join(place, "any.js")).resolve.paths("astro") ?? []) {
      const manifest = path.join(modules, "astro/package.json");
      if (fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, "utf8")).version.startsWith(`${MAJOR}.`))
        return fs.realpathSync(path.dirname(manifest));
    }
  }
  throw new UsageError(
    `The site is built with Astro ${MAJOR}. Install it in this folder:\n  npm install --save-dev astro@${MAJOR}`,
  );
}

/**
 * Builds the project in `work`. Astro bundles the sources while `writeData` runs, and renders no page until its input
 * ends. False if the user broke it off, or if `writeData` gave false. That is to give up once its signal is aborted.
 */
export async function runAstro(
  astro: string,
  work: string,
  writeData: (signal: AbortSignal) => Promise<boolean>,
): Promise<boolean> {
  // The built pages import Astro's own dependencies, which lie beside it.
  fs.symlinkSync(path.dirname(astro), path.join(work, "node_modules"), "junction");
  const child = spawn(process.execPath, [YOUNG_HEAP, path.join(astro, "astro.js"), "build"], {
    cwd: work,
    env: { ...process.env, ASTRO_TELEMETRY_DISABLED: "1", NODE_ENV: "production", NO_COLOR: "1" },
    stdio: ["pipe", "ignore", "pipe"],
  });
  let complaints = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    complaints += text;
  });
  const ended = new AbortController();
  const closed = once(child, "close").finally(() => ended.abort());
  const stop = (): boolean => child.kill();
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    if (await writeData(ended.signal)) child.stdin.destroy();
    else stop();
  } catch (error) {
    if (!ended.signal.aborted) {
      stop();
      throw error;
    }
  } finally {
    await closed;
    for (const signal of SIGNALS) process.off(signal, stop);
  }
  if (child.exitCode === 0 || child.killed) return !child.killed;
  throw new UsageError(`Astro could not build the site:\n${complaints.trim()}`);
}
