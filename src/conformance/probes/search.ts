/** Climbs from known probes to one that meets a goal. */
import { fullOpName, matchesOp } from "../../model/op-pattern.js";
import type { Subject } from "../subject.js";
import { oneOf, type Random } from "./draw.js";
import { type Goal, shortfall, type Trial, trialOf } from "./goals.js";
import { express, mutated, type Palette, type ProbeSpec, type Specimen } from "./spec.js";

export type Candidate = Specimen & Trial;

export function candidateOf(subject: Subject, spec: ProbeSpec): Candidate | undefined {
  const specimen = express(spec);
  return specimen && { ...specimen, ...trialOf(subject, specimen.graph) };
}

export function scoreOf(subject: Subject, goal: Goal, candidate: Candidate): number {
  const index = candidate.graph.subgraphs[0]?.nodes.findLastIndex((node) =>
    matchesOp(candidate.spec.op, fullOpName(node)),
  );
  return shortfall(subject, goal, candidate, index ?? 0);
}

/** How many of the pool compete to be the start of a climb. Fewer than all, so that climbs differ. */
const CONTENDERS = 12;

export function climb(
  subject: Subject,
  goal: Goal,
  pool: Candidate[],
  steps: number,
  random: Random,
  palette: Palette,
): Candidate | undefined {
  let best: Candidate | undefined;
  let lowest = Number.POSITIVE_INFINITY;
  const consider = (candidate: Candidate | undefined): number => {
    const score = candidate ? scoreOf(subject, goal, candidate) : Number.NaN;
    const change = score - lowest;
    // Equal scores are taken, since most changes leave the score where it is and some must add up.
    if (score <= lowest) [best, lowest] = [candidate, score];
    return Math.abs(change);
  };
  for (let i = 0; i < CONTENDERS && lowest > 0; i++) consider(oneOf(random, pool));
  const start = best;
  const telling = new Set<string>();
  for (let i = 0; i < steps && lowest > 0 && best; i++) {
    const { choices } = best;
    const spec = mutated(best, random, palette, telling);
    const change = consider(candidateOf(subject, spec));
    // A small change is a step along the slope of a comparison, so the choice that made it is worth varying again.
    if (change > 0 && change < 0.25)
      for (const { key, value } of choices) if (spec.given?.get(key) !== value) telling.add(key);
  }
  if (lowest > 0 || !best || !start) return undefined;

  // Undoing the changes that were not needed makes the probe smaller, and likelier to be valid.
  const undo = (change: (spec: ProbeSpec) => Partial<ProbeSpec>): void => {
    const { spec } = best as Candidate;
    consider(candidateOf(subject, { ...spec, ...change(spec) }));
  };
  for (const mutation of best.spec.mutations)
    undo(({ mutations }) => ({ mutations: mutations.filter((each) => each !== mutation) }));
  for (const { key, value } of start.choices) {
    if ((best.spec.given?.get(key) ?? value) !== value)
      undo(({ given }) => ({ given: new Map(given).set(key, value) }));
  }
  return best;
}
