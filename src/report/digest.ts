/** A result in sentences and groups, which each format lays out in its own way. The text in it is not escaped. */
import { builtInRule } from "../engine/built-in-rules.js";
import { nodeNumber } from "../engine/explain/words.js";
import type { Cause, Hazard, NodeRef, NodeResult, Result, Violation } from "../engine/report.js";
import { gainOf } from "./gains.js";
import { count } from "./style.js";

export { showFound } from "./found.js";
export { countOptimized, headline } from "./headline.js";

const MAX_NODES_NAMED = 8;

/** Nodes of which the same is to be said. `items` are those of the first node. */
export interface Group<T extends Violation = Violation> {
  title: string;
  nodes: NodeRef[];
  items: readonly T[];
  /** What removing it would gain, as a sentence. */
  gain?: string;
}

export const nodeAt = ({ subgraphs }: Result, { subgraph, node }: NodeRef): NodeResult =>
  subgraphs[subgraph]?.nodes[node] as NodeResult;

/** `3, 7, 1:4`: a node outside the first subgraph is given with its subgraph's number. */
export function nameNodes(nodes: readonly NodeRef[]): string {
  const names = nodes.slice(0, MAX_NODES_NAMED).map(nodeNumber);
  const rest = nodes.length - names.length;
  return `${nodes.length === 1 ? "node" : "nodes"} ${names.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

export function titleOf(result: Result, nodes: NodeRef[]): string {
  const ops = [...new Set(nodes.map((ref) => nodeAt(result, ref).op))];
  return ops.length > 3 ? `${ops.slice(0, 3).join(", ")} and ${count(ops.length - 3, "other op")}` : ops.join(", ");
}

export function causeGroup(result: Result, cause: Cause): Group {
  const { nodes, rules } = cause;
  const ofModel = result.violations.find(({ rule }) => rule === rules[0]);
  const items = ofModel ? [ofModel] : nodeAt(result, nodes[0] as NodeRef).violations;
  return { title: titleOf(result, nodes) || "The model", nodes, items, gain: gainOf(result, cause) };
}

/** Groups nodes by the key that `entries` gives for each thing to be said of them, largest group first. */
function groupNodes<T extends Violation>(
  result: Result,
  concerns: (node: NodeResult) => unknown,
  entries: (node: NodeResult) => [key: string, items: readonly T[]][],
): (Group<T> & { key: string })[] {
  const groups = new Map<string, Omit<Group<T>, "title">>();
  for (const [subgraph, { nodes }] of result.subgraphs.entries()) {
    for (const node of nodes.filter(concerns)) {
      for (const [key, items] of entries(node)) {
        if (!groups.has(key)) groups.set(key, { nodes: [], items });
        groups.get(key)?.nodes.push({ subgraph, node: node.index });
      }
    }
  }
  return [...groups]
    .map(([key, group]) => ({ ...group, key, title: titleOf(result, group.nodes) }))
    .sort((a, b) => b.nodes.length - a.nodes.length);
}

export function hazardGroups(result: Result): Group<Hazard>[] {
  const ofModel = result.hazards.map((hazard) => ({ title: "The model", nodes: [], items: [hazard] }));
  return [
    ...ofModel,
    ...groupNodes(
      result,
      ({ hazards }) => hazards.length > 0,
      ({ hazards }) => hazards.map((hazard) => [`${hazard.rule}${hazard.undecided}`, [hazard]]),
    ),
  ];
}

/** As many as `hazardGroups` gives. */
export function countHazards({ hazards, subgraphs }: Result): number {
  const kinds = new Set<string>();
  for (const { nodes } of subgraphs)
    for (const node of nodes) for (const { rule, undecided } of node.hazards) kinds.add(`${rule}${undecided}`);
  return hazards.length + kinds.size;
}

/** The hazards of nodes that the backend does not run yet. */
export function latentHazardGroups(result: Result): Group<Hazard>[] {
  return groupNodes(
    result,
    (node) => node.latentHazards,
    ({ latentHazards = [] }) => latentHazards.map((hazard) => [hazard.rule, [hazard]]),
  );
}

/** Nodes that are refused at no cost. Each group's `key` is the reason. */
export function bypassedGroups(result: Result): (Group & { key: string })[] {
  return groupNodes(
    result,
    (node) => node.bypassed,
    (node) => [[node.placementReason, []]],
  );
}

/** Whether a cause is about nodes that a compiler has already made, which no change to them would help. */
export function isCompiled({ compiled = [] }: Result, { nodes: [first] }: Cause): boolean {
  return compiled.some(({ nodes }) =>
    nodes.some(({ subgraph, node }) => subgraph === first?.subgraph && node === first.node),
  );
}

/** Supported nodes that stay on the CPU. Each group's `key` is the reason. */
export function leftOutGroups(result: Result): (Group & { key: string })[] {
  return groupNodes(
    result,
    ({ verdict, placement }) => verdict === "supported" && placement === "cpu",
    (node) => [[node.placementReason, []]],
  );
}

/** Nodes on a reference kernel that an optimized one could take. */
export function slowKernelGroups(result: Result): Group[] {
  return groupNodes(
    result,
    (node) => node.toOptimize,
    ({ toOptimize = [] }) => [[toOptimize.map(({ rule }) => rule).join(), toOptimize]],
  );
}

export const EFFECTS: Record<Hazard["effect"], string> = {
  "aborts-setup": "aborts the set-up",
  "wrong-results": "gives wrong results",
  "driver-decides": "is left to the driver",
};

export function requirementLines({ requirements }: Result): string[] {
  return requirements
    .filter(({ values, undecided }) => values.length > 0 || undecided)
    .map(({ says, values, undecided }) => {
      const needs = values.map((need) => `${need.value} (${need.op}, ${nameNodes([need])})`);
      return `${says.replace(/\.$/, "")}: ${[...needs, ...(undecided ? [needs.length > 0 ? "perhaps more" : "unknown"] : [])].join(", ")}.`;
    });
}

export const statesFact = ({ rule }: Violation): boolean => builtInRule(rule)?.statesFact ?? false;
