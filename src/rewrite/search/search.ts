/** Chooses the rewrites that make a draft better on its targets, and no others. */
import type { Backend } from "../../engine/backend.js";
import { checkGraph } from "../../engine/check.js";
import type { Tensor } from "../../model/graph.js";
import { type Draft, numbered, originOf } from "../draft.js";
import type { Library } from "../library.js";
import { propose, sitesOf } from "../rewrite.js";
import { type Cost, costsOf, countWorse, isGain, isHarmful } from "./cost.js";
import { Legalizer } from "./legalize.js";
import { type Choice, extended, keeping, type Outcome, type Plan, type Round, rewritesOf, unchanged } from "./plan.js";

/** A cure may make a neighbour curable, or put it in trouble, so there are several rounds. */
const MOST_ROUNDS = 32;
const MOST_PASSES = 4;

export class Search {
  private readonly legalizer: Legalizer;

  /** The backends are `brief`. */
  constructor(
    private readonly backends: [Backend, ...Backend[]],
    private readonly library: Library,
  ) {
    this.legalizer = new Legalizer(backends, library.ofNodes);
  }

  costs(draft: Draft): Cost[] {
    return costsOf(draft, this.backends);
  }

  apply(from: Outcome, steps: Plan): Outcome {
    return extended(from, steps, this.backends[0].prepare);
  }

  /** Goes on until nothing helps, so that a search that starts from the result changes nothing. */
  improve(from: Outcome): Outcome {
    let best = from;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const start = unchanged(best.draft);
      const gain = this.pruned(start, this.proposal(start));
      if (!gain) break;
      best = { draft: gain.draft, plan: [...best.plan, ...gain.plan], choices: [...best.choices, ...gain.choices] };
    }
    return best;
  }

  /** Every cure that the engine accepts where it is made, whether or not the placement gains by it. */
  proposal(start: Outcome): Outcome {
    let outcome = this.unblocked(start);
    const tried = new Set<string>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { draft } = outcome;
      const producers = new Map(
        draft.bodies.flatMap(({ operations }) =>
          operations.flatMap(({ id, outputs }) => outputs.map((output) => [output, id] as const)),
        ),
      );
      const cures = this.legalizer.round(draft, ({ operation, rules }) => {
        const state = [
          operation.id,
          ...rules,
          ...operation.inputs.map((input) => input && producers.get(input)),
        ].join();
        return !tried.has(state) && tried.add(state).size > 0;
      });
      if (cures.size === 0) break;
      outcome = this.apply(outcome, [this.spread(draft, cures)]);
    }
    return outcome;
  }

  /** Without this, a chain of constants would take a round for each link. */
  private spread(draft: Draft, cures: Round): Round {
    if (![...cures.values()].some(({ spreadsTo }) => spreadsTo)) return cures;
    const [round, reached] = [new Map(cures), new Set<Tensor | undefined>()];
    const spreading = this.library.ofNodes.filter(({ spreadsTo }) => spreadsTo);
    for (const [id, site] of sitesOf(draft, this.backends[0].prepare)) {
      const { inputs, outputs } = site.operation;
      const isReached = inputs.some((input) => reached.has(input));
      const rewrite = isReached && spreading.find((each) => each.spreadsTo?.(site) && propose(each, site));
      if (rewrite) round.set(id, rewrite);
      if (round.get(id)?.spreadsTo) for (const output of outputs) reached.add(output);
    }
    return round;
  }

  /** Whether the engine accepts some cure of this operation. */
  cures(draft: Draft, id: string): boolean {
    return this.legalizer.round(draft, ({ operation }) => operation.id === id).size > 0;
  }

  /** Whether a change to the file as a whole satisfies a rule about the whole model. */
  liftsBlocker(draft: Draft): boolean {
    return this.library.ofFile.some((rewrite) => this.countBlockers(rewrite.apply(draft)) < this.countBlockers(draft));
  }

  /** A rule about a whole model names no node to start from, so each rewrite is tried on all nodes at once. */
  private unblocked(start: Outcome): Outcome {
    let [best, blockers] = [start, this.countBlockers(start.draft)];
    let sites = blockers > 0 ? [...sitesOf(best.draft, this.backends[0].prepare)] : [];
    for (const rewrite of [...this.library.ofFile, ...this.library.ofNodes]) {
      if (blockers === 0) break;
      const step =
        "apply" in rewrite
          ? rewrite
          : new Map(sites.filter(([, site]) => propose(rewrite, site)).map(([id]) => [id, rewrite]));
      const trial = this.apply(best, [step]);
      const left = trial.draft === best.draft ? blockers : this.countBlockers(trial.draft);
      if (left >= blockers) continue;
      [best, blockers, sites] = [trial, left, [...sitesOf(trial.draft, this.backends[0].prepare)]];
    }
    return best;
  }

  private countBlockers(draft: Draft): number {
    const results = this.backends.map((backend) => checkGraph(backend, numbered(draft).graph, ""));
    return results.flatMap(({ violations, hazards }) => [...violations, ...hazards.filter(isHarmful)]).length;
  }

  /** The proposal without the choices that gain nothing, or `undefined` if what is left is no gain. */
  private pruned(start: Outcome, proposal: Outcome): Outcome | undefined {
    if (proposal.choices.length === 0) return undefined;
    const before = this.costs(start.draft);
    let [best, costs] = [proposal, this.costs(proposal.draft)];
    const tryWithout = (isDropped: (choice: Choice) => boolean): void => {
      if (!best.choices.some(isDropped)) return;
      const smaller = this.apply(
        start,
        keeping(best.plan, (choice) => !isDropped(choice)),
      );
      const its = this.costs(smaller.draft);
      if (countWorse(its, costs) === 0 || countWorse(its, before) < countWorse(costs, before))
        [best, costs] = [smaller, its];
    };
    const uncured = new Set([...this.legalizer.troublesOf(proposal.draft).keys()].map(originOf));
    tryWithout(({ at }) => at !== undefined && uncured.has(originOf(at)));
    for (const rewrite of rewritesOf(best).reverse()) tryWithout((choice) => choice.rewrite === rewrite);
    return isGain(costs, before) ? best : undefined;
  }
}
