import type { Backend } from "../backend.js";
import {
  type PartitionLimits,
  type PlacementInput,
  place,
  type SubgraphPlacement,
  summarize,
} from "../placement/place.js";
import type { Result } from "../report.js";

/** What the limit on the number of partitions leaves on the CPU. */
export function droppedPartitions(
  backend: Backend,
  inputs: PlacementInput[],
  placements: SubgraphPlacement[],
  limits: PartitionLimits,
): Pick<Result, "dropped"> {
  const partitions = placements.flatMap(({ overCap }, subgraph) => overCap.map((nodes) => ({ subgraph, nodes })));
  if (partitions.length === 0 || backend.brief) return {};
  const after = summarize(inputs, place(backend, inputs, { ...limits, maxPartitions: 0 }));
  return { dropped: { partitions, after, fix: backend.pack.placement.fix ?? "" } };
}
