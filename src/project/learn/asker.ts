/** Puts the learner's probes to an oracle that may crash or hang, and asks nothing twice. */
import path from "node:path";
import type { Answer, Question } from "../../conformance/learn/sampler.js";
import type { Oracle } from "../../conformance/oracles/oracle.js";
import type { Observation } from "../../conformance/oracles/recording.js";
import { askAbout } from "../../conformance/oracles/scratch.js";
import type { Probe, ProgressListener } from "../../conformance/probes/probes.js";

/** `invalid`: the reference could not load the probe. `skipped`: the oracle did not get to it, or said nothing. */
export type Reply = Observation | "crashed" | "hung" | "invalid" | "skipped";

export interface Journal {
  /** By the probe's name, which is a digest of its bytes. */
  replies: ReadonlyMap<string, Reply>;
  add(replies: Map<string, Reply>): void;
}

/** Batches grow while they take less than this, so that an interruption loses little and start-up costs little. */
const BATCH = { first: 64, most: 2500, seconds: 5 };
/** Once an oracle has shown its pace, a wait this many times its longest, and of at least these seconds, is a hang. */
const PATIENCE = { factor: 20, seconds: 3 };
/** After these, an op's other probes in the same call are skipped. */
const MOST_FAILURES = { hung: 1, crashed: 8 };

/** A probe's folder is named for its op. */
const opOf = (model: string): string => path.basename(path.dirname(model));

/** Each op's first probe, then each one's second. An oracle that fails on its first few models is taken to be broken. */
function inTurns(probes: Probe[]): Probe[] {
  const counts = new Map<string, number>();
  const turns = probes.map((probe) => {
    const turn = counts.get(opOf(probe.name)) ?? 0;
    counts.set(opOf(probe.name), turn + 1);
    return { probe, turn };
  });
  return turns.sort((a, b) => a.turn - b.turn).map(({ probe }) => probe);
}

export class Asker {
  private batchSize = BATCH.first;
  private longestWait = 0;
  private readonly timeout: number;

  constructor(
    private readonly oracle: Oracle,
    private readonly reference: Oracle | undefined,
    private readonly journal: Journal,
    private readonly progress: ProgressListener,
  ) {
    this.timeout = oracle.timeout;
    oracle.verdictsOnly = true;
  }

  async answers(questions: Question[], answerIn: typeof verdictIn): Promise<(Answer | undefined)[]> {
    const replies = await this.replies(questions);
    return questions.map((question, index) => answerIn(replies[index] as Reply, question));
  }

  async replies(probes: Probe[]): Promise<Reply[]> {
    const { journal } = this;
    const open = inTurns(probes.filter(({ name }) => !journal.replies.has(name)));
    const failures = new Map<string, number>();
    for (let done = 0; done < open.length; ) {
      const batch = open.slice(done, done + this.batchSize);
      const [started, before] = [performance.now(), done];
      journal.add(
        await this.askBatch(batch, failures, (count) => this.progress("probes", before + count, open.length)),
      );
      done += batch.length;
      const isQuick = batch.length === this.batchSize && performance.now() - started < 1000 * BATCH.seconds;
      if (isQuick) this.batchSize = Math.min(2 * this.batchSize, BATCH.most);
    }
    return probes.map(({ name }) => journal.replies.get(name) as Reply);
  }

  /** `failures` has each op's share of what is allowed it, from 0 to 1. */
  private async askBatch(
    batch: Probe[],
    failures: Map<string, number>,
    onAnswer: (count: number) => void,
  ): Promise<Map<string, Reply>> {
    const { oracle, reference } = this;
    const replies = new Map<string, Reply>(batch.map(({ name }) => [name, "skipped"]));
    const screening = reference && (await askAbout(reference, batch, () => {})).observations;
    for (const { name } of screening ? batch : [])
      if (!screening?.has(name) || screening.get(name)?.load_error !== undefined) replies.set(name, "invalid");
    oracle.isFutile = (model) => (failures.get(opOf(model)) ?? 0) >= 1;
    oracle.onFailure = (model, hung) => {
      const failure = hung ? "hung" : "crashed";
      replies.set(`${opOf(model)}/${path.basename(model)}`, failure);
      failures.set(opOf(model), (failures.get(opOf(model)) ?? 0) + 1 / MOST_FAILURES[failure]);
    };
    const valid = batch.filter(({ name }) => replies.get(name) !== "invalid" && !oracle.isFutile?.(name));
    let last = performance.now();
    const { observations } = await askAbout(oracle, valid, (count) => {
      const wait = (performance.now() - last) / 1000;
      if (wait < oracle.timeout) this.longestWait = Math.max(this.longestWait, wait);
      oracle.timeout = Math.min(
        this.timeout,
        Math.ceil(Math.max(PATIENCE.seconds, PATIENCE.factor * this.longestWait)),
      );
      last = performance.now();
      onAnswer(count);
    });
    for (const [name, { verdicts, whole, setup, load_error }] of observations)
      replies.set(name, {
        verdicts,
        whole,
        setup: setup && (setup === "ok" ? "ok" : "aborted"),
        load_error: load_error && "failed",
      });
    return replies;
  }
}

/** Whether the backend takes the probed node, for a reply that says so. */
export function verdictIn(reply: Reply, { node }: Question): Answer | undefined {
  if (typeof reply === "string" || reply.load_error !== undefined) return undefined;
  const mark = reply.verdicts?.[0]?.[node] ?? (reply.whole === undefined ? "?" : `${Number(reply.whole)}`);
  return mark === "1" ? "accepted" : mark === "0" ? "refused" : undefined;
}

/** As `verdictIn`, but a node that crashes or aborts the backend does not run either. */
export function outcomeIn(reply: Reply, question: Question): Answer | undefined {
  if (reply === "hung") return reply;
  const fails = reply === "crashed" || (typeof reply === "object" && (reply.setup ?? "ok") !== "ok");
  return fails ? "refused" : verdictIn(reply, question);
}
