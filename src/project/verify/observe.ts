/** Gets the models of a verification, and what the backend did with them. */

import fs from "node:fs";
import { type Answers, askOracle, type Oracle } from "../../conformance/oracles/oracle.js";
import { askAbout } from "../../conformance/oracles/scratch.js";
import { pythonVariable, shippedCommand, shippedOracles } from "../../conformance/oracles/shipped.js";
import type { Goal } from "../../conformance/probes/goals.js";
import { makeGraphDefs } from "../../conformance/probes/graph-defs.js";
import {
  makeProbes,
  type Probe,
  type ProbeOptions,
  type Probes,
  type ProgressListener,
} from "../../conformance/probes/probes.js";
import type { Subject } from "../../conformance/subject.js";
import type { Target } from "../../language/pack/pack.js";
import { UsageError } from "../errors.js";
import { findFiles, forModelsInFile, type ModelProblem } from "../models/find.js";
import { graphFileOf } from "../models/tensorflow.js";
import { cacheFolder } from "../packs/cache.js";

export function shippedOracle(name: string, timeout: number, otherwise = ""): Oracle {
  const command = shippedCommand(name, cacheFolder());
  if (command) return { command, timeout };
  throw new UsageError(
    `The oracle ${name} is not set up. Run this command once with --set-up, ` +
      `or set ${pythonVariable(name)} to a Python that has its requirements.${otherwise}`,
  );
}

/** `given` is a shipped oracle's name, which is told the target, or else a shell command. */
export function oracleFor(given: string, target: Target, timeout: number, trusted: boolean): Oracle {
  if (trusted && !shippedOracles().includes(given)) return { command: ["sh", "-c", `${given} "$@"`, "sh"], timeout };
  const { command } = shippedOracle(given, timeout);
  const settings = Object.entries(target).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  return { command: [...command, ...settings], timeout };
}

export function generateProbes(
  subject: Subject,
  goals: Map<string, Goal[]>,
  options: Pick<ProbeOptions, "seed" | "count" | "wanted" | "progress">,
  reference: Oracle | undefined,
): Promise<Probes> {
  const screen =
    reference &&
    (async (probes: Probe[]) => {
      const { observations } = await askAbout(reference, probes, (done, total) =>
        options.progress?.("probes screened", done, total),
      );
      return probes.map(({ name }) => observations.has(name) && observations.get(name)?.load_error === undefined);
    });
  if (subject.backend.pack.dialect === "tensorflow") return makeGraphDefs(subject, { ...options, screen });
  return makeProbes(subject, goals, { ...options, screen });
}

export const askAboutProbes = (oracle: Oracle, probes: Probe[], progress: ProgressListener): Promise<Answers> =>
  askAbout(oracle, probes, (done, total) => progress("probes run", done, total));

export function askAboutFiles(oracle: Oracle, files: string[], progress: ProgressListener): Promise<Answers> {
  let done = 0;
  return askOracle(oracle, files, () => progress("models run", ++done, files.length));
}

/** Each is read when it is compared, so that a folder of large models need not fit in memory. */
export async function findModels(
  args: string[],
  dialect?: string,
): Promise<{ models: Probe[]; errors: ModelProblem[] }> {
  const { files, errors } = await findFiles(args, dialect ? [dialect] : []);
  const models = files.flatMap((name): Probe[] => {
    const { results, errors: problems } = forModelsInFile(name, (_, model) => [model]);
    if (problems.length === 0 && results[0] !== name)
      problems.push({ model: name, message: "An oracle takes .tflite files. Unpack this bundle first." });
    errors.push(...problems);
    return problems.length > 0
      ? []
      : [
          {
            name,
            get bytes() {
              return fs.readFileSync(graphFileOf(name));
            },
          },
        ];
  });
  return { models, errors };
}
