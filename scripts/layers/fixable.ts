// Tries `rules fix` on each layer that a shipped pack does not run, and rewrites rules/layers/fixable.yaml.
// Usage: npm run fixable [-- ID...]
import fs from "node:fs";
import { Document, visit } from "yaml";
import type { Layer } from "../../src/analysis/matrix/answers/cases.js";
import { judgeLayer } from "../../src/analysis/matrix/answers/layers.js";
import type { Recipe } from "../../src/analysis/matrix/answers/recipes.js";
import { Backend } from "../../src/engine/backend.js";
import { DEFAULT_DIALECT } from "../../src/model/dialects.js";
import { Packs } from "../../src/project/packs/packs.js";
import { openBackends } from "../../src/project/targets.js";
import { gatherRewrites, layerFixer } from "../../src/site-build/fixer.js";
import { conversionsOf, readFixable } from "../../src/site-build/layers.js";

const packs = await Packs.open();
const ids = process.argv.length > 2 ? process.argv.slice(2) : packs.ids;
const rewrites = await gatherRewrites(packs, ids);
if (!rewrites) throw new Error("The rewrites have mistakes. Run rules lint.");
const { layers, recipes } = conversionsOf(DEFAULT_DIALECT);
const table = readFixable();

/** Of the recipes that give one graph, the first stands for all. */
function distinctRecipes({ conversions }: Layer): Recipe[] {
  const graphs = recipes.map((recipe) => conversions[recipe]?.graph);
  return recipes.filter((_, i) => graphs[i] && graphs.indexOf(graphs[i]) === i);
}

function save(): void {
  const document = new Document(table, { sortMapEntries: true, aliasDuplicateObjects: false });
  document.commentBefore = " Written by npm run fixable: what the site tries rules fix on, by pack, layer and recipe.";
  visit(document, { Seq: (_, list) => void Object.assign(list, { flow: true }) });
  fs.writeFileSync("rules/layers/fixable.yaml", document.toString({ flowCollectionPadding: false, lineWidth: 120 }));
}

for (const { pack, settings } of await openBackends(packs, ids)) {
  if (pack.dialect !== DEFAULT_DIALECT) continue;
  const backend = new Backend(pack, settings, { brief: true });
  const fix = await layerFixer(backend, rewrites);
  const fixable = layers.flatMap((layer) => {
    const helped = distinctRecipes(layer).filter((recipe) => judgeLayer(backend, layer, recipe, fix).fixable);
    return helped.length > 0 ? [[layer.name, helped]] : [];
  });
  table[pack.id] = Object.fromEntries(fixable);
  save();
  console.log(`${pack.id}: ${fixable.length} layers`);
}
