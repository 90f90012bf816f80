/** What a change of rules does to one model. */
import type { NodeRef, NodeResult, Result, Summary } from "../../engine/report.js";
import type { Change } from "./diff.js";

export interface Impact {
  model: string;
  before: Summary;
  after: Summary;
  /** Nodes of one op to which the same happens. */
  nodes: { op: string; text: string; nodes: NodeRef[] }[];
}

function stateOf({ verdict, placement, hazards }: NodeResult): string {
  const where = {
    backend: "",
    none: "",
    cpu: " on the CPU",
    optimized: ", optimized",
    reference: ", on a reference kernel",
  }[placement];
  const risks = hazards.map(({ rule }) => rule.slice(rule.lastIndexOf("/") + 1)).join(", ");
  return `${verdict}${verdict === "supported" ? where : ""}${risks && ` with the hazard ${risks}`}`;
}

/** `undefined` if the model is not affected. */
export function impactOf(before: Result, after: Result, changes: Change[]): Impact | undefined {
  const remapped = new Set(changes.flatMap(({ kind, ops }) => (kind === "mapping" ? ops : [])));
  const groups = new Map<string, Impact["nodes"][number]>();
  for (const [subgraph, { nodes }] of after.subgraphs.entries()) {
    for (const node of nodes) {
      const [was, is] = [stateOf(before.subgraphs[subgraph]?.nodes[node.index] as NodeResult), stateOf(node)];
      const mapsAnew = node.verdict === "supported" && remapped.has(node.op);
      if (was === is && !mapsAnew) continue;
      const text = was === is ? "its op's mapping changed" : `was ${was}, is ${is}`;
      const group = groups.get(node.op + text) ?? { op: node.op, text, nodes: [] };
      group.nodes.push({ subgraph, node: node.index });
      groups.set(node.op + text, group);
    }
  }
  const same =
    groups.size === 0 &&
    before.summary.delegated === after.summary.delegated &&
    before.summary.partitions === after.summary.partitions;
  return same
    ? undefined
    : { model: after.model, before: before.summary, after: after.summary, nodes: [...groups.values()] };
}
