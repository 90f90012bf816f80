/** Decides, round by round, what to ask the oracle about one op. */
import { oneOf, seeded, times } from "../probes/draw.js";
import type { Specimen } from "../probes/spec.js";
import { probesAtEdge } from "./edges.js";
import { shrink, shrunkProbes, smallestOf } from "./examples.js";
import { probedNode } from "./features/reader.js";
import { keyOf, outlineOf } from "./hypothesis.js";
import { isTrusted, Knowledge, type LearnedRule } from "./knowledge.js";
import { Novelty } from "./novelty.js";
import type { Sample, Sampler } from "./sampler.js";
import { aligned, enlarged, neighbours, stretched, wander } from "./variations.js";

export interface Effort {
  /** The probes of each round that looks for a first accepted one. */
  surveys: number[];
  /** If set, an op on which this many varied probes bring no surprise is left at that. */
  glance?: number;
  mutations: string[];
  maxRounds: number;
}

/** A study ends after this many rounds that change nothing. */
const QUIET_ROUNDS = 4;
const MAX_SWEEPS = 5;
const MAX_HANGS = 6;
const WALKS = 80;
const STRETCHES = [8, 32, 256, 4096, 65536];
/** Of the probes that a round's walks make, the oracle sees those that promise most. */
const ASKED = { expectedToPass: 110, perTrustedRule: 6, perNewRule: 14, perInheritedRule: 2, perLeftover: 12 };
const GROWTHS = { starts: 3, steps: 10 };

export class Study {
  readonly knowledge: Knowledge;
  private round = 0;
  private quiet = 0;
  private surveyed = 0;
  private novelty?: Novelty;
  /** The types, of inputs together, whose probes have been varied in every way. */
  private readonly swept = new Set<string>();
  private readonly shrunk = new Set<string>();

  constructor(
    readonly sampler: Sampler,
    private readonly effort: Effort,
  ) {
    this.knowledge = new Knowledge(sampler);
  }

  get done(): boolean {
    const { accepted, hung, rules, leftovers, contradicted } = this.knowledge;
    const { surveys, glance, maxRounds } = this.effort;
    if (hung.length >= MAX_HANGS || this.round >= maxRounds) return true;
    if (accepted.length === 0) return this.surveyed >= surveys.length;
    const surprised = rules.length + leftovers.length + contradicted.size > 0;
    return glance !== undefined && !surprised ? this.round > 0 : this.quiet >= QUIET_ROUNDS;
  }

  /** `types` are those that the backend has taken for any op, and so the likeliest for this one. */
  propose(types: ReadonlySet<string>): Specimen[] {
    const { knowledge, effort } = this;
    const probes = knowledge.accepted.length === 0 ? this.survey(types) : this.inquire(effort.glance);
    return probes.filter((specimen) => !knowledge.isAvoided(specimen));
  }

  learnFrom(samples: Sample[]): void {
    const { knowledge } = this;
    const contradicted = knowledge.contradicted.size;
    for (const sample of samples) knowledge.add(sample);
    const changed = knowledge.update() || knowledge.contradicted.size > contradicted;
    this.quiet = changed || this.round === 0 || this.unswept() ? Math.min(this.quiet, changed ? 0 : 1) : this.quiet + 1;
  }

  typesOf({ graph }: Specimen): string[] {
    const { node, tensors } = probedNode(graph, this.sampler.op);
    return [...node.inputs.slice(0, 2), ...node.outputs.slice(0, 1)].flatMap((index) => tensors[index]?.type ?? []);
  }

  private survey(types: ReadonlySet<string>): Specimen[] {
    const count = this.effort.surveys[this.surveyed++] ?? 0;
    const isLikely = (specimen: Specimen): boolean => this.typesOf(specimen).every((type) => types.has(type));
    const made = times(this.surveyed > 1 ? 3 * count : count, () => this.fresh() ?? []).flat();
    const likely = new Set(made.filter(isLikely).slice(0, 0.8 * count));
    return [...likely, ...made.filter((specimen) => !likely.has(specimen))].slice(0, count);
  }

  private fresh(): Specimen | undefined {
    const { sampler } = this;
    const specimen = sampler.fresh();
    return (specimen && sampler.random() < 0.5 && sampler.make(aligned(specimen, sampler.random))) || specimen;
  }

  private inquire(glance: number | undefined): Specimen[] {
    const { knowledge } = this;
    if (this.round++ === 0 && glance !== undefined) {
      const sweeps = times(2, () => this.sweep());
      return [...sweeps.flatMap(({ far }) => far), ...this.shuffled(sweeps.flatMap(({ near }) => near))].slice(
        0,
        glance,
      );
    }
    const { far, near } = this.sweep();
    return [
      ...far,
      ...near,
      ...knowledge.rules.flatMap((rule) => probesAtEdge(knowledge, rule)),
      ...this.mostTelling(this.wandering()),
      ...times(GROWTHS.starts, () => this.grown()),
      ...this.aroundLeftovers(),
      // They come last, so that the oracle confirms the examples of rules that have stopped changing.
      ...(this.quiet > 0 || this.round >= this.effort.maxRounds ? this.smallest() : []),
    ];
  }

