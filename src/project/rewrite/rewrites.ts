/** The dialect's rewrites and each pack's own, compiled by the quickest way. */
import type { CompiledRewrites, RewriteCompilation } from "../../compile/rewrites.js";
import type { PackFile } from "../../language/pack/layers.js";
import type { RewriteSources } from "../../language/rewrite/load.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import { dialectSource } from "../packs/dialects.js";
import { dialectFolder, readFiles } from "../packs/files.js";
import type { Packs } from "../packs/packs.js";

const HELPERS = "helpers";

const shippedFiles = (): PackFile[] => readFiles(dialectFolder(`${DEFAULT_DIALECT}/rewrites`));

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
export const shippedRewrites = (packs: Packs): Promise<CompiledRewrites | undefined> =>
  compiled(packs, shippedSources());

/** `undefined` if it has none, or they have mistakes. */
export async function packRewrites(packs: Packs, id: string): Promise<CompiledRewrites | undefined> {
  const sources = await packSources(packs, id);
  return sources && compiled(packs, sources);
}
