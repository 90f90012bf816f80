/** The dialect's rewrites and each pack's own, compiled by the quickest way. */
import type { CompiledRewrites, RewriteCompilation } from "../../compile/rewrites.js";
import type { PackFile } from "../../language/pack/layers.js";
import type { RewriteSources } from "../../language/rewrite/load.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import { writeAtomically } from "../files.js";
import { dialectSource } from "../packs/dialects.js";
import { dialectFolder, readFiles } from "../packs/files.js";
import type { Packs } from "../packs/packs.js";
import { isUnchanged, stampOf } from "../packs/prebuilt.js";
import { type PrebuiltRewrites, prebuiltRewrites, REWRITES_FILE, REWRITES_FOLDER } from "./prebuilt.js";

const HELPERS = "helpers";
const FOLDERS = [dialectFolder(DEFAULT_DIALECT), REWRITES_FOLDER];

const shippedFiles = (): PackFile[] => readFiles(REWRITES_FOLDER);

export const shippedSources = (): RewriteSources => ({
  prefix: "",
  files: shippedFiles(),
  helperFiles: [],
  parameters: {},
});

/** `undefined` if neither the pack nor one that it extends has a rewrites.yaml. */
export async function packSources(packs: Packs, id: string): Promise<RewriteSources | undefined> {
  const files = (await packs.filesOf(id)).filter(({ name }) => name === "rewrites");
  const pack = files.length > 0 ? await packs.compiled(id) : undefined;
  const helperFiles = shippedFiles().filter(({ name }) => name.endsWith(HELPERS));
  return pack && { prefix: `${id}/`, files, helperFiles, parameters: pack.parameters };
}

/** Leaves the mistakes in `packs.diagnostics`. */
export async function compileSources(packs: Packs, sources: RewriteSources): Promise<RewriteCompilation> {
  const compilation = (await import("../../compile/rewrites.js")).compileRewrites(sources, dialectSource());
  packs.report(compilation.diagnostics);
  return compilation;
}

const compiled = (packs: Packs, sources: RewriteSources): Promise<CompiledRewrites | undefined> =>
  packs.cached(["rewrites", sources], async () => (await compileSources(packs, sources)).compiled);

/** `undefined` if they have mistakes. */
export async function shippedRewrites(packs: Packs): Promise<CompiledRewrites | undefined> {
  const built = prebuiltRewrites();
  const isFresh = built && FOLDERS.every((folder, i) => isUnchanged(folder, built.stamps[i]));
  return isFresh ? { helpers: built.helpers, rewrites: built.rewrites } : compiled(packs, shippedSources());
}

/** Part of the build. */
export async function prebuildRewrites(packs: Packs): Promise<void> {
  const stamps = FOLDERS.map(stampOf);
  const { compiled } = await compileSources(packs, shippedSources());
  if (compiled) writeAtomically(REWRITES_FILE, JSON.stringify({ ...compiled, stamps } satisfies PrebuiltRewrites));
}

/** `undefined` if it has none, or they have mistakes. */
export async function packRewrites(packs: Packs, id: string): Promise<CompiledRewrites | undefined> {
  const sources = await packSources(packs, id);
  return sources && compiled(packs, sources);
}
