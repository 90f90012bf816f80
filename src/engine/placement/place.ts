/** Decides where the nodes that a backend accepts will run. */
import { isCompositeOp } from "../../model/op-pattern.js";
import type { Backend } from "../backend.js";
import { coveredSubgraphs } from "../composites/covered.js";
import type { Evaluation } from "../evaluate.js";
import { shareOfWork } from "../explain/shares.js";
import type { Summary } from "../report.js";
import { placeFolds } from "./fold.js";
import { type Grouping, partition } from "./partition.js";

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
  /** Set on the body of a composite that the backend takes whole. */
  covered?: true;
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
const COVERED: SubgraphPlacement = { ...NOWHERE, covered: true };

export function limitsOf(backend: Backend): PartitionLimits {
  const { maxPartitions, minNodes } = backend.pack.placement;
  const value = (code?: string): number => (code === undefined ? 0 : (backend.run<number>(code) ?? 0));
  return { maxPartitions: value(maxPartitions), minNodes: value(minNodes) };
}

/** Whether the backend shares a model with the CPU. */
export function hasFallback(backend: Backend): boolean {
  const { kind, allOrNothing } = backend.pack.placement;
  return kind === "partition" && !(allOrNothing !== undefined && backend.run(allOrNothing));
}

export function place(backend: Backend, inputs: PlacementInput[], limits: PartitionLimits): SubgraphPlacement[] {
  const graph = inputs[0]?.evaluation.facts.model.graph;
  if (!graph) return [];
  if (hasFallback(backend)) {
    const placements = inputs.map((each) =>
      each.blocked ? NOWHERE : delegate(each, limits, backend.pack.placement.grouping),
    );
    const covered = coveredSubgraphs(graph, (subgraph) => new Set(placements[subgraph]?.partitions.flat()));
    return placements.map((each, i) => (covered.has(i) ? COVERED : each));
  }
  // A compiler or a kernel library may accept any composite and work through its body.
  const takesWhole = (op: string): boolean => backend.pack.placement.kind === "partition" || isCompositeOp(op);
  const covered = coveredSubgraphs(graph, (subgraph) => {
    const { evaluation, accepted } = inputs[subgraph] as PlacementInput;
    return new Set(
      evaluation.nodes.filter(({ index, op }) => accepted[index] && takesWhole(op)).map(({ index }) => index),
    );
  });
  const runs = inputs.every(({ accepted, blocked }, i) => covered.has(i) || (!blocked && !accepted.includes(0)));
  return inputs.map(({ evaluation, accepted }, i) =>
    covered.has(i) ? COVERED : runs ? { ...NOWHERE, partitions: partition(evaluation.facts, accepted) } : NOWHERE,
  );
}

function delegate(
  { evaluation, accepted }: PlacementInput,
  { maxPartitions, minNodes }: PartitionLimits,
  grouping: Grouping | undefined,
): SubgraphPlacement {
  const delegated = accepted.slice();
  placeFolds(evaluation.facts, evaluation.folds, delegated);
  const all = partition(evaluation.facts, delegated, grouping);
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
  for (const [i, { accepted }] of inputs.entries()) {
    if (placements[i]?.covered) continue;
    summary.nodes += accepted.length;
    summary.supported += accepted.reduce((count, flag) => count + flag, 0);
  }
  for (const { partitions } of placements) {
    summary.partitions += partitions.length;
    for (const nodes of partitions) summary.delegated += nodes.length;
  }
  return summary;
}
