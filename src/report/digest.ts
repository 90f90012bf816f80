/** A result in sentences and groups, which each format lays out in its own way. The text in it is not escaped. */
import { builtInRule } from "../engine/built-in-rules.js";
import type { Cause, Found, Hazard, NodeRef, NodeResult, Result, Violation } from "../engine/report.js";
import { count, percent } from "./style.js";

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

export function countOptimized({ subgraphs }: Result): number {
  return subgraphs.reduce(
    (total, { nodes }) => total + nodes.filter(({ placement }) => placement === "optimized").length,
    0,
  );
}

/** The answer in one sentence. */
export function headline(result: Result): string {
  const { nodes, supported, delegated, partitions } = result.summary;
  const all = nodes === 1 ? "The one node is" : `All ${nodes} nodes are`;
  const share = (part: number): string => `${part} of ${count(nodes, "node")} (${percent(part, nodes)})`;
  if (nodes === 0 && result.verdict === "full") return "The model has no nodes.";
  if (result.placement === "partition") {
    const doubt = result.verdict === "unknown" ? " The rules cannot tell about the rest." : "";
    if (delegated === 0)
      return doubt
        ? "The rules cannot tell whether any node is delegated."
        : `None of ${count(nodes, "node")} is delegated.`;
    return `${delegated === nodes ? all : `${share(delegated)} ${delegated === 1 ? "is" : "are"}`} delegated, in ${count(partitions, "partition")}.${doubt}`;
  }
  if (result.verdict !== "full")
    return `${result.verdict === "none" ? "The model is refused" : "The rules cannot tell whether the model is accepted"}, with ${share(supported)} supported.`;
  const optimized = countOptimized(result);
  return `${all} supported${optimized > 0 ? `, ${optimized} (${percent(optimized, nodes)}) with an optimized kernel` : ""}.`;
}

/** `3, 7, 1:4`: a node outside the first subgraph is given with its subgraph's number. */
export function nameNodes(nodes: readonly NodeRef[]): string {
  const names = nodes
    .slice(0, MAX_NODES_NAMED)
    .map(({ subgraph, node }) => (subgraph === 0 ? `${node}` : `${subgraph}:${node}`));
  const rest = nodes.length - names.length;
  return `${nodes.length === 1 ? "node" : "nodes"} ${names.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

function showValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(showValue).join(", ")}]`;
  return value === null ? "(not in the file)" : value === "" ? '""' : String(value);
}

export function showFound(found: Found): string {
  return Object.entries(found)
    .map(([label, value]) => `${label} = ${showValue(value)}`)
    .join(", ");
}

function titleOf(result: Result, nodes: NodeRef[]): string {
  const ops = [...new Set(nodes.map((ref) => nodeAt(result, ref).op))];
  return ops.length > 3 ? `${ops.slice(0, 3).join(", ")} and ${count(ops.length - 3, "other op")}` : ops.join(", ");
}

function gainOf({ summary: before, placement }: Result, { after, nodes }: Cause): string | undefined {
  if (!after) return undefined;
  const subject =
    nodes.length === 0 ? "Fix this" : nodes.length === 1 ? "Fix this node" : `Fix these ${nodes.length} nodes`;
  if (placement !== "partition") return after.delegated > 0 ? `${subject}: the model is accepted.` : undefined;
  const [from, to] = [before, after].map(({ delegated, nodes }) => percent(delegated, nodes));
  const changes = [];
  if (from !== to) changes.push(`${from} becomes ${to}`);
  else if (after.delegated !== before.delegated)
    changes.push(`${before.delegated} delegated nodes become ${after.delegated}`);
  if (after.partitions !== before.partitions && before.partitions > 0)
    changes.push(
      `${count(before.partitions, "partition")} ${before.partitions === 1 ? "becomes" : "become"} ${after.partitions}`,
    );
  return changes.length > 0 ? `${subject}: ${changes.join(", ")}.` : undefined;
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
