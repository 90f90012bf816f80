/** Every check of one node, passed or not, with the values that it read. */
import type { Backend } from "./backend.js";
import type { NodeFacts } from "./conditions/facts.js";
import { describeRule, type RuleOutcome, runRules, valuesFound } from "./evaluate.js";
import type { Violation } from "./report.js";

export interface TracedCheck extends Omit<Violation, "undecided"> {
  /** `inapplicable`: its `when` is false. */
  outcome: RuleOutcome | "inapplicable";
  effect?: string;
}

/** The node's subgraph must have been evaluated for this backend last, so that folded tensors count as constant. */
export function traceNode(backend: Backend, node: NodeFacts): TracedCheck[] {
  const plan = backend.plan(backend.opOf(node));
  if (!plan.granted || plan.folds.some(({ when }) => backend.run(when, node))) return [];
  const checks: TracedCheck[] = [];
  runRules(backend, plan.rules, node, node.subgraph.model, (rule, outcome) => {
    const skipped = outcome === "skipped";
    const applies = skipped || rule.when === undefined || backend.run(rule.when, node) !== false;
    const { rule: id, ...text } = describeRule(backend, plan.op, rule, skipped ? {} : valuesFound(backend, rule, node));
    checks.push({ rule: id, outcome: applies ? outcome : "inapplicable", ...text, effect: rule.effect });
  });
  return checks;
}
