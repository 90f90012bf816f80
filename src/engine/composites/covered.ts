/** The bodies of composites that a backend takes whole. Their nodes never run, so they are not judged or counted. */
import type { Graph } from "../../model/graph.js";
import { ANY_COMPOSITE } from "../../model/op-pattern.js";
import { workOf } from "../explain/shares.js";
import type { NodeResult } from "../report.js";

/** The subgraphs that only taken composites reach. `takenIn` gives the nodes taken of a subgraph with composites. */
export function coveredSubgraphs(graph: Graph, takenIn: (subgraph: number) => Set<number>): Set<number> {
  const covered = new Set<number>();
  if (graph.subgraphs.length < 2) return covered;
  const { calls, calleesFirst, entries } = workOf(graph);
  const running = new Set(entries);
  for (const index of calleesFirst.toReversed()) {
    if (!running.has(index)) {
      covered.add(index);
      continue;
    }
    let taken: Set<number> | undefined;
    for (const { node, callee } of calls[index] ?? []) {
      const isComposite = graph.subgraphs[index]?.nodes[node]?.op === ANY_COMPOSITE;
      if (isComposite) taken ??= takenIn(index);
      if (!isComposite || !taken?.has(node)) running.add(callee);
    }
  }
  return covered;
}

export function markCovered(nodes: NodeResult[]): void {
  for (const node of nodes) {
    node.verdict = "supported";
    node.placement = "backend";
    node.placementReason = "It is inside a composite that the backend takes whole.";
    node.violations = [];
    node.hazards = [];
    node.covered = true;
    delete node.latentHazards;
  }
}
