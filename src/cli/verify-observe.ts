/** Gets the models of a verification, and what the backend did with them. */
import fs from "node:fs";
import type { Goal } from "../conformance/goals.js";
import { type Answers, askOracle, type Oracle } from "../conformance/oracle.js";
import { makeProbes, type Probe, type ProbeOptions, type Probes } from "../conformance/probes.js";
import { askAbout } from "../conformance/scratch.js";
import { pythonVariable, shippedCommand, shippedOracles } from "../conformance/shipped-oracles.js";
import type { Subject } from "../conformance/subject.js";
import { cacheFolder } from "./cache.js";
import { UsageError } from "./errors.js";
import { findFiles, forModelsInFile, type ModelProblem } from "./models.js";
import { Progress } from "./terminal.js";

let bar: { key: string; progress: Progress } | undefined;

export const endProgress = (): void => bar?.progress.clear();

const showProgress: ProbeOptions["progress"] = (unit, done, total) => {
  const key = `${total} ${unit}`;
  if (bar?.key !== key) {
    endProgress();
    bar = { key, progress: new Progress(total, unit) };
  }
  bar.progress.show(done);
};

export function shippedOracle(name: string, timeout: number, otherwise = ""): Oracle {
  const command = shippedCommand(name, cacheFolder());
  if (command) return { command, timeout };
  throw new UsageError(
    `The oracle ${name} is not set up. Run this command once with --set-up, ` +
      `or set ${pythonVariable(name)} to a Python that has its requirements.${otherwise}`,
  );
}

/** `given` is a shipped oracle's name, which is told the target, or else a shell command. */
export function oracleFor(given: string, { backend }: Subject, timeout: number, trusted: boolean): Oracle {
  if (trusted && !shippedOracles().includes(given)) return { command: ["sh", "-c", `${given} "$@"`, "sh"], timeout };
  const { command } = shippedOracle(given, timeout);
  const settings = Object.entries(backend.target).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  return { command: [...command, ...settings], timeout };
}

export function generate(
  subject: Subject,
  goals: Map<string, Goal[]>,
  options: Pick<ProbeOptions, "seed" | "count" | "wanted">,
  reference: Oracle | undefined,
): Promise<Probes> {
  const screen =
    reference &&
    (async (probes: Probe[]) => {
      const { observations } = await askAbout(reference, probes, (done, total) =>
        showProgress("probes screened", done, total),
      );
      return probes.map(({ name }) => observations.has(name) && observations.get(name)?.load_error === undefined);
    });
  return makeProbes(subject, goals, { ...options, screen, progress: showProgress });
}

export const askAboutProbes = (oracle: Oracle, probes: Probe[]): Promise<Answers> =>
  askAbout(oracle, probes, (done, total) => showProgress("probes run", done, total));

export function askAboutFiles(oracle: Oracle, files: string[]): Promise<Answers> {
  let done = 0;
  return askOracle(oracle, files, () => showProgress("models run", ++done, files.length));
}

/** Each is read when it is compared, so that a folder of large models need not fit in memory. */
export async function findModels(args: string[]): Promise<{ models: Probe[]; errors: ModelProblem[] }> {
  const { files, errors } = await findFiles(args);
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
              return fs.readFileSync(name);
            },
          },
        ];
  });
  return { models, errors };
}
