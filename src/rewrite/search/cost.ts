/** How well a draft does on its targets, by the engine's verdicts. */
import type { Backend } from "../../engine/backend.js";
import { checkGraph } from "../../engine/check.js";
import { workOf } from "../../engine/explain/shares.js";
import type { Hazard, Result } from "../../engine/report.js";
import type { Graph } from "../../model/graph.js";
import { type Draft, numbered } from "../draft.js";

/** Lower is better, and the first number that differs decides. */
export type Cost = number[];

/** Whether the rules know that a hazard ends in an abort or in wrong results. */
export const isHarmful = ({ effect, undecided }: Hazard): boolean => effect !== "driver-decides" && !undecided;

export const harmfulHazards = ({ hazards, subgraphs }: Result): Hazard[] =>
  [...hazards, ...subgraphs.flatMap(({ nodes }) => nodes.flatMap((node) => node.hazards))].filter(isHarmful);

export function compareCosts(a: Cost, b: Cost): number {
  const at = a.findIndex((item, i) => item !== b[i]);
  return at < 0 ? 0 : Math.sign((a[at] as number) - (b[at] as number));
}

/** One for each target. */
export function costsOf(draft: Draft, backends: Backend[]): Cost[] {
  const { graph } = numbered(draft);
  return backends.map((backend) => {
    const result = checkGraph(backend, graph, "");
    const { nodes, delegated, partitions, work } = result.summary;
    const left = delegated > 0 ? nodes - delegated : 0;
    return [harmfulHazards(result).length, -work, partitions, left, percentOnReferenceKernels(result, graph)];
  });
}

function percentOnReferenceKernels({ subgraphs }: Result, graph: Graph): number {
  const { ofNodes } = workOf(graph);
  let [slow, all] = [0, 1];
  for (const [i, { nodes }] of subgraphs.entries())
    for (const { index, placement } of nodes) {
      const work = ofNodes[i]?.[index] as number;
      all += work;
      if (placement === "reference") slow += work;
    }
  return Math.round((100 * slow) / all);
}

/** On how many targets the first costs are higher than the second. */
export const countWorse = (a: Cost[], b: Cost[]): number =>
  a.filter((cost, i) => compareCosts(cost, b[i] as Cost) > 0).length;

/** Better on some target, and worse on none. */
export const isGain = (after: Cost[], before: Cost[]): boolean =>
  countWorse(after, before) === 0 && countWorse(before, after) > 0;
