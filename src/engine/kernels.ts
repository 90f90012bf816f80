/** Picks the optimized or the reference kernel for a node. */
import type { Backend } from "./backend.js";
import { idOf, valuesFound } from "./evaluate.js";
import type { NodeFacts } from "./facts.js";
import type { NodeResult, Violation } from "./report.js";

export function chooseKernel(
  backend: Backend,
  node: NodeFacts,
  op: string,
): Pick<NodeResult, "placement" | "placementReason" | "toOptimize"> {
  const plan = backend.plan(op);
  const missed: Violation[] = [];
  for (const kernel of plan.kernels) {
    const { says, fix = "", source, use } = kernel;
    const taken = backend.run<boolean>(kernel.when, node);
    if (taken && use === "optimized") return { placement: "optimized", placementReason: says };
    if (taken === false && (use === "reference" || backend.brief)) continue;
    const entry: Violation = {
      rule: idOf(backend, plan.op, kernel),
      message: says,
      found: valuesFound(backend, kernel, node),
      fix,
      source,
    };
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
