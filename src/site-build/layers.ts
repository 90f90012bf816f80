/** Reads rules/layers/: the frameworks' layers, and the models that the converters made of them. */
import fs from "node:fs";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { unzipSync } from "fflate";
import { parse } from "yaml";
import { casesOf, fingerprintOf, type Layer, type OpCases } from "../analysis/matrix/answers/cases.js";
import { RECIPE_NAMES, type Recipe } from "../analysis/matrix/answers/recipes.js";
import type { Graph } from "../model/graph.js";
import { type ByteSource, bytesSource } from "../model/source.js";
import { readTensorflow } from "../model/tensorflow/read.js";
import { readGraph } from "../model/tflite/read.js";
import { PACKAGE_ROOT } from "../package-root.js";

interface Entry {
  name?: string;
  make: string;
  rare?: Layer["rare"];
}

const FRAMEWORKS = { "torch.yaml": "PyTorch", "keras.yaml": "Keras and TensorFlow" };
const READERS: Record<string, [suffix: string, read: (source: ByteSource) => Graph]> = {
  tflite: [".tflite", readGraph],
  tensorflow: [".pb", readTensorflow],
};

const read = (file: string): Buffer => fs.readFileSync(path.join(PACKAGE_ROOT, "rules/layers", file));

export interface Conversions {
  layers: Layer[];
  /** Those that the dialect has. */
  recipes: Recipe[];
  /** By recipe and op. */
  cases: Map<string, OpCases>[];
}

/** Some recipes of some layers, by the layer's name. */
export type LayerRecipes = Record<string, Recipe[]>;

/** By shipped pack, what `rules fix` made run when scripts/layers/fixable.ts last tried all layers. */
export const readFixable = (): Record<string, LayerRecipes> => parse(read("fixable.yaml").toString()) ?? {};

const known = new Map<string, Conversions>();

export function conversionsOf(dialect: string): Conversions {
  if (!known.has(dialect)) {
    const layers = readLayers(dialect);
    const recipes = RECIPE_NAMES.filter((recipe) => layers.some(({ conversions }) => conversions[recipe]));
    known.set(dialect, { layers, recipes, cases: recipes.map((recipe) => casesOf(layers, recipe)) });
  }
  return known.get(dialect) as Conversions;
}

/** Those that have a model in the dialect. */
function readLayers(dialect: string): Layer[] {
  const layers = new Map<string, Layer>();
  for (const [file, framework] of Object.entries(FRAMEWORKS))
    for (const [family, entries] of Object.entries<Entry[]>(parse(read(file).toString())))
      for (const { make, name = make.split("(")[0] as string, rare = false } of entries)
        layers.set(name, { name, framework, family, code: make, rare, conversions: {} });

  const [suffix, readModel] = READERS[dialect] as (typeof READERS)[string];
  const graphs = new Map<string, Graph>();
  for (const [entry, bytes] of Object.entries(unzipSync(brotliDecompressSync(read("models.zip.br"))))) {
    const [name = "", converter = "", file = ""] = entry.split("/");
    const layer = layers.get(name);
    if (!layer || path.extname(file) !== suffix) continue;
    const graph = readModel(bytesSource(bytes));
    const key = name + graph.subgraphs.flatMap((each) => each.nodes.map((node) => fingerprintOf(each, node)));
    if (!graphs.has(key)) graphs.set(key, graph);
    layer.conversions[path.parse(file).name as Recipe] = { graph: graphs.get(key) as Graph, converter };
  }
  return [...layers.values()].filter(({ conversions }) => conversions.float32);
}
