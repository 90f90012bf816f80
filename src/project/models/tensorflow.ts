/** Finds TensorFlow's models on disk, and loads their reader when a run may need it. */
import fs from "node:fs";
import path from "node:path";
import type { Graph } from "../../model/graph.js";
import type { ByteSource } from "../../model/source.js";
import { SAVED_MODEL_FILE, tensorflowKind } from "../../model/tensorflow/identify.js";
import { readGraph } from "../../model/tflite/read.js";
import { globSync } from "../glob.js";
import { withFile } from "./file-source.js";

let readTensorflow: ((source: ByteSource) => Graph) | undefined;

/** Call it before `readModel`, with the names of the models. A run on TFLite files alone loads nothing. */
export async function loadReaders(names: readonly string[]): Promise<void> {
  if (names.some((name) => !/\.(tflite|lite|task|litertlm)$/i.test(name)))
    ({ readTensorflow } = await import("../../model/tensorflow/read.js"));
}

export const readModel = (source: ByteSource): Graph =>
  readTensorflow && tensorflowKind(source) ? readTensorflow(source) : readGraph(source);

/** The file that holds a model: itself, or the graph of a SavedModel's folder. */
export function graphFileOf(model: string): string {
  const inside = path.join(model, SAVED_MODEL_FILE);
  return fs.existsSync(inside) ? inside : model;
}

function isGraphDef(file: string): boolean {
  try {
    return withFile(file, tensorflowKind) !== undefined;
  } catch {
    // It may be one, and reading it will say what is wrong.
    return true;
  }
}

/** The SavedModels and GraphDefs in a folder, which may be a SavedModel itself. Other .pb files are passed over. */
export function tensorflowModelsIn(folder: string): string[] {
  return globSync("**/*.pb", folder).flatMap((name) => {
    if (name === SAVED_MODEL_FILE) return folder;
    const file = path.join(folder, name);
    const parent = path.dirname(file);
    if (path.basename(file) === SAVED_MODEL_FILE) return parent;
    return isGraphDef(file) ? file : [];
  });
}
