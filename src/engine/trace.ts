/** Every check of one node, passed or not, with the values that it read. */
import { opName } from "../model/graph.js";
import type { Backend } from "./backend.js";
import { idOf, lacksPremise, valuesFound } from "./evaluate.js";
import type { NodeFacts } from "./facts.js";
import type { Violation } from "./report.js";

export interface TracedCheck extends Omit<Violation, "undecided"> {
  /** `skipped`: a rule that it needs did not hold. `inapplicable`: its `when` is false. */
  outcome: "passed" | "failed" | "undecided" | "skipped" | "inapplicable";
  effect?: string;
}

/** The node's subgraph must have been evaluated for this backend last, so that folded tensors count as constant. */
export function traceNode(backend: Backend, node: NodeFacts): TracedCheck[] {
  const plan = backend.plan(opName(node.node));
  if (!plan.granted || plan.folds.some(({ when }) => backend.run(when, node))) return [];
  const unmet = new Set<string>();
  return plan.rules.map((rule): TracedCheck => {
    const skipped = lacksPremise(rule, unmet);
    const holds = skipped ? undefined : backend.run<boolean>(rule.holds, node);
    if (!holds) unmet.add(rule.name);
    const applies = rule.when === undefined || backend.run(rule.when, node) !== false;
    return {
      rule: idOf(backend, plan.op, rule),
      outcome: skipped
        ? "skipped"
        : !applies
          ? "inapplicable"
          : holds
            ? "passed"
            : holds === false
              ? "failed"
              : "undecided",
      message: rule.says,
      found: skipped ? {} : valuesFound(backend, rule, node),
      fix: rule.fix ?? "",
      source: rule.source,
      effect: rule.effect,
    };
  });
}
