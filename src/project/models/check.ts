/** Checks the models of one file on several backends. An error on one backend leaves the others' verdicts. */
import type { Backend } from "../../engine/backend.js";
import { checkGraph } from "../../engine/check.js";
import type { Result } from "../../engine/report.js";
import { backendsFor, describeJudge } from "../../model/dialects.js";
import type { Graph } from "../../model/graph.js";
import type { ByteSource } from "../../model/source.js";
import { type FileOutcome, forModelsIn, forModelsInFile, type ModelProblem, problemOf } from "./find.js";

/** Is given each result while its model is at hand. */
export type Finish = (result: Result, backend: Backend, graph: Graph) => void;

/** With `source`, `file` is only its name. */
export function checkFile(
  backends: readonly Backend[],
  { file, source }: { file: string; source?: ByteSource },
  finish?: Finish,
  judge = checkGraph,
): FileOutcome<Result> {
  const failures: ModelProblem[] = [];
  const work = (read: Graph, model: string): Result[] => {
    let graph = read;
    return backendsFor(backends, read).flatMap((backend) => {
      let result: Result;
      try {
        result = judge(backend, graph, model);
      } catch (error) {
        failures.push({ ...problemOf(model, error), backend: backend.pack.id });
        // Backends share what is known of a graph, and the error may have left that half worked out.
        graph = { ...graph };
        return [];
      }
      if (model !== file) result.bundle = file;
      finish?.(result, backend, graph);
      return [result];
    });
  };
  const { results, errors } = source ? forModelsIn(source, file, work) : forModelsInFile(file, work);
  return {
    results,
    errors: [...errors, ...failures].map((each) => (each.model === file ? each : { ...each, bundle: file })),
  };
}

/** Errors for the named backends whose kind of model a run did not have, which would else pass without a word. */
export function idleBackends(backends: readonly Backend[], dialectsMet: ReadonlySet<string>): ModelProblem[] {
  const idle = backends.filter(({ pack }) => dialectsMet.size > 0 && !dialectsMet.has(pack.dialect));
  return idle.map(({ pack }) => ({
    model: `--backend ${pack.id}`,
    backend: pack.id,
    message: `${describeJudge(pack)}, and this run has none. Name one, or leave the backend out.`,
  }));
}
