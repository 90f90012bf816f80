/** The rewrites that the site publishes, and the search of `rules fix` for its table of layers. */

import type { FixLayer } from "../analysis/matrix/answers/layers.js";
import type { CompiledRewrites } from "../compile/rewrites.js";
import type { Backend } from "../engine/backend.js";
import { DEFAULT_DIALECT } from "../model/dialects.js";
import type { Packs } from "../project/packs/packs.js";
import { loadKernels } from "../project/rewrite/kernels.js";
import { packRewrites, shippedRewrites } from "../project/rewrite/rewrites.js";
import { Folder } from "../rewrite/built-in/constants.js";
import { computeWith } from "../rewrite/compare/runnable.js";
import { draftOf, numbered } from "../rewrite/draft.js";
import { libraryOf, restricted } from "../rewrite/library.js";
import { unchanged } from "../rewrite/search/plan.js";
import { Search } from "../rewrite/search/search.js";
import type { LayerRecipes } from "./layers.js";

export interface SiteRewrites {
  shipped: CompiledRewrites;
  /** By the ids of the packs that have their own. */
  ofPacks: Record<string, CompiledRewrites | undefined>;
}

/** `undefined` if they have mistakes, which `packs.diagnostics` then holds. */
export async function gatherRewrites(packs: Packs, ids: string[]): Promise<SiteRewrites | undefined> {
  const ofPacks: SiteRewrites["ofPacks"] = {};
  for (const id of ids) ofPacks[id] = await packRewrites(packs, id);
  const shipped = await shippedRewrites(packs);
  return shipped && !packs.hasErrors ? { shipped, ofPacks } : undefined;
}

/**
 * Applies the exact rewrites, without comparing the models. Searching in vain is slow, so where `worthTrying` lists the
 * layers, no other is tried.
 */
export async function layerFixer(
  backend: Backend,
  { shipped, ofPacks }: SiteRewrites,
  worthTrying?: LayerRecipes,
): Promise<FixLayer> {
  if (backend.pack.dialect !== DEFAULT_DIALECT) return () => undefined;
  const folder = new Folder(computeWith(await loadKernels()));
  const all = libraryOf(shipped, [{ backend, rewrites: ofPacks[backend.pack.id] }], folder);
  const exact = restricted(all, ({ accuracy }) => accuracy !== "approximate");
  return (graph, { name }, recipe) => {
    if (worthTrying && !worthTrying[name]?.includes(recipe)) return undefined;
    const { draft, choices } = new Search([backend], exact).improve(unchanged(draftOf(graph)));
    return choices.length > 0 ? numbered(draft).graph : undefined;
  };
}
