/** An example that does not get the verdict that it expects. */
import { Backend } from "../../engine/backend.js";
import { checkGraph } from "../../engine/check.js";
import type { NodeResult } from "../../engine/report.js";
import type { Diagnostic, Example } from "../../language/pack.js";
import type { Subject } from "./lint.js";

export function failingExamples({ pack, compiled }: Subject): Diagnostic[] {
  const backends = new Map<string, Backend>();
  return [...pack.ops.values()].flatMap(({ examples }) =>
    examples.flatMap((example): Diagnostic[] => {
      const key = JSON.stringify(example.target);
      const backend = backends.get(key) ?? new Backend(compiled, example.target);
      backends.set(key, backend);
      const message = disagreement(
        example,
        checkGraph(backend, example.graph, "example").subgraphs[0]?.nodes[0] as NodeResult,
      );
      return message ? [{ ...example.place, severity: "error", message }] : [];
    }),
  );
}

function disagreement({ expect, rule }: Example, node: NodeResult): string | undefined {
  const reported = [...node.violations, ...node.hazards, ...(node.toOptimize ?? [])];
  const reasons = reported.map((each) => ` ${each.rule} found ${JSON.stringify(each.found)}.`).join("");
  const wantsKernel = expect === "optimized" || expect === "reference";
  const actual = wantsKernel && node.verdict === "supported" ? node.placement : node.verdict;
  if (actual !== expect) return `This example expects ${expect}, but the node is ${actual}.${reasons}`;
  if (rule === undefined || reported.some((each) => each.rule.endsWith(`/${rule}`))) return undefined;
  return `This example expects the rule ${rule} to be reported, but it is not.${reasons}`;
}
