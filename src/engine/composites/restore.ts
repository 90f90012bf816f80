/** Restates the result for an inlined graph by the subgraphs and nodes of the file. Its figures stay as they are. */
import type { NodeRef, NodeResult, Result, SubgraphResult } from "../report.js";
import type { Origin } from "./inline.js";

const VERDICTS: NodeResult["verdict"][] = ["supported", "unknown", "unsupported"];

function trouble({ verdict, placement, hazards, covered }: NodeResult): number {
  return covered ? -1 : 4 * VERDICTS.indexOf(verdict) + 2 * Number(placement !== "backend") + Math.sign(hazards.length);
}

/** `written` has the nodes of the file. One that was inlined several times shows its worst outcome. */
export function restore(result: Result, origins: Origin[][], written: NodeResult[][]): Result {
  const worst = written.map((): NodeResult[] => []);
  const keep = ({ subgraph, node }: NodeRef, outcome: NodeResult): void => {
    const nodes = worst[subgraph] as NodeResult[];
    const rival = nodes[node];
    if (!rival || trouble(outcome) > trouble(rival)) nodes[node] = { ...outcome, index: node };
  };
  const originOf = ({ subgraph, node }: NodeRef): Origin => origins[subgraph]?.[node] as Origin;
  for (const [subgraph, { nodes }] of result.subgraphs.entries()) {
    for (const outcome of nodes) {
      const origin = originOf({ subgraph, node: outcome.index });
      keep(origin, outcome);
      for (let at = origin.parent; at; at = at.parent)
        keep(at, asInlined(written[at.subgraph]?.[at.node] as NodeResult, outcome));
    }
  }
  const subgraphs = result.subgraphs.map(
    ({ name }, i): SubgraphResult => ({
      name,
      partitions: [],
      nodes: (written[i] as NodeResult[]).map((node) => worst[i]?.[node.index] ?? node),
    }),
  );
  for (const [subgraph, { partitions }] of result.subgraphs.entries()) {
    for (const partition of partitions)
      addPartition(
        subgraphs,
        partition.map((node) => originOf({ subgraph, node })),
      );
  }
  const inFile = (at: NodeRef): NodeRef => ({ subgraph: originOf(at).subgraph, node: originOf(at).node });
  const distinct = (nodes: NodeRef[]): NodeRef[] => [
    ...new Map(nodes.map((at) => [`${at.subgraph}:${at.node}`, at])).values(),
  ];
  return {
    ...result,
    subgraphs,
    causes: result.causes.map((cause) => ({ ...cause, nodes: distinct(cause.nodes.map(inFile)) })),
    requirements: result.requirements.map((each) => ({
      ...each,
      values: each.values.map((value) => ({ ...value, ...inFile(value) })),
    })),
  };
}

/** A composite fares as the worst node of its body, where the reasons are. */
function asInlined(composite: NodeResult, { verdict, placement }: NodeResult): NodeResult {
  const placementReason = "The runtime puts the composite's body in its place.";
  return { ...composite, verdict, placement, placementReason, violations: [], hazards: [], inlined: true };
}

/** Each subgraph of the file lists its own nodes of the partition. */
function addPartition(subgraphs: SubgraphResult[], members: NodeRef[]): void {
  const bySubgraph = new Map<number, Set<number>>();
  for (const { subgraph, node } of members) bySubgraph.set(subgraph, (bySubgraph.get(subgraph) ?? new Set()).add(node));
  for (const [subgraph, nodes] of bySubgraph) subgraphs[subgraph]?.partitions.push([...nodes].sort((a, b) => a - b));
}