  /** An accepted probe whose types have not had their sweep. Recipes draw the common types first. */
  private unswept(): Specimen | undefined {
    if (this.swept.size >= MAX_SWEEPS) return undefined;
    const plain = this.knowledge.accepted.filter(({ spec }) => spec.mutations.length === 0).slice(0, 80);
    const specimens = plain.map((sample) => this.sampler.specimenOf(sample));
    return specimens.find((specimen) => !this.swept.has(`${this.typesOf(specimen)}`));
  }

  /** Changes each thing about one accepted probe in turn, whether or not a rule mentions it. */
  private sweep(): { far: Specimen[]; near: Specimen[] } {
    const { sampler, knowledge } = this;
    const base = this.unswept();
    if (!base) return { far: [], near: [] };
    this.swept.add(`${this.typesOf(base)}`);
    const far = stretched(base).flatMap((specs) => {
      const fitting = specs.findIndex((spec) => sampler.make(spec));
      return [specs[fitting], specs.at(-1)].flatMap((spec) => sampler.make(spec) ?? []);
    });
    const near = neighbours(base, sampler.random, this.effort.mutations).flatMap((spec) => sampler.make(spec) ?? []);
    return { far, near: near.filter((specimen) => knowledge.reasonsAgainst(specimen).length <= 1) };
  }

  /** Random steps from accepted probes and from each rule's witnesses, and new probes. */
  private wandering(): Specimen[] {
    const { sampler, effort } = this;
    const { accepted, rules } = this.knowledge;
    const { random } = sampler;
    const doubtful = rules.filter((rule) => !isTrusted(rule));
    const start = (): Sample => {
      if (rules.length === 0 || random() < 0.5) return oneOf(random, random() < 0.5 ? accepted.slice(-150) : accepted);
      return oneOf(random, oneOf(random, doubtful.length > 0 && random() < 0.6 ? doubtful : rules).witnesses);
    };
    return times(WALKS, () => {
      const base = sampler.specimenOf(start());
      const steps = times(3, () => sampler.make(wander(base, random, effort.mutations)));
      const stretches = [base, ...steps].map((each) => each && sampler.make(enlarged(each, random, STRETCHES)));
      return [this.fresh(), ...steps, ...stretches];
    })
      .flat()
      .filter((specimen) => specimen !== undefined);
  }

  /** A probe that two rules refuse tells nothing of either. One that a single rule refuses puts that rule to the test. */
  private mostTelling(specimens: Specimen[]): Specimen[] {
    const { knowledge, sampler } = this;
    this.novelty ??= new Novelty(sampler.reader.features);
    const groups = new Map<LearnedRule | string | undefined, Specimen[]>();
    for (const specimen of specimens) {
      const [reason, ...others] = knowledge.reasonsAgainst(specimen);
      if (others.length === 0 && !groups.get(reason)?.push(specimen)) groups.set(reason, [specimen]);
    }
    const { novelty } = this;
    return [...groups].flatMap(([reason, group]) => {
      const name = typeof reason === "object" ? outlineOf(reason) : reason;
      const topic = name === undefined ? 0 : Math.ceil(seeded(name)() * 2 ** 30);
      return novelty.pick(group, quotaFor(reason), topic, (specimen) => sampler.valuesOf(specimen));
    });
  }

  /** As large in several ways at once as the rules allow, for limits on a product of sizes. */
  private grown(): Specimen {
    const { sampler, knowledge } = this;
    let specimen = sampler.specimenOf(oneOf(sampler.random, knowledge.accepted));
    for (let step = 0; step < GROWTHS.steps; step++) {
      const larger = sampler.make(enlarged(specimen, sampler.random));
      if (larger && knowledge.reasonsAgainst(larger).length === 0) specimen = larger;
    }
    return specimen;
  }

  private aroundLeftovers(): Specimen[] {
    const { sampler, knowledge, effort } = this;
    return knowledge.leftovers.slice(-3).flatMap((sample) => {
      const base = sampler.specimenOf(sample);
      const steps = times(ASKED.perLeftover, () => wander(base, sampler.random, effort.mutations));
      const smaller = shrink(sampler, base, () => sampler.random() < 0.5);
      return [smaller, ...steps.flatMap((spec) => sampler.make(spec) ?? [])];
    });
  }

  private smallest(): Specimen[] {
    const { knowledge, sampler, shrunk } = this;
    const isNew = (key: string): boolean => shrunk.size < shrunk.add(key).size;
    const disproofs = [...knowledge.contradicted].flatMap(([name, samples]) => {
      const start = isNew(name) && smallestOf(sampler, samples);
      const keeps = (specimen: Specimen): boolean =>
        sampler.priorOf(specimen.graph).broken.includes(name) && knowledge.reasonsAgainst(specimen).length === 0;
      return start ? shrink(sampler, start, keeps) : [];
    });
    return [
      ...knowledge.rules.flatMap((rule) => (isNew(keyOf(rule)) ? shrunkProbes(knowledge, rule) : [])),
      ...disproofs,
    ];
  }

  private shuffled<T>(items: T[]): T[] {
    const places = items.map((item) => ({ item, place: this.sampler.random() }));
    return places.sort((a, b) => a.place - b.place).map(({ item }) => item);
  }
}

function quotaFor(reason: LearnedRule | string | undefined): number {
  if (reason === undefined) return ASKED.expectedToPass;
  if (typeof reason === "string") return ASKED.perInheritedRule;
  // A rule that lists types refuses many different things, each of which may be wrong.
  return isTrusted(reason) && reason.check.feature > 0 ? ASKED.perTrustedRule : ASKED.perNewRule;
}
