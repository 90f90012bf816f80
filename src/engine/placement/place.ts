/** Decides where the nodes that a backend accepts will run. */
import type { Backend } from "../backend.js";
import type { Evaluation } from "../evaluate.js";
import { shareOfWork } from "../explain/shares.js";
import type { Summary } from "../report.js";
import { placeFolds } from "./fold.js";
import { partition } from "./partition.js";

export interface PartitionLimits {
  /** 0 or less is no limit. */
  maxPartitions: number;
  minNodes: number;
}

/** One subgraph's placement. */
export interface SubgraphPlacement {
  partitions: number[][];
  /** Partitions that the limits left on the CPU. */
  tooSmall: number[][];
  overCap: number[][];
}

/** What placing takes. Ranking a cause places again with a changed copy. */
export interface PlacementInput {
  evaluation: Evaluation;
  /** 1 for each node that the backend accepts. */
  accepted: Uint8Array;
  /** Whether a rule about the model or the subgraph keeps the backend away. */
  blocked: boolean;
}

const NOWHERE: SubgraphPlacement = { partitions: [], tooSmall: [], overCap: [] };

export function limitsOf(backend: Backend): PartitionLimits {
  const { maxPartitions, minNodes } = backend.pack.placement;
  const value = (code?: string): number => (code === undefined ? 0 : (backend.run<number>(code) ?? 0));
  return { maxPartitions: value(maxPartitions), minNodes: value(minNodes) };
}

export function place(backend: Backend, inputs: PlacementInput[], limits: PartitionLimits): SubgraphPlacement[] {
  if (backend.pack.placement.kind === "partition")
    return inputs.map((each) => (each.blocked ? NOWHERE : delegate(each, limits)));
  const runs = inputs.every(({ accepted, blocked }) => !blocked && !accepted.includes(0));
  return inputs.map(({ evaluation, accepted }) =>
    runs ? { ...NOWHERE, partitions: partition(evaluation.facts, accepted) } : NOWHERE,
  );
}

function delegate(
  { evaluation, accepted }: PlacementInput,
  { maxPartitions, minNodes }: PartitionLimits,
): SubgraphPlacement {
  const delegated = accepted.slice();
  placeFolds(evaluation, delegated);
  const all = partition(evaluation.facts, delegated);
  const tooSmall = all.filter((nodes) => nodes.length < minNodes);
  const large = tooSmall.length > 0 ? all.filter((nodes) => nodes.length >= minNodes) : all;
  if (maxPartitions <= 0 || large.length <= maxPartitions) return { partitions: large, tooSmall, overCap: [] };
  const kept = new Set(large.toSorted((a, b) => b.length - a.length).slice(0, maxPartitions));
  return {
    partitions: large.filter((nodes) => kept.has(nodes)),
    tooSmall,
    overCap: large.filter((nodes) => !kept.has(nodes)),
  };
}

export function summarize(inputs: PlacementInput[], placements: SubgraphPlacement[]): Summary {
  const graph = inputs[0]?.evaluation.facts.model.graph;
  const work = graph ? shareOfWork(graph, placements) : 1;
  const summary: Summary = { nodes: 0, supported: 0, delegated: 0, partitions: 0, work };
  for (const { accepted } of inputs) {
    summary.nodes += accepted.length;
    summary.supported += accepted.reduce((count, flag) => count + flag, 0);
  }
  for (const { partitions } of placements) {
    summary.partitions += partitions.length;
    for (const nodes of partitions) summary.delegated += nodes.length;
  }
  return summary;
}
