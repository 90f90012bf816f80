/** The library: what `rules check --format json` does, as a function. */

import { checkGraph } from "./engine/check.js";
import type { Report, Result } from "./engine/report.js";
import { withBlob } from "./model/blob.js";
import { bytesSource } from "./model/source.js";
import { type FileOutcome, findFiles, forModelsIn, forModelsInFile, type ModelWork } from "./project/models/find.js";
import { Packs } from "./project/packs/packs.js";
import { openBackends } from "./project/targets.js";

export type { Hazard, NodeResult, Report, Result, Violation } from "./engine/report.js";
export type { Diagnostic } from "./language/pack/pack.js";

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
  const work: ModelWork<Result> = (graph, model) => backends.map((backend) => checkGraph(backend, graph, model));
  const outcomes: FileOutcome<Result>[] = [];
  for (const input of [models].flat()) {
    if (typeof input === "string") {
      const { files, errors } = await findFiles([input]);
      outcomes.push({ results: [], errors });
      for (const file of files) outcomes.push(forModelsInFile(file, work));
    } else if (input.data instanceof Uint8Array) outcomes.push(forModelsIn(bytesSource(input.data), input.name, work));
    else outcomes.push(await withBlob(input.data, (source) => forModelsIn(source, input.name, work)));
  }
  const errors = outcomes.flatMap((each) => each.errors);
  return { format: 1, diagnostics: packs.diagnostics, errors, results: outcomes.flatMap((each) => each.results) };
}
