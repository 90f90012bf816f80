/** An example that does not get the verdict that it expects. */
import { Backend } from "../../engine/backend.js";
import { checkGraph } from "../../engine/check.js";
import { BASE_STEPS } from "../../engine/conditions/meter.js";
import type { NodeResult } from "../../engine/report.js";
import type { Diagnostic, Example } from "../../language/pack/pack.js";
import { ModelError } from "../../model/error.js";
import { error, type LintInput } from "./lint.js";

const MAX_STEPS = 2 * BASE_STEPS;
const ADVICE = "Make their tensors smaller, or the rules' ranges shorter.";

export function failingExamples({ pack, compiled }: LintInput): Diagnostic[] {
  const backends = new Map<string, Backend>();
  const found: Diagnostic[] = [];
  let steps = 0;
  for (const example of [...pack.ops.values()].flatMap(({ examples }) => examples)) {
    const key = JSON.stringify(example.target);
    const backend = backends.get(key) ?? new Backend(compiled, example.target);
    backends.set(key, backend);
    try {
      const node = checkGraph(backend, example.graph, "example").subgraphs[0]?.nodes[0] as NodeResult;
      const message = disagreement(example, node);
      if (message) found.push(error(example.place, message));
    } catch (thrown) {
      if (!(thrown instanceof ModelError)) throw thrown;
      return [...found, error(example.place, thrown.message)];
    }
    steps += backend.meter.taken;
    if (steps > MAX_STEPS)
      return [...found, error(example.place, `The examples up to this one take over ${MAX_STEPS} steps. ${ADVICE}`)];
  }
  return found;
}

function disagreement({ expect, rule }: Example, node: NodeResult): string | undefined {
  const reported = [...node.violations, ...node.hazards, ...(node.toOptimize ?? [])];
  const reasons = reported
    .map(
      (each) =>
        ` ${each.rule}${each.rule.endsWith("/mapping") ? `: ${each.message}` : ` found ${JSON.stringify(each.found)}.`}`,
    )
    .join("");
  const wantsKernel = expect === "optimized" || expect === "reference";
  const actual = wantsKernel && node.verdict === "supported" ? node.placement : node.verdict;
  if (actual !== expect) return `This example expects ${expect}, but the node is ${actual}.${reasons}`;
  if (rule === undefined || reported.some((each) => each.rule.endsWith(`/${rule}`))) return undefined;
  return `This example expects the rule ${rule} to be reported, but it is not.${reasons}`;
}
