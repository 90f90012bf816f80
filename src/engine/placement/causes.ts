/** Groups a model's refusals, and ranks the groups by placing the model again without each. */
import type { Backend } from "../backend.js";
import { workOf } from "../explain/shares.js";
import type { Cause, Result, Summary, Violation } from "../report.js";
import type { Blocker } from "./blockers.js";
import { hasFallback, type PartitionLimits, type PlacementInput, place, summarize } from "./place.js";

/** Placing again takes time in proportion to the model, so in a huge one only the largest groups are ranked. */
const NODES_TO_PLACE = 400_000;
const LEAST_RANKED = 3;
/** A cause is left out of the joint fix while that loses less than this share of the work. */
const NEGLIGIBLE_WORK = 0.005;

export const isBlocked = (blockers: Blocker[], subgraph: number): boolean =>
  blockers.some(({ at, only = subgraph }) => only === subgraph && (!at || at.subgraph <= subgraph));

export function rankCauses(
  backend: Backend,
  inputs: PlacementInput[],
  blockers: Blocker[],
  limits: PartitionLimits,
  before: Summary,
): Pick<Result, "causes" | "together"> {
  const ofNodes = groupRefusals(inputs);
  if (blockers.length === 0 && ofNodes.length <= (backend.brief ? 1 : 0)) return { causes: ofNodes };
  const ofBlockers = groupBlockers(blockers);
  const isDefinite = (cause: Cause): number => {
    const { subgraph = 0, node = 0 } = cause.nodes[0] ?? {};
    return Number(
      ofBlockers.includes(cause)
        ? blockers.some(({ violation }) => violation.rule === cause.rules[0] && !violation.undecided)
        : inputs[subgraph]?.evaluation.nodes[node]?.verdict === "unsupported",
    );
  };
  const definiteFirst = (a: Cause, b: Cause): number => isDefinite(b) - isDefinite(a);
  // Without a fallback, no one of several causes gains anything.
  if (backend.brief && !hasFallback(backend)) return { causes: [...ofBlockers, ...ofNodes].sort(definiteFirst) };

  const without = (removed: Cause[]): Summary => {
    const lifted = new Set(removed.flatMap((cause) => (ofBlockers.includes(cause) ? cause.rules : [])));
    const rest = blockers.filter(({ violation }) => !lifted.has(violation.rule));
    const fixed = inputs.map((each, i) => ({
      ...each,
      accepted: each.accepted.slice(),
      blocked: lifted.size > 0 ? isBlocked(rest, i) : each.blocked,
    }));
    for (const cause of removed.filter((each) => !ofBlockers.includes(each)))
      for (const { subgraph, node } of cause.nodes) (fixed[subgraph] as PlacementInput).accepted[node] = 1;
    return summarize(fixed, place(backend, fixed, limits));
  };

  const ranked = Math.max(LEAST_RANKED, Math.floor(NODES_TO_PLACE / (before.nodes + inputs.length + 1)));
  for (const cause of [...ofBlockers, ...ofNodes.slice(0, ranked)]) cause.after = without([cause]);
  // A loss ranks as no gain. The sort is stable, so among equals a blocker comes first, and then the group with more work.
  const reach = ({ after }: Cause): Summary => (after && after.work >= before.work ? after : before);
  const gains = (cause: Cause): number => Number(reach(cause).work > before.work);
  const causes = [...ofBlockers, ...ofNodes].sort(
    (a, b) =>
      gains(b) - gains(a) ||
      definiteFirst(a, b) ||
      reach(b).work - reach(a).work ||
      reach(a).partitions - reach(b).partitions,
  );
  const isWorthJoining = !backend.brief && causes.length > 1 && 2 * causes.length <= ranked;
  const joint = isWorthJoining ? jointFix(causes, without) : undefined;
  if (!joint || joint.needed.length < 2 || joint.after.work <= before.work) return { causes };
  const { needed, after } = joint;
  const matters = (cause: Cause): number =>
    Number(needed.includes(cause) || reach(cause).work > before.work + NEGLIGIBLE_WORK);
  causes.sort((a, b) => matters(b) - matters(a) || definiteFirst(a, b));
  return { causes, together: { causes: needed.map((cause) => causes.indexOf(cause)), after } };
}

/** The fewest causes that between them gain about as much as all do. */
function jointFix(causes: Cause[], without: (removed: Cause[]) => Summary): { needed: Cause[]; after: Summary } {
  let joint = { needed: causes, after: without(causes) };
  const enough = joint.after.work - NEGLIGIBLE_WORK;
  for (const cause of causes.toReversed()) {
    const needed = joint.needed.filter((each) => each !== cause);
    const after = without(needed);
    if (after.work >= enough) joint = { needed, after };
  }
  return joint;
}

function groupBlockers(blockers: Blocker[]): Cause[] {
  return [...new Set(blockers.map(({ violation }) => violation.rule))].map((rule) => ({
    rules: [rule],
    nodes: blockers.flatMap(({ violation, at }) => (violation.rule === rule && at ? [at] : [])),
  }));
}

/** Nodes that fail only for the op version of other nodes form one group, whatever their ops. */
function keyOf(violations: readonly Violation[]): string {
  if (violations.every(({ inherited }) => inherited)) return "";
  return violations.map(({ rule, undecided }) => `${rule}${undecided ? "?" : "!"}`).join("");
}

/** The group with the most work first. */
function groupRefusals(inputs: PlacementInput[]): Cause[] {
  const groups = new Map<string, { rules: Set<string>; nodes: Cause["nodes"]; work: number }>();
  // Nodes of an op that the pack lacks share their violations.
  let last: readonly Violation[] | undefined;
  let group = { rules: new Set<string>(), nodes: [] as Cause["nodes"], work: 0 };
  for (const [subgraph, { evaluation, accepted }] of inputs.entries()) {
    if (!accepted.includes(0)) continue;
    const works = workOf(evaluation.facts.model.graph).ofNodes[subgraph] as Float64Array;
    for (const { index, violations, bypassed } of evaluation.nodes) {
      if (violations.length === 0 || bypassed) continue;
      if (violations !== last) {
        const key = keyOf(violations);
        group = groups.get(key) ?? { rules: new Set(), nodes: [], work: 0 };
        groups.set(key, group);
        for (const { rule } of violations) group.rules.add(rule);
        last = violations;
      }
      group.nodes.push({ subgraph, node: index });
      group.work += works[index] as number;
    }
  }
  return [...groups.values()].sort((a, b) => b.work - a.work).map(({ rules, nodes }) => ({ rules: [...rules], nodes }));
}
