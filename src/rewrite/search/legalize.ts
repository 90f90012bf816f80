/**
 * Finds for each operation that is refused or at risk the rewrites that cure it, and those for what they emit. All
 * operations try their next candidate together, so that one pass of the engine judges them all.
 */
import type { Backend } from "../../engine/backend.js";
import { factsOf } from "../../engine/check.js";
import { evaluate } from "../../engine/evaluate.js";
import { type Draft, numbered, type Operation } from "../draft.js";
import type { Replacement } from "../replacement.js";
import { propose, type Rewrite, replaced, type Site, sitesOf } from "../rewrite.js";
import { isHarmful } from "./cost.js";
import type { Round } from "./plan.js";

/** The longest chain of rewrites that is tried on one operation. */
const MOST_DEPTH = 5;
/** The nodes that one search may judge in all, which bounds its time. */
const MOST_JUDGED = 5_000_000;

const [FINE, REFUSED, AT_RISK] = [0, 1, 2];

interface Trouble {
  operation: Operation;
  /** For each target. */
  levels: number[];
  /** The rules that it fails. */
  rules: string[];
}

interface Cure {
  /** The worst that is left among the new operations, for each target. */
  levels: number[];
  /** The conversions in trouble. They are no reason to give up, since a neighbour's cure may cancel them. */
  doubts: number;
  choices: [at: string, rewrite: Rewrite][];
}

interface Patient extends Trouble {
  /** The rewrites that led to it. */
  lineage: Rewrite[];
}

const sum = (levels: number[]): number => levels.reduce((total, level) => total + level, 0);

export class Legalizer {
  private judged = 0;

  constructor(
    private readonly backends: [Backend, ...Backend[]],
    private readonly rewrites: Rewrite[],
  ) {}

  /** By the id of the operation. */
  troublesOf(draft: Draft): Map<string, Trouble> {
    const { graph, bodies } = numbered(draft);
    const troubles = new Map<string, Trouble>();
    for (const [target, backend] of this.backends.entries())
      for (const [i, { nodes }] of [...backend.older, backend].flatMap((each) => [
        ...evaluate(each, factsOf(graph, each)).entries(),
      ])) {
        this.judged += nodes.length;
        for (const { index, verdict, violations, hazards } of nodes) {
          const failed = verdict === "supported" ? hazards.filter(isHarmful) : violations;
          if (failed.length === 0) continue;
          const operation = bodies[i]?.operations[index] as Operation;
          const trouble = troubles.get(operation.id) ?? { operation, levels: this.backends.map(() => FINE), rules: [] };
          trouble.levels[target] = verdict === "supported" ? AT_RISK : REFUSED;
          trouble.rules.push(...failed.map(({ rule }) => `${target} ${rule}`));
          troubles.set(operation.id, trouble);
        }
      }
    return troubles;
  }

  /** `isNew` tells which operations have not been tried yet, or may have changed since. */
  round(draft: Draft, isNew: (trouble: Trouble) => boolean): Round {
    const patients = [...this.troublesOf(draft).values()].filter(isNew).map((each) => ({ ...each, lineage: [] }));
    return new Map([...this.cure(draft, patients).values()].flatMap(({ choices }) => choices));
  }

  private cure(draft: Draft, patients: Patient[]): Map<string, Cure> {
    const cures = new Map<string, Cure>();
    if (patients.length === 0) return cures;
    const sites = sitesOf(draft, this.backends[0].prepare);
    let open = patients.map((patient) => ({
      patient,
      next: this.candidates(patient, sites.get(patient.operation.id)),
    }));
    while (open.length > 0 && this.judged < MOST_JUDGED) {
      const trials = open.flatMap((each) => {
        const { value } = each.next.next();
        return value ? [{ ...each, ...value }] : [];
      });
      const outcomes = this.tryTogether(draft, trials);
      open = trials.filter(({ patient }, i) => {
        const [cure, best] = [outcomes[i] as Cure, cures.get(patient.operation.id)];
        const helps =
          cure.levels.every((level, t) => level <= (patient.levels[t] as number)) &&
          sum(cure.levels) < sum(patient.levels);
        if (helps && (!best || (sum(cure.levels) - sum(best.levels) || cure.doubts - best.doubts) < 0))
          cures.set(patient.operation.id, cure);
        return sum(cure.levels) + cure.doubts > 0;
      });
    }
    return cures;
  }

  private *candidates(
    { lineage }: Patient,
    site: Site | undefined,
  ): Generator<{ rewrite: Rewrite; replacement: Replacement }, undefined> {
    for (const rewrite of this.rewrites) {
      const replacement = site && (rewrite.repeats || !lineage.includes(rewrite)) && propose(rewrite, site);
      if (replacement) yield { rewrite, replacement };
    }
  }

  private tryTogether(
    draft: Draft,
    trials: { patient: Patient; rewrite: Rewrite; replacement: Replacement }[],
  ): Cure[] {
    if (trials.length === 0) return [];
    const trial = replaced(
      draft,
      new Map(trials.map(({ patient, replacement }) => [patient.operation.id, replacement])),
    );
    const troubles = this.troublesOf(trial);
    const left = trials.map(({ replacement }) => replacement.operations.flatMap(({ id }) => troubles.get(id) ?? []));
    const offspring = trials.flatMap(({ patient, rewrite }, i) => {
      const worthCuring = left[i]?.filter(({ operation }) => !operation.isConversion) ?? [];
      const isStuck = !rewrite.repeats && worthCuring.some((each) => isNoBetter(each, patient));
      const lineage = [...patient.lineage, rewrite];
      return isStuck || lineage.length >= MOST_DEPTH ? [] : worthCuring.map((each) => ({ ...each, lineage }));
    });
    const cures = this.cure(trial, offspring);
    return trials.map(({ patient, rewrite }, i) => {
      const cure: Cure = {
        levels: this.backends.map(() => FINE),
        doubts: 0,
        choices: [[patient.operation.id, rewrite]],
      };
      for (const { operation, levels } of left[i] ?? []) {
        const inner = cures.get(operation.id);
        cure.doubts += operation.isConversion ? 1 : (inner?.doubts ?? 0);
        if (operation.isConversion) continue;
        cure.levels = cure.levels.map((level, t) => Math.max(level, (inner?.levels ?? levels)[t] as number));
        cure.choices.push(...(inner?.choices ?? []));
      }
      return cure;
    });
  }
}

/** Whether an emitted operation has the op of the one that it replaces, and fails every rule that that one failed. */
const isNoBetter = (emitted: Trouble, replacedOne: Trouble): boolean =>
  emitted.operation.node.op === replacedOne.operation.node.op &&
  replacedOne.rules.every((rule) => emitted.rules.includes(rule));
