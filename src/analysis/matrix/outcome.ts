/** Decides the status of one op on one target. Where in doubt, it is `conditional`. */
import type { Fold, KernelCase, OpRules, Pack, Rule, Stated, Target, TypeRow } from "../../language/pack/pack.js";
import type { Outcome } from "../../language/schema/matrix.generated.js";
import { PartialEvaluator, type Premises } from "./partial-evaluator.js";

export type StatedRule = Rule | KernelCase | Fold;

/** An `Outcome` whose rules are not numbered yet. */
export type Judgement = Omit<Outcome, "rules"> & { rules: StatedRule[] };

export interface OpJudgement {
  any: Judgement;
  byType: Map<string, Judgement>;
}

/** What a rule does to the nodes in question: nothing, no more than its type table shows, it depends, and the worst. */
type Bearing = "none" | "table" | "condition" | "undecidable" | "fatal";

const REFUSED: Judgement = { status: "unsupported", conditions: 0, hazards: 0, rules: [] };

/** Judges a pack's ops on one target. */
export class Judge {
  /** The parameters that the ops judged so far depend on. */
  readonly read = new Set<string>();
  readonly onTarget: PartialEvaluator;
  readonly available: boolean;

  constructor(
    private readonly pack: Pack,
    readonly target: Target,
  ) {
    this.onTarget = new PartialEvaluator(pack.helpers, { target }, this.read);
    const build = new PartialEvaluator(pack.helpers, { target });
    this.available = pack.availability.length === 0 || pack.availability.some(({ when }) => build.always(when));
  }

  admits(row: TypeRow, op: string): boolean {
    return new PartialEvaluator(this.pack.helpers, { target: this.target, op }).truths(row.when).includes(true);
  }

  judge(entry: OpRules | undefined, typed: Premises["typed"], types: string[]): OpJudgement {
    const exists = ({ targetCondition }: Stated): boolean => this.onTarget.always(targetCondition);
    if (!entry?.grants.some(exists) || !this.available) return { any: REFUSED, byType: new Map() };
    const rules = entry.rules.filter(exists);
    const untyped = new Map<Rule, Bearing>();
    const judgeType = (type?: string): Judgement => {
      const premises = { target: this.target, op: entry.op, typed, type };
      const sight = new PartialEvaluator(this.pack.helpers, premises, this.read);
      const ordinary = new PartialEvaluator(this.pack.helpers, { ...premises, ordinary: true }, this.read);
      const bearings = rules.map((rule): [Rule, Bearing] => {
        sight.askedType = false;
        const bearing = untyped.get(rule) ?? bearingOf(rule, sight);
        if (!sight.askedType) untyped.set(rule, bearing);
        const mayRefuse = type !== undefined && sight.askedType && bearing === "condition";
        return [rule, mayRefuse && bearingOf(rule, ordinary) === "fatal" ? "fatal" : bearing];
      });
      const folds = entry.folds.filter((fold) => exists(fold) && sight.truths(fold.when).includes(true));
      const judgement = weigh(bearings, folds);
      if (this.pack.placement.kind !== "kernel" || judgement.status === "unsupported") return judgement;
      const { kernel, cases } = kernelOf(entry.kernels.filter(exists), sight);
      return { ...judgement, kernel, rules: [...judgement.rules, ...cases] };
    };
    return { any: judgeType(), byType: new Map(types.map((type) => [type, judgeType(type)])) };
  }
}

function bearingOf(rule: Rule, sight: PartialEvaluator): Bearing {
  const when = sight.truths(rule.when);
  if (when.every((truth) => truth === false)) return "none";
  const applies = when.every((truth) => truth === true);
  const check = sight.truths(rule.check);
  if (applies && !check.includes(true) && rule.effect !== "driver-decides") {
    if (check.every((truth) => truth === false)) return "fatal";
    if (!rule.effect) return "undecidable";
  }
  const holds = check.every((truth) => truth === true);
  if (!rule.types) return holds ? "none" : "condition";
  const settled = (row: TypeRow): boolean => sight.truths(row.when).length === 1;
  return holds || (applies && !rule.effect && rule.types.every(settled)) ? "table" : "condition";
}

function weigh(bearings: [Rule, Bearing][], folds: Fold[]): Judgement {
  const having = (...wanted: Bearing[]): Rule[] =>
    bearings.filter(([, bearing]) => wanted.includes(bearing)).map(([rule]) => rule);
  const fatal = having("fatal");
  // A folded node passes without any check.
  if (fatal.length > 0 && folds.length === 0) return { ...REFUSED, rules: fatal };
  const conditions = having("condition", "undecidable", "fatal");
  const undecidable = having("undecidable").length > 0 && folds.length === 0;
  return {
    status: undecidable ? "unknown" : conditions.length + folds.length > 0 ? "conditional" : "supported",
    conditions: conditions.length + folds.length,
    hazards: conditions.filter(({ effect }) => effect).length,
    rules: [...having("table", "condition", "undecidable", "fatal"), ...folds],
  };
}

function kernelOf(kernels: KernelCase[], sight: PartialEvaluator): { kernel: Outcome["kernel"]; cases: KernelCase[] } {
  const cases: KernelCase[] = [];
  const uses = new Set<KernelCase["use"]>();
  const isSettled = kernels.some((each) => {
    const truths = sight.truths(each.when);
    if (truths.includes(true)) uses.add(each.use);
    if (truths.includes(undefined)) uses.add("reference");
    if (truths.some((truth) => truth !== false)) cases.push(each);
    return !truths.includes(false);
  });
  if (!isSettled) uses.add("reference");
  return { kernel: uses.size > 1 ? "mixed" : uses.has("optimized") ? "optimized" : "reference", cases };
}
