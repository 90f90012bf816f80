/** Picks the optimized or the reference kernel for a node. */
import type { Backend } from "../backend.js";
import type { NodeFacts } from "../conditions/facts.js";
import { describeRule, valuesFound } from "../evaluate.js";
import type { NodeResult, Violation } from "../report.js";

export function chooseKernel(
  backend: Backend,
  node: NodeFacts,
  op: string,
): Pick<NodeResult, "placement" | "placementReason" | "toOptimize"> {
  const plan = backend.plan(op);
  const missed: Violation[] = [];
  for (const kernel of plan.kernels) {
    const { says, fix = "", use } = kernel;
    const taken = backend.run<boolean>(kernel.when, node);
    if (taken && use === "optimized") return { placement: "optimized", placementReason: says };
    if (taken === false && (use === "reference" || backend.brief)) continue;
    const entry = describeRule(backend, plan.op, kernel, valuesFound(backend, kernel, node));
    if (taken === undefined)
      return {
        placement: "reference",
        placementReason: `The file does not tell whether this case applies: ${says}`,
        toOptimize: [{ ...entry, undecided: true }],
      };
    if (taken) return { placement: "reference", placementReason: `${says} ${fix}`.trim(), toOptimize: [entry] };
    missed.push(entry);
  }
  if (missed.length === 0) return { placement: "reference", placementReason: "The op has no optimized kernel." };
  const ways = missed.map(({ message }) => message).join(" Or: ");
  return {
    placement: "reference",
    placementReason: `The optimized kernel runs in this case: ${ways}`,
    toOptimize: missed,
  };
}
