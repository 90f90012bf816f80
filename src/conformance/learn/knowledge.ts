/** What the answers so far say of one op. */
import type { Specimen } from "../probes/spec.js";
import { keyOf, meets, negation, outlineOf, refuses, type Test } from "./hypothesis.js";
import { induce, type Rule } from "./induce.js";
import { regionsOf } from "./regions.js";
import type { Sample, Sampler } from "./sampler.js";
import { Table } from "./table.js";

export interface LearnedRule extends Omit<Rule, "witnesses"> {
  /** The refused probes that only this rule explains. */
  witnesses: Sample[];
  /** The rounds of probes that it has outlived, though its bound may have moved. */
  age: number;
}

/** Nodes that meet all the tests are `unknown`. */
export interface Region {
  tests: Test[];
  samples: Sample[];
}

const TRUSTED = { age: 2, witnesses: 4 };
/** Rules with two guards are tried only once the simpler ones have had this many rounds. */
const SIMPLE_ROUNDS = 5;
const MAX_PUZZLES = 2;
/** A region is erratic if it has this many unexplained refusals for each accepted probe. */
const ERRATIC_SHARE = 0.25;

export const isTrusted = ({ age, witnesses }: LearnedRule): boolean =>
  age >= TRUSTED.age && witnesses.length >= TRUSTED.witnesses;

export class Knowledge {
  readonly accepted: Sample[] = [];
  readonly refused: Sample[] = [];
  readonly hung: Sample[] = [];
  /** The inherited rules that refuse something which the backend accepts, each with those probes. */
  readonly contradicted = new Map<string, Sample[]>();
  rules: LearnedRule[] = [];
  /** Refusals that no rule explains. */
  leftovers: Sample[] = [];
  /** Where the oracle hangs. No more probes are made there. */
  avoided: Region[] = [];
  private inductions = 0;

  constructor(readonly sampler: Sampler) {}

  add(sample: Sample): void {
    this[sample.answer].push(sample);
    if (sample.answer !== "accepted") return;
    for (const name of sample.prior.broken)
      if (!this.contradicted.get(name)?.push(sample)) this.contradicted.set(name, [sample]);
  }

  /** Learns the rules anew. Tells whether they have changed. */
  update(): boolean {
    const { sampler, rules: earlier } = this;
    if (this.hung.length > 0) this.avoided = this.regionsAround(this.hung, [...this.accepted, ...this.refused]);
    const open = this.refused.filter(({ prior }) => !prior.excused && this.standing(prior.broken).length === 0);
    if (open.length === 0 || this.accepted.length === 0) return false;
    const doubtful = [...this.leftovers, ...earlier.flatMap(({ age, witnesses }) => (age === 0 ? witnesses : []))];
    const puzzles = this.inductions++ < SIMPLE_ROUNDS ? [] : doubtful.slice(-MAX_PUZZLES);
    const ages = new Map(earlier.map((rule) => [outlineOf(rule), rule.age + 1]));
    const guards = earlier.map(({ guard }) => guard);
    const valuesOfPuzzles = puzzles.map((sample) => sampler.valuesOf(sample));
    this.rules = induce(this.tableOf(this.accepted, open), guards, valuesOfPuzzles).map((rule) => ({
      ...rule,
      witnesses: rule.witnesses.map((row) => open[row] as Sample),
      age: ages.get(outlineOf(rule)) ?? 0,
    }));
    const before = this.leftovers.length;
    this.leftovers = open.filter((sample) => !this.rules.some((rule) => refuses(rule, sampler.valuesOf(sample))));
    const spelled = (rules: LearnedRule[]): string => rules.map(keyOf).sort().join();
    return spelled(earlier) !== spelled(this.rules) || this.leftovers.length > before;
  }

  /** The learned rules and the names of the inherited ones that refuse a probe. */
  reasonsAgainst(specimen: Specimen): (LearnedRule | string)[] {
    const { sampler } = this;
    const inherited = this.standing(sampler.priorOf(specimen.graph).broken);
    return [...inherited, ...this.rules.filter((rule) => refuses(rule, sampler.valuesOf(specimen)))];
  }

  isAvoided(specimen: Specimen): boolean {
    return this.avoided.some(({ tests }) => meets(tests, this.sampler.valuesOf(specimen)));
  }

  /** The rules that have stood their tests, and the regions that hold the refusals and hangs which those leave. */
  conclude(): { rules: LearnedRule[]; regions: Region[] } {
    const rules = this.rules.filter(isTrusted);
    const isOpen = (sample: Sample): boolean => !rules.some((rule) => refuses(rule, this.sampler.valuesOf(sample)));
    const doubtful = this.refused.filter(({ prior }) => !prior.excused && this.standing(prior.broken).length === 0);
    const unexplained = [...(this.accepted.length > 0 ? doubtful : []), ...this.hung].filter(isOpen);
    const coarse = this.regionsAround(unexplained, this.accepted);
    const isFenced = (sample: Sample): boolean => this.isIn(coarse, sample);
    // Where the answers are erratic, a rule that only such probes bear out is chance.
    if (unexplained.length >= ERRATIC_SHARE * this.accepted.filter(isFenced).length)
      return { rules: rules.filter(({ witnesses }) => !witnesses.every(isFenced)), regions: coarse };
    // Those regions would hide much that runs. A rule with little evidence marks a narrower one.
    const narrow = this.rules.flatMap((rule): Region[] => {
      const opposite = isTrusted(rule) ? undefined : negation(rule.check, this.sampler.reader.features);
      if (!opposite) return [];
      const tests = [...rule.guards, opposite];
      const samples = unexplained.filter((sample) => meets(tests, this.sampler.valuesOf(sample)));
      return samples.length > 0 ? [{ tests, samples }] : [];
    });
    const rest = unexplained.filter((sample) => !this.isIn(narrow, sample));
    return { rules, regions: [...narrow, ...this.regionsAround(rest, this.accepted)] };
  }

  /** Those of these inherited rules that nothing has contradicted. */
  standing(names: string[]): string[] {
    return names.filter((name) => !this.contradicted.has(name));
  }

  private isIn(regions: Region[], sample: Sample): boolean {
    return regions.some(({ tests }) => meets(tests, this.sampler.valuesOf(sample)));
  }

  private regionsAround(inside: Sample[], outside: Sample[]): Region[] {
    if (inside.length === 0) return [];
    return regionsOf(this.tableOf(outside, inside)).map((tests) => ({
      tests,
      samples: inside.filter((sample) => meets(tests, this.sampler.valuesOf(sample))),
    }));
  }

  private tableOf(accepted: Sample[], refused: Sample[]): Table {
    const rows = (samples: Sample[]): Float32Array[] => samples.map((sample) => this.sampler.valuesOf(sample));
    return new Table(this.sampler.reader.features, rows(accepted), rows(refused));
  }
}
