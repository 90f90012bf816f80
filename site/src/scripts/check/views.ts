/** A result as the page shows it, in the command's own sentences. This runs in the worker. */
import * as oprules from "#oprules";
import { type Layout, layOut } from "./layout.js";

const MAX_GROUPS = 25;
const MAX_OPERANDS = 40;

export interface Overview {
  verdict: oprules.Result["verdict"];
  share: number;
  nodes: string;
  runsAs: string;
  firstToFix: string;
}

export interface Reason {
  rule: string;
  path: string;
  message: string;
  found: string;
  fix: string;
}

export interface Finding {
  title: string;
  where: string;
  first?: oprules.NodeRef;
  note?: string;
  reasons: Reason[];
}

export interface Drawing extends Layout {
  name: string;
  /** `partition` is -1 for a node that the backend does not run. */
  nodes: (Pick<oprules.NodeResult, "op" | "verdict" | "placement"> & { partition: number; risky: boolean })[];
}

export interface Detail {
  headline: string;
  requirements: string[];
  sections: { heading: string; findings: Finding[]; more: number }[];
  subgraphs: string[];
}

export interface NodeView {
  title: string;
  placementReason: string;
  reasons: Reason[];
  operands: [side: string, name: string, type: string][];
}

export function overviewOf(result: oprules.Result): Overview {
  const { nodes, delegated, supported } = result.summary;
  const taken = result.placement === "partition" ? delegated : supported;
  return {
    verdict: result.verdict,
    share: nodes > 0 ? taken / nodes : 1,
    nodes: `${taken} (${oprules.percent(taken, nodes)})`,
    runsAs: oprules.runsAs(result),
    firstToFix: oprules.firstToFix(result),
  };
}

function reasonOf(violation: oprules.Violation | oprules.Hazard): Reason {
  const { rule, message, found, fix, undecided } = violation;
  const doubt = undecided && !oprules.statesFact(violation) ? " The rules cannot tell." : "";
  const risk = "effect" in violation ? ` Otherwise it ${oprules.EFFECTS[violation.effect]}.` : "";
  return { rule, path: oprules.rulePath(rule), message: message + risk + doubt, found: oprules.showFound(found), fix };
}

export function detailOf(result: oprules.Result): Detail {
  const section = <T>(
    heading: string,
    items: T[],
    groupOf: (item: T) => oprules.Group,
  ): Detail["sections"][number] => ({
    heading,
    more: Math.max(0, items.length - MAX_GROUPS),
    findings: items
      .slice(0, MAX_GROUPS)
      .map(groupOf)
      .map(({ title, nodes, items, gain }) => ({
        title,
        where: nodes.length > 0 ? oprules.nameNodes(nodes) : "",
        first: nodes[0],
        note: gain,
        reasons: items.map(reasonOf),
      })),
  });
  return {
    headline: oprules.headline(result),
    requirements: oprules.requirementLines(result),
    sections: [
      section("Refused, by what a fix would gain", result.causes, (cause) => oprules.causeGroup(result, cause)),
      section("Supported, but left on the CPU", oprules.leftOutGroups(result), (group) => ({
        ...group,
        gain: group.key,
      })),
      section("Accepted, but at risk", oprules.hazardGroups(result), (group) => group),
      section("On a reference kernel, which these cases avoid", oprules.slowKernelGroups(result), (group) => group),
    ].filter(({ findings }) => findings.length > 0),
    subgraphs: result.subgraphs.map(({ name }, i) => `${i}${name && `: ${name}`}`),
  };
}

export function drawingOf(result: oprules.Result, graph: oprules.Graph, subgraph: number): Drawing {
  const { name = "", nodes = [], partitions = [] } = result.subgraphs[subgraph] ?? {};
  const partitionOf = new Map(partitions.flatMap((members, i) => members.map((index) => [index, i] as const)));
  return {
    name,
    ...layOut(graph.subgraphs[subgraph] as oprules.Subgraph),
    nodes: nodes.map(({ index, op, verdict, placement, hazards }) => ({
      op,
      verdict,
      placement,
      partition: partitionOf.get(index) ?? -1,
      risky: hazards.length > 0,
    })),
  };
}

export function nodeViewOf(result: oprules.Result, graph: oprules.Graph, ref: oprules.NodeRef): NodeView {
  const { op, verdict, placementReason, violations, hazards } = oprules.nodeAt(result, ref);
  const { nodes, tensors } = graph.subgraphs[ref.subgraph] as oprules.Subgraph;
  const operands = (["inputs", "outputs"] as const).flatMap((side) =>
    (nodes[ref.node]?.[side] ?? []).slice(0, MAX_OPERANDS).map((index, i): NodeView["operands"][number] => {
      const tensor = tensors[index];
      // Values are left out: the file is not open any more.
      const type = tensor
        ? `${tensor.data ? "const " : ""}${tensor.type}[${(tensor.signature ?? tensor.shape).slice(0, MAX_OPERANDS)}]`
        : "omitted";
      return [`${side.slice(0, -1)} ${i}`, tensor?.name.slice(0, 300) ?? "", type];
    }),
  );
  return {
    title: `Node ${ref.node}, ${op}: ${verdict}`,
    placementReason,
    reasons: [...violations, ...hazards].map(reasonOf),
    operands,
  };
}
