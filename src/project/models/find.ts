/** Finds the models that the arguments name, and reads them. */
import fs from "node:fs";
import path from "node:path";
import type { Report } from "../../engine/report.js";
import { findModels } from "../../model/bundles/find.js";
import { wrongContainer } from "../../model/bundles/identify.js";
import type { Graph } from "../../model/graph.js";
import type { ByteSource } from "../../model/source.js";
import { readGraph } from "../../model/tflite/read.js";
import { describeError, isNamed, reasonOf } from "../errors.js";
import { expand, globSync } from "../glob.js";
import { inflate, withFile } from "./file-source.js";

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

/** Expands folders and globs. One that holds no model is an error, so that a slip cannot pass for a clean check. */
export async function findFiles(args: readonly string[]): Promise<{ files: string[]; errors: ModelProblem[] }> {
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
    const found = stats
      ? globSync(IN_FOLDER, arg, unlisted).map((file) => path.join(arg, file))
      : expand(arg, unlisted);
    for (const file of found) files.add(file);
    if (found.length > 0 || errors.length > known) continue;
    const message = stats
      ? (wrongContainer(globSync("*", arg))?.message ?? "This folder holds no .tflite, .task or .litertlm file.")
      : "This pattern matches no file.";
    errors.push({ model: arg, message });
  }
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
      return attempt(model, () => ({ results: work(readGraph(source), model), errors: [] }));
    });
    return { results: outcomes.flatMap(({ results }) => results), errors: outcomes.flatMap(({ errors }) => errors) };
  });
}

export function forModelsInFile<T>(file: string, work: ModelWork<T>): FileOutcome<T> {
  return attempt(file, () => withFile(file, (source) => forModelsIn(source, file, work)));
}
