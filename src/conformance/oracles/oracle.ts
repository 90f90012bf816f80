/** Runs an oracle over many models, and outlives its crashes and hangs. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { type Observation, parseLine } from "./recording.js";

/** An oracle or a recording that cannot be used. */
export class VerifyError extends Error {
  override name = "VerifyError";
}

export interface Oracle {
  /** The program and its first arguments. The models follow. */
  command: [string, ...string[]];
  /** The most seconds from its start or from one answer to the next. */
  timeout: number;
  /** Set once it has answered for a model. From then on, a failure is the model's fault. */
  works?: boolean;
  /** Tells the oracle, by `OPRULES_VERDICTS_ONLY=1`, that it need not compare outputs. */
  verdictsOnly?: boolean;
  onFailure?(model: string, hung: boolean): void;
  /** Whether, after the failures so far, a model is better left out. */
  isFutile?(model: string): boolean;
}

export interface Answers {
  observations: Map<string, Observation>;
  /** The models on which the oracle crashed or hung, with what happened. */
  failures: Map<string, string>;
  /** The lines that were no answer to any model. */
  ignored: number;
}

/** Far below any system's limit on a command line. */
const BATCH_CHARACTERS = 100_000;
/** From its start or from one answer to the next. */
const MAX_OUTPUT = 1 << 24;
const KEPT_LOG = 600;
/** An oracle that fails on this many models before it answers one is broken, not the models. */
const MAX_FIRST_FAILURES = 3;
/** So is one that has to be stopped this often in a row, with no two answers together. One bad model costs two stops. */
const MAX_STOPS = 5;

interface Run {
  failure?: string;
  /** Whether it hung or flooded. */
  stopped: boolean;
  answered: number;
  log: string;
}

export async function askOracle(oracle: Oracle, models: string[], onAnswer: () => void = () => {}): Promise<Answers> {
  const answers: Answers = { observations: new Map(), failures: new Map(), ignored: 0 };
  const { observations, failures } = answers;
  const longest = models.reduce((most, { length }) => Math.max(most, length), 1);
  const batchSize = Math.ceil(BATCH_CHARACTERS / longest);
  let waiting = models;
  let [log, stops] = ["", 0];
  const ask = async (batch: string[]): Promise<Run> => {
    const run = await runOnce(oracle, batch, answers, onAnswer);
    log = run.log;
    stops = (run.answered > 1 ? 0 : stops) + Number(run.stopped);
    if (stops < MAX_STOPS) return run;
    const progress = `It had answered for ${observations.size} of ${models.length} models.`;
    throw new VerifyError(`The oracle ${run.failure}, and was stopped ${stops} times. ${progress}${log && `\n${log}`}`);
  };
  while (waiting.length > 0) {
    const batch = waiting.slice(0, batchSize);
    const run = await ask(batch);
    const done = run.failure ? batch.findLastIndex((model) => observations.has(model)) + 1 : batch.length;
    const suspect = batch[done];
    if (suspect !== undefined) {
      // Output that was never flushed would put the blame on an earlier model, so the suspect gets a run of its own.
      const { failure, stopped } = batch.length === 1 ? run : await ask([suspect]);
      if (failure && !observations.has(suspect)) {
        failures.set(suspect, failure);
        oracle.onFailure?.(suspect, stopped);
      }
      if (!oracle.works && failures.size >= Math.min(MAX_FIRST_FAILURES, models.length)) {
        throw new VerifyError(`The oracle ${failure}, and answered for no model.${log && `\n${log}`}`);
      }
    }
    waiting = waiting.slice(suspect === undefined ? done : done + 1).filter((model) => !oracle.isFutile?.(model));
  }
  if (models.length > 0 && !oracle.works) {
    throw new VerifyError(`The oracle printed no JSON line that names one of its models.${log && `\n${log}`}`);
  }
  return answers;
}

function runOnce(oracle: Oracle, models: string[], answers: Answers, onAnswer: () => void): Promise<Run> {
  return new Promise((resolve, reject) => {
    const { command, timeout } = oracle;
    const [program, ...args] = command;
    const env = oracle.verdictsOnly ? { ...process.env, OPRULES_VERDICTS_ONLY: "1" } : undefined;
    // A process group of its own, so that stopping it stops what it started.
    const child = spawn(program, [...args, ...models], { stdio: ["ignore", "pipe", "pipe"], detached: true, env });
    const open = new Set(models);
    let [log, printed, stopped] = ["", 0, false];
    let failure: string | undefined;
    const kill = (): void => {
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        child.kill("SIGKILL");
      }
    };
    const stop = (why: string): void => {
      failure ??= why;
      stopped = true;
      kill();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(() => stop(`gave no answer for ${timeout} s`), timeout * 1000);
    process.once("exit", kill);

    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      log = (log + text).slice(-KEPT_LOG);
    });
    child.stdout.on("data", (chunk: Buffer) => {
      printed += chunk.length;
      if (printed > MAX_OUTPUT) stop("printed without end");
    });
    createInterface({ input: child.stdout }).on("line", (text) => {
      const line = text.trimStart().startsWith("{") ? parseLine(text) : text;
      if (typeof line === "string" || !open.delete(line.model)) {
        if (text.trim() !== "") answers.ignored += 1;
        return;
      }
      const { model, ...observation } = line;
      answers.observations.set(model, observation);
      oracle.works = true;
      printed = 0;
      timer.refresh();
      onAnswer();
    });
    child.on("error", (error) => reject(new VerifyError(`Cannot start the oracle ${program}: ${error.message}`)));
    child.on("exit", kill);
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      process.off("exit", kill);
      if (code !== 0) failure ??= signal ? `crashed with ${signal}` : `exited with status ${code}`;
      resolve({ failure, stopped, answered: models.length - open.size, log: log.trim() });
    });
  });
}
