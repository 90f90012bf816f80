/** A result as the list that gates, baselines and CI formats work on: one entry for each op and rule. */
import type { FindingCount, Hazard, NodeRef, Result, Violation } from "../engine/report.js";

export interface Finding extends FindingCount {
  nodes: NodeRef[];
  /** As reported for the first of them. */
  example: Violation | Hazard;
}

export const WHOLE_MODEL = "model";

export const keyOf = ({ op, rule, kind }: Omit<FindingCount, "count">): string => `${op}\0${rule}\0${kind}`;
export const countOf = ({ op, rule, kind, count }: FindingCount): FindingCount => ({ op, rule, kind, count });

/** Whether a finding can fail a gate. One that is left to the driver cannot. */
export const isGated = ({ example }: Finding): boolean => !("effect" in example) || example.effect !== "driver-decides";

export function findingsOf({ violations, hazards, subgraphs }: Result): Finding[] {
  const findings = new Map<string, Finding>();
  const add = (op: string, example: Violation | Hazard, at?: NodeRef): void => {
    const kind = "effect" in example ? "hazard" : example.undecided ? "unknown" : "unsupported";
    const key = keyOf({ op, rule: example.rule, kind });
    const finding = findings.get(key) ?? { op, rule: example.rule, kind, count: 0, nodes: [], example };
    if (finding.count++ === 0) findings.set(key, finding);
    if (at) finding.nodes.push(at);
  };
  for (const entry of [...violations, ...hazards]) add(WHOLE_MODEL, entry);
  for (const [subgraph, { nodes }] of subgraphs.entries()) {
    for (const node of nodes) {
      for (const entry of node.violations) add(node.op, entry, { subgraph, node: node.index });
      for (const entry of node.hazards) add(node.op, entry, { subgraph, node: node.index });
    }
  }
  return [...findings.values()];
}
