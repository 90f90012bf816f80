/** The library: what `rules check`, `rules map` and `rules fix` do, as functions. */

import { mapGraph } from "./engine/mapping/map.js";
import type { Report, Result } from "./engine/report.js";
import { withBlob } from "./model/blob.js";
import type { Graph } from "./model/graph.js";
import { type ByteSource, bytesSource } from "./model/source.js";
import { readGraph } from "./model/tflite/read.js";
import { UsageError } from "./project/errors.js";
import { openMappers } from "./project/mappers.js";
import { checkFile } from "./project/models/check.js";
import { type FileOutcome, findFiles } from "./project/models/find.js";
import { loadReaders } from "./project/models/tensorflow.js";
import { Packs } from "./project/packs/packs.js";
import type { FixOptions, FixResult } from "./project/rewrite/library.js";
import { openBackends } from "./project/targets.js";

export type { Hazard, MappedOperation, NodeResult, Report, Result, Violation } from "./engine/report.js";
export type { Diagnostic } from "./language/pack/pack.js";
export type { Graph } from "./model/graph.js";
export type { FixReport } from "./rewrite/report.js";
export type { FixOptions, FixResult };

/** A path, folder or glob, or a model's bytes with the name that the report gives it. */
export type ModelInput = string | { name: string; data: Uint8Array | Blob };

export interface CheckOptions {
  /** As `--backend` takes them, such as `acme:runtime=7`. By default all. */
  backends?: readonly string[];
  /** Folders with more packs, as `--rules` takes them. */
  rules?: readonly string[];
}

/**
 * Checks models on backends. A model that cannot be read is listed in `errors`, and a mistake in a rule file in
 * `diagnostics`. An unknown backend, parameter or folder rejects with an error named `UsageError`.
 */
export async function check(models: ModelInput | readonly ModelInput[], options: CheckOptions = {}): Promise<Report> {
  const packs = await Packs.open(options.rules);
  for (const id of packs.ownIds) await packs.compiled(id);
  const backends = await openBackends(packs, options.backends);
  const dialects = options.backends?.length ? backends.map(({ pack }) => pack.dialect) : [];
  return reportOn(models, packs, dialects, (input) => checkFile(backends, input));
}

/**
 * As `check`, and each supported node has the operations that it becomes as `mapping`. A backend whose pack maps
 * nothing rejects with a `UsageError`.
 */
export async function map(
  models: ModelInput | readonly ModelInput[],
  options: CheckOptions & { backends: readonly string[] },
): Promise<Report> {
  if (!options?.backends?.length) throw new UsageError("Name a backend: map(models, { backends: [ID] }).");
  const packs = await Packs.open(options.rules);
  const backends = (await openMappers(packs, options.backends)).map(({ backend }) => backend);
  const dialects = backends.map(({ pack }) => pack.dialect);
  return reportOn(models, packs, dialects, (input) => checkFile(backends, input, undefined, mapGraph));
}

async function reportOn(
  models: ModelInput | readonly ModelInput[],
  packs: Packs,
  dialects: string[],
  judge: (input: { file: string; source?: ByteSource }) => FileOutcome<Result>,
): Promise<Report> {
  const outcomes: FileOutcome<Result>[] = [];
  for (const input of [models].flat()) {
    if (typeof input === "string") {
      const { files, errors } = await findFiles([input], dialects);
      outcomes.push({ results: [], errors });
      for (const file of files) outcomes.push(judge({ file }));
    } else {
      const checkSource = (source: ByteSource): FileOutcome<Result> => judge({ file: input.name, source });
      const { data } = input;
      await loadReaders([input.name]);
      outcomes.push(data instanceof Uint8Array ? checkSource(bytesSource(data)) : await withBlob(data, checkSource));
    }
  }
  const errors = outcomes.flatMap((each) => each.errors);
  return { format: 1, diagnostics: packs.diagnostics, errors, results: outcomes.flatMap((each) => each.results) };
}

/**
 * Rewrites one model so that the backends run more of it, and compares the results of both. Rejects with an error named
 * `ModelError` if the model cannot be read or the options do not fit it, and with a `UsageError` for a wrong option or
 * a mistake in a rule file.
 */
export async function fix(model: ModelInput, options: FixOptions): Promise<FixResult> {
  return (await import("./project/rewrite/library.js")).fixInput(model, options);
}

/** A `.tflite` file's bytes as the `graph` that generated TypeScript takes. Throws an error named `ModelError`. */
export function readModel(data: Uint8Array): Graph {
  return readGraph(bytesSource(data));
}
