/** Makes the probes for a pack: random ones for every op, small graphs, and one for each goal that those miss. */

import { createHash } from "node:crypto";
import { setImmediate as breathe } from "node:timers/promises";
import { fullOpName, isCompositeOp, isCustomOp, opName, sampleOp } from "../../model/op-pattern.js";
import { writeModel } from "../../model/tflite/write.js";
import type { Subject } from "../subject.js";
import { oneOf, seeded, times } from "./draw.js";
import type { Goal } from "./goals.js";
import { hintsOf, SMALL } from "./hints.js";
import type { Recipe } from "./operands.js";
import { network } from "./recipes/network.js";
import { opaque } from "./recipes/structures.js";
import { type Candidate, candidateOf, climb, scoreOf } from "./search.js";
import { freshSpec, type ProbeSpec, RECIPES, recipeFrom } from "./spec.js";

/** The name under which graphs of several nodes go where an op's name would. */
export const GRAPHS = "GRAPH";

export interface Probe {
  /** A relative path. */
  name: string;
  bytes: Uint8Array;
  /** Of a generated one. */
  spec?: ProbeSpec;
}

export type ProgressListener = (unit: string, done: number, total: number) => void;

export interface ProbeOptions {
  seed: number;
  /** Random probes for each op that the pack takes. */
  count: number;
  wanted(op: string): boolean;
  /** Says which models are valid. Without it, probes keep to what converters write. */
  screen?: (probes: Probe[]) => Promise<boolean[]>;
  progress: ProgressListener;
}

export interface Probes {
  probes: Probe[];
  discarded: number;
  /** The keys of the goals for which some model was found, valid or not. */
  reached: Set<string>;
}

const OMITTED_OP_PROBES = 3;
const GRAPHS_PER_COUNT = 10;
/** Each round tries harder at the goals that are left. The last also starts from the pack's examples. */
const ROUNDS = [
  { climbs: 3, steps: 50, finds: 2 },
  { climbs: 5, steps: 100, finds: 4 },
  { climbs: 8, steps: 150, finds: 8 },
];

/** Most models one type off a row are invalid, so that side is not worth a long search. */
const EFFORT: Record<Goal["side"], number> = { fails: 1, passes: 0.5, row: 0.5, beside: 0.3, edge: 0.3 };

function toProbe({ spec, graph }: Pick<Candidate, "spec" | "graph">): Probe {
  const bytes = writeModel(graph);
  const digest = createHash("sha256").update(bytes).digest("hex").slice(0, 10);
  return { name: `${spec.op.replace(/\W/g, "_").slice(0, 100)}/${digest}.tflite`, bytes, spec };
}

