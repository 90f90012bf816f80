/** Groups a model's refusals, and ranks the groups by placing the model again without each. */
import type { Backend } from "../backend.js";
import type { Cause, Summary, Violation } from "../report.js";
import type { Blocker } from "./blockers.js";
import { type PartitionLimits, type PlacementInput, place, summarize } from "./place.js";

/** Placing again takes time in proportion to the model, so in a huge one only the largest groups are ranked. */
const NODES_TO_PLACE = 400_000;
const LEAST_RANKED = 3;

export const isBlocked = (blockers: Blocker[], subgraph: number): boolean =>
  blockers.some(({ at, only = subgraph }) => only === subgraph && (!at || at.subgraph <= subgraph));

export function rankCauses(
  backend: Backend,
  inputs: PlacementInput[],
  blockers: Blocker[],
  limits: PartitionLimits,
): Cause[] {
  const after = (changed: PlacementInput[]): Summary => summarize(changed, place(backend, changed, limits));
  const nodes = inputs.reduce((count, { accepted }) => count + accepted.length + 1, 1);
  const ofNodes = groupRefusals(inputs).sort((a, b) => b.nodes.length - a.nodes.length);
  if (blockers.length === 0 && ofNodes.length <= (backend.brief ? 1 : 0)) return ofNodes;
  const ranked = Math.max(LEAST_RANKED, Math.floor(NODES_TO_PLACE / nodes));

  const ofBlockers = [...new Set(blockers.map(({ violation }) => violation.rule))].map((rule): Cause => {
    const rest = blockers.filter(({ violation }) => violation.rule !== rule);
    const nodes = blockers.flatMap(({ violation, at }) => (violation.rule === rule && at ? [at] : []));
    return {
      rules: [rule],
      nodes,
      after: after(inputs.map((each, i) => ({ ...each, blocked: isBlocked(rest, i) }))),
    };
  });

  for (const cause of ofNodes.slice(0, ranked)) {
    const fixed = inputs.map((each) => ({ ...each, accepted: each.accepted.slice() }));
    for (const { subgraph, node } of cause.nodes) (fixed[subgraph] as PlacementInput).accepted[node] = 1;
    cause.after = after(fixed);
  }
  // The sort is stable, so among equals a blocker comes first, and then the larger group.
  return [...ofBlockers, ...ofNodes].sort(
    (a, b) =>
      (b.after?.delegated ?? -1) - (a.after?.delegated ?? -1) ||
      (a.after?.partitions ?? 0) - (b.after?.partitions ?? 0),
  );
}

function groupRefusals(inputs: PlacementInput[]): Cause[] {
  const groups = new Map<string, Cause>();
  // Nodes of an op that the pack lacks share their violations.
  let last: readonly Violation[] | undefined;
  let key = "";
  for (const [subgraph, { evaluation, accepted }] of inputs.entries()) {
    if (!accepted.includes(0)) continue;
    for (const { index, violations } of evaluation.nodes) {
      if (violations.length === 0) continue;
      if (violations !== last)
        key = violations.map(({ rule, undecided }) => `${rule}${undecided ? "?" : "!"}`).join("");
      last = violations;
      const group = groups.get(key);
      if (group) group.nodes.push({ subgraph, node: index });
      else groups.set(key, { rules: violations.map(({ rule }) => rule), nodes: [{ subgraph, node: index }] });
    }
  }
  return [...groups.values()];
}
