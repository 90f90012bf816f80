/** Finds the models that the arguments name, and reads them. */
import fs from "node:fs";
import path from "node:path";
import type { Report } from "../../engine/report.js";
import { findModels } from "../../model/bundles/find.js";
import { wrongContainer } from "../../model/bundles/identify.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import type { Graph } from "../../model/graph.js";
import type { ByteSource } from "../../model/source.js";
import { describeError, isNamed, reasonOf } from "../errors.js";
import { expand, globSync, type Unlisted } from "../glob.js";
import { inflate, withFile } from "./file-source.js";
import { graphFileOf, loadReaders, readModel, tensorflowModelsIn } from "./tensorflow.js";

export type ModelProblem = Report["errors"][number];

const IN_FOLDER = "**/*.{tflite,lite,task,litertlm}";

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file);
  } catch {
    // Opening it will say why.
    return undefined;
  }
}

/** A TFLite model often lies beside its source, so graphs count only if they are asked for or there is nothing else. */
function modelsIn(folder: string, dialects: readonly string[], unlisted: Unlisted): string[] {
  const tflite = globSync(IN_FOLDER, folder, unlisted).map((file) => path.join(folder, file));
  if (tflite.length > 0 && !dialects.includes("tensorflow")) return tflite;
  const graphs = tensorflowModelsIn(folder);
  return graphs.length > 0 && !dialects.includes(DEFAULT_DIALECT) ? graphs : [...tflite, ...graphs];
}

/**
 * Expands folders and globs. One that holds no model is an error, so that a slip cannot pass for a clean check.
 * `dialects` are those of the backends that the user named.
 */
export async function findFiles(
  args: readonly string[],
  dialects: readonly string[] = [],
): Promise<{ files: string[]; errors: ModelProblem[] }> {
  const files = new Set<string>();
  const errors: ModelProblem[] = [];
  const unlisted = (model: string, error: unknown): void =>
    void errors.push({ model, message: `This folder or link cannot be listed: ${reasonOf(error)}.` });
  for (const arg of args) {
    const stats = statOf(arg);
    if (stats ? !stats.isDirectory() : !/[*?[{]/.test(arg)) {
      files.add(arg);
      continue;
    }
    const known = errors.length;
    const found = stats ? modelsIn(arg, dialects, unlisted) : expand(arg, unlisted);
    for (const file of found) files.add(file);
    if (found.length > 0 || errors.length > known) continue;
    const message = stats
      ? (wrongContainer(globSync("*", arg))?.message ??
        "This folder holds no .tflite, .task or .litertlm file, and no TensorFlow graph.")
      : "This pattern matches no file.";
    errors.push({ model: arg, message });
  }
  await loadReaders([...files]);
  return { files: [...files], errors };
}

/** What came of one file. A bundle may hold several models, each named `file#entry`. */
export interface FileOutcome<T> {
  results: T[];
  errors: ModelProblem[];
}

export type ModelWork<T> = (graph: Graph, model: string) => T[];

/** Even a fault of ours is that model's alone, so that the other models get their verdicts. */
export function problemOf(model: string, error: unknown): ModelProblem {
  if (isNamed(error, "UsageError")) throw error;
  return { model, message: describeError(error) };
}

function attempt<T>(model: string, work: () => FileOutcome<T>): FileOutcome<T> {
  try {
    return work();
  } catch (error) {
    return { results: [], errors: [problemOf(model, error)] };
  }
}

export function forModelsIn<T>(source: ByteSource, name: string, work: ModelWork<T>): FileOutcome<T> {
  return attempt(name, () => {
    const outcomes = findModels(source, inflate).map(({ entry, source }) => {
      const model = entry === "" ? name : `${name}#${entry}`;
      return attempt(model, () => ({ results: work(readModel(source), model), errors: [] }));
    });
    return { results: outcomes.flatMap(({ results }) => results), errors: outcomes.flatMap(({ errors }) => errors) };
  });
}

export function forModelsInFile<T>(file: string, work: ModelWork<T>): FileOutcome<T> {
  return attempt(file, () => withFile(graphFileOf(file), (source) => forModelsIn(source, file, work)));
}
