/** Decides whether a result fails the run. */
import type { FindingCount, GateResult, Result } from "../../engine/report.js";
import { percent } from "../style.js";
import { type Figures, regressions } from "./figures.js";
import { countOf, type Finding, findingKey, findingsOf, isGated, WHOLE_MODEL } from "./findings.js";

export const GATES = ["unsupported", "regression", "never"] as const;

export interface Budget {
  /** In percent. */
  minDelegated?: number;
  maxPartitions?: number;
  allowFallback?: string[];
}

export interface Policy {
  /** Left out where a budget alone says how much may stay off the backend. */
  failOn?: (typeof GATES)[number];
  budgets: Budget[];
  /** What the baseline holds for this result, or why it holds nothing. */
  known?: { findings: FindingCount[]; figures?: Figures; note?: string; outdated?: true };
}

export function judge(result: Result, { failOn, budgets, known }: Policy): GateResult {
  if (failOn === "never" && !known) return { passed: true, failed: [], overBudget: [] };
  const findings = findingsOf(result).filter(isGated);
  const worse = known?.figures ? regressions(known.figures, result) : [];
  const baseline = known && { ...compare(findings, known.findings), worse, note: known.note, outdated: known.outdated };
  const failing = {
    never: [],
    regression: baseline?.added ?? [],
    unsupported: findings.map(countOf),
    // A budget allows for nodes on the CPU, but not for a backend that aborts or never gets the model.
    budget: findings.filter(({ op, kind }) => kind === "hazard" || op === WHOLE_MODEL).map(countOf),
  };
  const failed = failing[failOn ?? "budget"];
  const overBudget = failOn === "never" ? [] : budgets.flatMap((budget) => exceeded(result, budget));
  const passed = failed.length + overBudget.length === 0 && (failOn === "never" || worse.length === 0);
  return { passed, failed, overBudget, baseline };
}

function compare(findings: Finding[], known: FindingCount[]): { added: FindingCount[]; fixed: FindingCount[] } {
  const counts = (list: FindingCount[]): Map<string, number> =>
    new Map(list.map((each) => [findingKey(each), each.count]));
  const [now, before] = [counts(findings), counts(known)];
  return {
    added: findings
      .map((each) => ({ ...countOf(each), before: before.get(findingKey(each)) ?? 0 }))
      .filter((each) => each.count > each.before),
    fixed: known
      .map((each) => ({ ...countOf(each), count: now.get(findingKey(each)) ?? 0, before: each.count }))
      .filter((each) => each.count < each.before),
  };
}

function exceeded(
  { summary, subgraphs }: Result,
  { minDelegated, maxPartitions, allowFallback }: Budget,
): GateResult["overBudget"] {
  const { nodes, delegated, partitions } = summary;
  const over: GateResult["overBudget"] = [];
  if (minDelegated !== undefined && 100 * delegated < minDelegated * nodes) {
    const message = `${delegated} of ${nodes} nodes (${percent(delegated, nodes)}) are delegated, and the budget is at least ${minDelegated}%.`;
    over.push({ budget: "minDelegated", message });
  }
  if (maxPartitions !== undefined && partitions > maxPartitions)
    over.push({
      budget: "maxPartitions",
      message: `There are ${partitions} partitions, and the budget is at most ${maxPartitions}.`,
    });
  if (allowFallback) {
    const left = subgraphs
      .flatMap((subgraph) => subgraph.nodes)
      .filter(({ placement }) => placement === "cpu" || placement === "none");
    const ops = [...new Set(left.map(({ op }) => op))].filter((op) => !allowFallback.includes(op));
    if (ops.length > 0)
      over.push({
        budget: "allowFallback",
        message: `These ops stay off the backend, and the budget does not allow it: ${ops.join(", ")}.`,
      });
  }
  return over;
}
