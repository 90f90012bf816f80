/** Stock LiteRT and TFLite's headers, for the tests that load a delegate. docs/codegen.md says how to get both. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { setUpOracle, shippedCommand } from "../../src/conformance/oracles/shipped.js";
import { cacheFolder } from "../../src/project/packs/cache.js";
import { hasCompiler, lacking, runTool } from "../support/tools.js";

const ORACLE = "litert-cpu";

export const HARNESS = path.join(import.meta.dirname, "harness");
export const INCLUDE = process.env.TFLITE_INCLUDE && path.resolve(process.env.TFLITE_INCLUDE);
export const lacksHeaders = lacking(hasCompiler, INCLUDE);
export const lacksLiteRt = lacking(hasCompiler, INCLUDE, shippedCommand(ORACLE, cacheFolder()));

export type Job = [model: string, ...options: Record<string, string>[]];

/** Writes a model into the folder and gives its path. */
export function saved(folder: string, name: string, bytes: Uint8Array): string {
  const file = path.join(folder, name.replaceAll("/", "-"));
  writeFileSync(file, bytes);
  return file;
}

/** One line of harness/load.py for each job. */
export async function load(mode: string, library: string, jobs: Job[]): Promise<string[]> {
  setUpOracle(ORACLE, cacheFolder(), "python3");
  const [python] = shippedCommand(ORACLE, cacheFolder());
  writeFileSync(`${library}.json`, JSON.stringify(jobs));
  const args = ["-B", path.join(HARNESS, "load.py"), mode, library, `${library}.json`];
  return (await runTool(python, args, HARNESS)).split("\n").slice(0, -1);
}