export async function makeProbes(subject: Subject, goals: Map<string, Goal[]>, options: ProbeOptions): Promise<Probes> {
  const maker = new Maker(subject, goals, options);
  await maker.addRandom();
  for (const round of ROUNDS) await maker.addAimed(round);
  const probes = new Map(maker.kept.map(toProbe).map((probe) => [probe.name, probe]));
  return {
    probes: [...probes.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    discarded: maker.discarded,
    reached: maker.reached,
  };
}

class Maker {
  readonly kept: Candidate[] = [];
  readonly reached = new Set<string>();
  discarded = 0;
  private readonly met = new Set<string>();
  /** The valid candidates of each op of the pack, from which climbs start. */
  private readonly pools = new Map<string, Candidate[]>();

  constructor(
    private readonly subject: Subject,
    private readonly goals: Map<string, Goal[]>,
    private readonly options: ProbeOptions,
  ) {}

  async addRandom(): Promise<void> {
    const { seed, count, wanted, screen, progress } = this.options;
    const ops = [...new Set([...RECIPES.keys(), ...this.goals.keys(), GRAPHS])].filter(wanted);
    const groups = ops.map((op, index) => {
      progress("ops probed at random", index, ops.length);
      const taken = this.subject.backend.plan(op).granted;
      const quota = op === GRAPHS ? count * GRAPHS_PER_COUNT : taken ? count : Math.min(count, OMITTED_OP_PROBES);
      const [random, sources] = [seeded(seed, op), this.sourcesOf(op)];
      // In a graph, a risky mutation would spoil the neighbours of its node too.
      const risky = Boolean(screen) && op !== GRAPHS;
      const fresh = (): ProbeSpec =>
        freshSpec(...oneOf(random, sources), random, { hints: SMALL, risky, untidy: true });
      // The spare ones replace those that are discarded, and give the search places to start.
      const drawn = sources.length === 0 ? [] : times(taken ? 2 * quota + 16 : 2 * quota, fresh);
      return { op, quota, made: drawn.flatMap((spec) => candidateOf(this.subject, spec) ?? []) };
    });
    const valid = await this.valid(groups.flatMap(({ made }) => made));
    for (const { op, quota, made } of groups) {
      const pool = made.filter((candidate) => valid.has(candidate));
      this.pools.set(op, pool.length > 0 ? pool : made);
      for (const candidate of pool.slice(0, quota)) this.keep(op, candidate);
    }
  }

  async addAimed(round: (typeof ROUNDS)[number]): Promise<void> {
    const { seed, screen, progress } = this.options;
    const open = new Map<string, [op: string, goal: Goal][]>();
    for (const [op, goals] of this.goals) {
      if (!this.pools.get(op)?.length) continue;
      for (const goal of goals)
        if (!this.met.has(goal.key)) open.set(goal.key, [...(open.get(goal.key) ?? []), [op, goal]]);
    }
    const found: [op: string, key: string, candidate: Candidate][] = [];
    for (const [index, [key, variants]] of [...open].entries()) {
      progress(`checks aimed at, round ${ROUNDS.indexOf(round) + 1}`, index, open.size);
      // Lets Ctrl-C through.
      await breathe();
      const random = seeded(seed, key, round.steps);
      const enough = found.length + (screen ? round.finds : 1);
      // An example that meets the goal as it stands must not be left to chance.
      for (const [op, goal] of round === ROUNDS.at(-1) ? variants : []) {
        const example = this.exampleCandidates(op).find((each) => scoreOf(this.subject, goal, each) === 0);
        if (example) found.push([op, key, example]);
      }
      // A shared rule may fail alone on few of its ops.
      const climbs = Math.ceil(round.climbs * Math.min(variants.length, 3) * EFFORT[variants[0]?.[1].side ?? "fails"]);
      for (let attempt = 0; attempt < climbs && found.length < enough; attempt++) {
        const [op, goal] = oneOf(random, variants);
        const palette = { hints: hintsOf(this.subject, goal.rule), risky: Boolean(screen), untidy: true };
        const examples = round === ROUNDS.at(-1) && attempt % 2 === 0 ? this.exampleCandidates(op) : [];
        const pool = examples.length > 0 ? examples : (this.pools.get(op) ?? []);
        const candidate = climb(this.subject, goal, pool, round.steps, random, palette);
        if (candidate) found.push([op, key, candidate]);
      }
    }
    const valid = await this.valid(found.map(([, , candidate]) => candidate));
    for (const [op, key, candidate] of found) {
      this.reached.add(key);
      if (!valid.has(candidate)) continue;
      this.pools.get(op)?.push(candidate);
      if (!this.met.has(key)) this.keep(op, candidate);
    }
  }

  private keep(op: string, candidate: Candidate): void {
    this.kept.push(candidate);
    for (const goal of this.goals.get(op) ?? []) {
      if (!this.met.has(goal.key) && scoreOf(this.subject, goal, candidate) === 0) this.met.add(goal.key);
    }
  }

  /** The reference judges operands: it sees each op at its usual version, and cannot speak of custom ops. */
  private async valid(candidates: Candidate[]): Promise<Set<Candidate>> {
    const judged = candidates.filter(({ spec }) => !isCustomOp(spec.op));
    const probes = judged.map(({ spec, graph, usual }) => toProbe({ spec, graph: usual ?? graph }));
    const verdicts = probes.length > 0 ? await this.options.screen?.(probes) : undefined;
    const rejected = new Set(judged.filter((_, index) => verdicts?.[index] === false));
    this.discarded += rejected.size;
    return new Set(candidates.filter((candidate) => !rejected.has(candidate)));
  }

  private sourcesOf(op: string): [op: string, recipe: Recipe][] {
    const recipe = op === GRAPHS ? network : RECIPES.get(op);
    if (recipe) return [[op, recipe]];
    const examples = this.examplesOf(op);
    return examples.length > 0 || !isCustomOp(op) ? examples : [[sampleOp(op, "Probe"), opaque]];
  }

  private examplesOf(op: string): [op: string, recipe: Recipe][] {
    return (this.subject.pack.ops.get(op)?.examples ?? []).flatMap(({ graph }) =>
      (graph.subgraphs[0]?.nodes ?? []).map((node): [string, Recipe] => [
        isCompositeOp(op) ? fullOpName(node) : opName(node),
        recipeFrom(graph),
      ]),
    );
  }

  private exampleCandidates(key: string): Candidate[] {
    return this.examplesOf(key).flatMap(
      ([op, recipe]) => candidateOf(this.subject, { op, recipe, seed: 0, mutations: [] }) ?? [],
    );
  }
}
