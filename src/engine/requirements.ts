/** Adds up what a model's nodes need of the backend. */
import type { Requirement } from "../language/pack/pack.js";
import type { Backend } from "./backend.js";
import type { NodeFacts } from "./conditions/facts.js";
import { compareVersions } from "./conditions/runtime.js";
import type { Evaluation } from "./evaluate.js";
import type { RequirementResult } from "./report.js";

type Need = RequirementResult["values"][number];

export function requirementsOf(backend: Backend, evaluations: Evaluation[]): RequirementResult[] {
  return Object.entries(backend.pack.requirements).map(([name, requirement]) => {
    const result: RequirementResult = { name, says: requirement.says, values: [] };
    const needs = new Map<string, Need>();
    for (const { facts, nodes } of evaluations) {
      for (const { index, op, verdict } of nodes) {
        if (verdict === "unknown") result.undecided = true;
        for (const demand of backend.plan(op).demands) {
          if (demand.requirement !== name) continue;
          const values = backend.run<string[]>(demand.value, facts.nodes[index] as NodeFacts);
          if (!values) result.undecided = true;
          for (const value of values ?? [])
            if (value !== "" && !needs.has(value)) needs.set(value, { value, subgraph: facts.index, node: index, op });
        }
      }
    }
    const ordered = [...needs.values()].sort((a, b) => compare(requirement, a.value, b.value));
    result.values = requirement.combine === "all" ? ordered : ordered.slice(-1);
    return result;
  });
}

function compare({ order }: Requirement, a: string, b: string): number {
  return order ? order.indexOf(a) - order.indexOf(b) : compareVersions(a, b) || Number(a > b) - Number(a < b);
}
