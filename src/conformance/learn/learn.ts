/** Runs the studies of many ops side by side, so that the oracle gets their probes in large batches. */
import { setImmediate as breathe } from "node:timers/promises";
import { type ProbeSpec, RECIPES, type Specimen } from "../probes/spec.js";
import type { Subject } from "../subject.js";
import type { Knowledge } from "./knowledge.js";
import { type Answer, type Question, Sampler } from "./sampler.js";
import { type Effort, Study } from "./study.js";

export interface Progress {
  round: number;
  /** The ops that the backend has taken, and those that need more probes. */
  found: number;
  open: number;
  answers: number;
}

export interface Inquiry {
  ops: string[];
  seed: number;
  effort: Effort;
  /** Probes to ask about first. */
  starts?: ProbeSpec[];
  /** An answer for each question, or `undefined` for one whose model is invalid or was not observed. */
  ask(questions: Question[]): Promise<(Answer | undefined)[]>;
  onRound(progress: Progress): void;
}

interface Pending {
  study: Study;
  specimens: Specimen[];
  questions: Question[];
}

/** A batch goes to the oracle when it has reached either. */
const BATCH = { probes: 2500, bytes: 1 << 26 };

export const probedOps = (): string[] => [...RECIPES.keys()].filter((op) => /^[A-Z0-9_]+$/.test(op)).sort();

/** `subject` grants all the ops, and has the rules that are known already. */
export async function learn(subject: Subject, inquiry: Inquiry): Promise<Knowledge[]> {
  const { ops, seed, effort, starts = [], ask, onRound } = inquiry;
  const studies = ops.flatMap((op) => {
    const recipe = RECIPES.get(op);
    return recipe ? new Study(new Sampler(subject, op, recipe, seed), effort) : [];
  });
  const asked = new Set<string>();
  const types = new Set<string>();
  let [batch, answers] = [[] as Pending[], 0];

  const flush = async (): Promise<void> => {
    const given = (await ask(batch.flatMap(({ questions }) => questions))).values();
    for (const { study, specimens } of batch) {
      const samples = specimens.flatMap((specimen) => {
        const answer = given.next().value;
        const isPlain = answer === "accepted" && study.knowledge.accepted.length === 0;
        for (const type of isPlain ? study.typesOf(specimen) : []) types.add(type);
        return answer ? study.sampler.sampleOf(specimen, answer) : [];
      });
      answers += samples.length;
      study.learnFrom(samples);
      // Lets Ctrl-C through.
      await breathe();
    }
    batch = [];
  };

  for (let round = 1, open = studies; open.length > 0; round++) {
    const likely = new Set(types);
    for (const study of open) {
      const pending: Pending = { study, specimens: [], questions: [] };
      const own = round === 1 ? starts.filter(({ op }) => op === study.sampler.op) : [];
      for (const specimen of [...own.flatMap((spec) => study.sampler.make(spec) ?? []), ...study.propose(likely)]) {
        const question = study.sampler.questionOf(specimen);
        if (asked.size === asked.add(question.name).size) continue;
        pending.specimens.push(specimen);
        pending.questions.push(question);
      }
      batch.push(pending);
      const questions = batch.flatMap((each) => each.questions);
      const bytes = questions.reduce((sum, question) => sum + question.bytes.length, 0);
      await (questions.length >= BATCH.probes || bytes >= BATCH.bytes ? flush() : breathe());
    }
    await flush();
    open = open.filter((study) => !study.done);
    const found = studies.filter(({ knowledge }) => knowledge.accepted.length > 0).length;
    onRound({ round, found, open: open.length, answers });
  }
  return studies.map(({ knowledge }) => knowledge);
}
