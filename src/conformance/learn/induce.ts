/** Finds few and simple rules that refuse the refused probes and none of the accepted ones. */
import { type Hypothesis, meets, type Test } from "./hypothesis.js";
import type { Explanation, Guard, Table } from "./table.js";

export interface Rule extends Hypothesis {
  guard: Guard;
  /** The refused probes that no other rule explains, by position in the table. */
  witnesses: number[];
}

const UNGUARDED: Guard = { tests: [], cost: 0 };
const MAX_FIRST_GUARDS = 6;

/** Pairs of guards are too many to try all: only the `earlier` ones are, and those that a puzzle meets. */
export function induce(table: Table, earlier: Guard[], puzzles: Float32Array[]): Rule[] {
  const singles = table.guards();
  const pairs = [...earlier.filter(({ tests }) => tests.length > 1), ...guardPairs(singles, puzzles)];
  const candidates = [UNGUARDED, ...singles, ...pairs].flatMap((guard) => table.explanations(guard));
  const cover = new Cover(table.refused.length);
  cover.fill(candidates);
  cover.prune();
  cover.simplify(candidates);
  cover.prune();
  return [...cover.chosen].map((each) => {
    const { explained: _, ...hypothesis } = each;
    return { ...hypothesis, witnesses: cover.witnessesOf(each) };
  });
}

function guardPairs(guards: Guard[], puzzles: Float32Array[]): Guard[] {
  const pairs = new Map<string, Guard>();
  for (const puzzle of puzzles) {
    const met = guards.filter(({ tests }) => meets(tests, puzzle));
    const firsts = met.filter(({ tests }) => tests[0]?.form === "oneOf").slice(0, MAX_FIRST_GUARDS);
    for (const first of firsts) {
      for (const second of met.slice(met.indexOf(first) + 1)) {
        const tests: Test[] = [...first.tests, ...second.tests];
        if (tests[0]?.feature !== tests[1]?.feature)
          pairs.set(JSON.stringify(tests), { tests, cost: first.cost + second.cost + 0.5 });
      }
    }
  }
  return [...pairs.values()];
}

/** A weighted set cover of the refused probes. */
class Cover {
  readonly chosen = new Set<Explanation>();
  /** For each refused probe, how many of the chosen explain it. */
  private readonly counts: Uint16Array;

  constructor(refusals: number) {
    this.counts = new Uint16Array(refusals);
  }

  witnessesOf({ explained }: Explanation): number[] {
    return explained.filter((row) => this.counts[row] === 1);
  }

  /** Greedily, by new refusals for the cost. A gain only falls, so most need not be worked out again. */
  fill(candidates: Explanation[]): void {
    const open = candidates.map((candidate) => ({ candidate, gain: candidate.explained.length / candidate.cost }));
    for (;;) {
      let best: (typeof open)[number] | undefined;
      for (const each of open) {
        if (each.gain <= (best?.gain ?? 0)) continue;
        let fresh = 0;
        for (const row of each.candidate.explained) if (this.counts[row] === 0) fresh++;
        each.gain = fresh / each.candidate.cost;
        if (each.gain > (best?.gain ?? 0)) best = each;
      }
      if (!best) return;
      this.add(best.candidate);
    }
  }

  /** Drops what the others make needless, the costliest first. */
  prune(): void {
    for (const each of [...this.chosen].sort((a, b) => b.cost - a.cost))
      if (this.witnessesOf(each).length === 0) this.remove(each);
  }

  /** Puts the cheapest candidate that would do in the place of each. */
  simplify(candidates: Explanation[]): void {
    const byCost = candidates.toSorted((a, b) => a.cost - b.cost);
    for (const each of [...this.chosen].sort((a, b) => b.cost - a.cost)) {
      const needed = this.witnessesOf(each);
      const suffices = ({ explained }: Explanation): boolean =>
        explained.length >= needed.length && needed.every((row) => explained.includes(row));
      const cheapest = byCost.find(suffices) as Explanation;
      if (needed.length === 0 || cheapest.cost >= each.cost) continue;
      this.remove(each);
      this.add(cheapest);
    }
  }

  private add(explanation: Explanation): void {
    this.chosen.add(explanation);
    for (const row of explanation.explained) (this.counts[row] as number)++;
  }

  private remove(explanation: Explanation): void {
    this.chosen.delete(explanation);
    for (const row of explanation.explained) (this.counts[row] as number)--;
  }
}
