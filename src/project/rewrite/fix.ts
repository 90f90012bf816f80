/** Fixes a model with the packs, samples and kernels on disk. */
import fs from "node:fs";
import path from "node:path";
import type { ByteSource } from "../../model/source.js";
import { type NamedArray, readArrays } from "../../rewrite/compare/npy.js";
import { type Fixed, type FixSettings, fixModel } from "../../rewrite/fix.js";
import type { FixTarget } from "../../rewrite/library.js";
import { isNamed, UsageError } from "../errors.js";
import type { Packs } from "../packs/packs.js";
import { openBackends } from "../targets.js";
import { loadKernels } from "./kernels.js";
import { packRewrites, shippedRewrites } from "./rewrites.js";

export interface FixRequest extends Pick<FixSettings, "approximate" | "compare" | "inputShapes" | "onProgress"> {
  backends: readonly string[];
  /** Each `FILE` or `NAME=FILE`. */
  samples?: readonly string[];
}

/** `undefined` if a rule file has mistakes, which are left in `packs.diagnostics`. */
export async function openTargets(
  packs: Packs,
  specs: readonly string[],
): Promise<Pick<FixSettings, "targets" | "rewrites"> | undefined> {
  const targets: FixTarget[] = [];
  for (const backend of await openBackends(packs, specs))
    targets.push({ backend, rewrites: await packRewrites(packs, backend.pack.id) });
  const rewrites = await shippedRewrites(packs);
  return rewrites && !packs.hasErrors ? { targets, rewrites } : undefined;
}

export function sampleFileOf(spec: string): { name: string; file: string } {
  const [, name, file] = (!fs.existsSync(spec) && /^([^=]+)=(.+)$/.exec(spec)) || [];
  return name && file ? { name, file } : { name: path.parse(spec).name, file: spec };
}

function readSamples(spec: string): NamedArray[] {
  const { name, file } = sampleFileOf(spec);
  if (!fs.statSync(file).isFile()) throw new UsageError(`${file} is no file. Samples are .npy or .npz files.`);
  return readArrays(file, name, fs.readFileSync(file));
}

/** `undefined` as for `openTargets`. `name` is the model's in reports and errors. */
export async function fixSource(
  packs: Packs,
  source: ByteSource,
  name: string,
  request: FixRequest,
): Promise<Fixed | undefined> {
  const opened = await openTargets(packs, request.backends);
  const samples = request.samples?.flatMap(readSamples);
  return opened && naming(name, () => fixModel(source, name, { ...request, ...opened, samples, loadKernels }));
}

/** Puts the model's name before what is wrong with it. */
export async function naming<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (isNamed(error, "ModelError") && !error.message.startsWith(`${name}: `))
      error.message = `${name}: ${error.message}`;
    throw error;
  }
}
