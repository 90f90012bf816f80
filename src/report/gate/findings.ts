/** A result as the list that gates, baselines and CI formats work on: one entry for each op and rule. */
import type { FindingCount, Hazard, NodeRef, Result, Violation } from "../../engine/report.js";

export interface Finding extends FindingCount {
  nodes: NodeRef[];
  /** As reported for the first of them. */
  example: Violation | Hazard;
}

export const WHOLE_MODEL = "model";

export const findingKey = ({ op, rule, kind }: Omit<FindingCount, "count">): string => `${op}\0${rule}\0${kind}`;
export const countOf = ({ op, rule, kind, count }: FindingCount): FindingCount => ({ op, rule, kind, count });

/** Whether a finding can fail a gate. One that is left to the driver cannot. */
export const isGated = ({ example }: Finding): boolean => !("effect" in example) || example.effect !== "driver-decides";

export function findingsOf({ violations, hazards, subgraphs }: Result): Finding[] {
  const findings = new Map<string, Finding>();
  // Nodes of an op that the pack lacks share one violation, and a huge model may have very many.
  let last: Finding | undefined;
  const add = (op: string, example: Violation | Hazard, at?: NodeRef): void => {
    if (last?.example !== example || last.op !== op) {
      const kind = "effect" in example ? "hazard" : example.undecided ? "unknown" : "unsupported";
      const key = findingKey({ op, rule: example.rule, kind });
      last = findings.get(key) ?? { op, rule: example.rule, kind, count: 0, nodes: [], example };
      findings.set(key, last);
    }
    last.count++;
    if (at) last.nodes.push(at);
  };
  for (const entry of [...violations, ...hazards]) add(WHOLE_MODEL, entry);
  for (const [subgraph, { nodes }] of subgraphs.entries()) {
    for (const node of nodes) {
      if (node.violations.length + node.hazards.length === 0 || node.bypassed) continue;
      for (const entry of node.violations) add(node.op, entry, { subgraph, node: node.index });
      for (const entry of node.hazards) add(node.op, entry, { subgraph, node: node.index });
    }
  }
  return [...findings.values()];
}
