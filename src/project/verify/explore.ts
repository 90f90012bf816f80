/** The part of `rules verify` that looks past what a pack's rules mention. */
import { learn, probedOps } from "../../conformance/learn/learn.js";
import { proposalsFrom } from "../../conformance/learn/proposals.js";
import { ALL_MUTATIONS, SOUND_MUTATIONS } from "../../conformance/learn/variations.js";
import type { Oracle } from "../../conformance/oracles/oracle.js";
import type { ProbeOptions } from "../../conformance/probes/probes.js";
import type { ProbeSpec } from "../../conformance/probes/spec.js";
import type { Subject } from "../../conformance/subject.js";
import { Asker, type Reply, verdictIn } from "../learn/asker.js";

export interface Exploration extends Pick<ProbeOptions, "seed" | "count" | "wanted" | "progress"> {
  oracle: Oracle;
  reference?: Oracle;
  /** The probes on which the pack and the backend are known to disagree. */
  suspects: ProbeSpec[];
}

/** For each of `--count`, the varied probes that an op gets before it is taken to hold no surprise. */
const PROBES_PER_COUNT = 6;

export async function explore(subject: Subject, exploration: Exploration): Promise<ReturnType<typeof proposalsFrom>> {
  const { oracle, reference, seed, count, wanted, progress, suspects } = exploration;
  const replies = new Map<string, Reply>();
  const add = (more: Map<string, Reply>): void => more.forEach((reply, name) => void replies.set(name, reply));
  // An oracle that is its own reference says itself which probes are invalid.
  const asker = new Asker({ ...oracle }, reference === oracle ? undefined : reference, { replies, add }, progress);
  const mutations = reference ? ALL_MUTATIONS : SOUND_MUTATIONS;
  const knowledges = await learn(subject, {
    ops: probedOps().filter((op) => wanted(op) && subject.backend.plan(op).granted),
    seed,
    starts: suspects.filter((spec) => spec.mutations.every(([name]) => ALL_MUTATIONS.includes(name))),
    effort: { surveys: [6, 24], glance: PROBES_PER_COUNT * count, mutations, maxRounds: 14 },
    ask: (questions) => asker.answers(questions, verdictIn),
    onRound: () => {},
  });
  return proposalsFrom(knowledges);
}
