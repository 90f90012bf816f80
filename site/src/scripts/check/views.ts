/** A result as the page shows it, in the command's own sentences. This runs in the worker. */
import * as oprules from "#oprules";
import { OVERVIEW_HEADINGS } from "./headings.js";
import { type Layout, layOut } from "./layout.js";

const MAX_GROUPS = 25;
const MAX_OPERANDS = 40;

export interface Overview {
  backend: string;
  /** As `--backend` takes it. */
  target: string;
  verdict: oprules.Result["verdict"];
  share: number;
  nodes: string;
  work: string;
  runsAs: string;
  firstToFix: string;
}

export interface Reason {
  rule: string;
  path: string;
  message: string;
  found: string;
  because: string;
  fix: string;
}

export interface Finding {
  title: string;
  where: string;
  nodes: oprules.NodeRef[];
  layers: string;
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
  /** What is to be said of the model as a whole. */
  facts: string[];
  sections: { heading: string; findings: Finding[]; more: number }[];
  evidence: string[];
  subgraphs: string[];
  hasRefused: boolean;
  /** What the command prints. */
  text: string;
}

export interface NodeView {
  title: string;
  layer: string;
  placementReason: string;
  reasons: Reason[];
  operands: [side: string, name: string, type: string][];
}

const targetOf = (result: oprules.Result, pack: oprules.CompiledPack): string =>
  oprules.targetName(result, { packs: [pack], overview: false, style: oprules.PLAIN });

export function overviewOf(result: oprules.Result, pack: oprules.CompiledPack): Overview {
  const { nodes, delegated, supported, optimizedWork } = result.summary;
  const taken = result.placement === "partition" ? delegated : supported;
  return {
    backend: result.backend,
    target: targetOf(result, pack),
    verdict: result.verdict,
    share: nodes > 0 ? taken / nodes : 1,
    nodes: `${taken} (${oprules.percent(taken, nodes)})`,
    work: oprules.workShare(result.summary),
    runsAs:
      optimizedWork === undefined ? oprules.runsAs(result) : `${oprules.workShare({ work: optimizedWork })} optimized`,
    firstToFix: oprules.firstToFix(result),
  };
}

function reasonOf(violation: oprules.Violation | oprules.Hazard): Reason {
  const { rule, message, found, because = "", fix, undecided } = violation;
  const doubt = undecided && !oprules.statesFact(violation) ? " The rules cannot tell." : "";
  const risk = "effect" in violation ? ` Otherwise it ${oprules.EFFECTS[violation.effect]}.` : "";
  return {
    rule,
    path: oprules.rulePath(rule),
    message: message + risk + doubt,
    found: oprules.describeFound(found),
    because,
    fix,
  };
}

export function detailOf(result: oprules.Result, pack: oprules.CompiledPack): Detail {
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
        nodes,
        layers: oprules.nameLayers(result, nodes),
        note: gain,
        reasons: items.map(reasonOf),
      })),
  });
  const refusals = result.causes.filter((cause) => !oprules.isCompiled(result, cause));
  const explained = (group: oprules.Group & { key: string }): oprules.Group => ({ ...group, gain: group.key });
  return {
    headline: oprules.headline(result),
    facts: [
      ...oprules.compiledLines(result),
      ...(result.signatures.length > 1 ? result.signatures.slice(0, MAX_GROUPS) : []).map((each) =>
        signatureLine(result, each),
      ),
      ...oprules.requirementLines(result),
      ...(result.notes ?? []).map(({ message, fix }) => `${message} ${fix}`),
      ...oprules.droppedLines(result, oprules.PLAIN).map((line) => line.trim()),
      (refusals.length > 1 && oprules.jointGain(result)) || "",
    ].filter(Boolean),
    sections: [
      section("Refused, by what a fix would gain", refusals, (cause) => oprules.causeGroup(result, cause)),
      section("Supported, but left on the CPU", oprules.leftOutGroups(result), explained),
      section("On the CPU at no cost", oprules.bypassedGroups(result), explained),
      section("Accepted, but at risk", oprules.hazardGroups(result), (group) => group),
      section("At risk once the backend runs them", oprules.latentHazardGroups(result), (group) => group),
      section("On a reference kernel, which these cases avoid", oprules.slowKernelGroups(result), (group) => group),
    ].filter(({ findings }) => findings.length > 0),
    evidence: oprules.evidenceLines(result.evidence),
    subgraphs: result.subgraphs.map(({ name }, i) => `${i}${name && `: ${name}`}`),
    hasRefused: nextRefused(result) !== undefined,
    text: oprules.formatDetail(result, `${result.model} on ${pack.name} (${targetOf(result, pack)})`, oprules.PLAIN),
  };
}

function signatureLine({ placement }: oprules.Result, signature: oprules.Result["signatures"][number]): string {
  const { key, supported, nodes } = signature;
  return `${key}: ${placement === "partition" ? oprules.describeShare(signature) : `${supported} of ${oprules.count(nodes, "node")} supported.`}`;
}

/** Over all subgraphs, and after the last one the first again. */
export function nextRefused(
  { subgraphs }: oprules.Result,
  after: oprules.NodeRef = { subgraph: 0, node: -1 },
): oprules.NodeRef | undefined {
  const refused = subgraphs.flatMap(({ nodes }, subgraph) =>
    nodes.filter(({ verdict }) => verdict !== "supported").map(({ index }) => ({ subgraph, node: index })),
  );
  return refused.find(({ subgraph, node }) => (subgraph - after.subgraph || node - after.node) > 0) ?? refused[0];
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
  const { op, verdict, layer = "", placementReason, violations, hazards } = oprules.nodeAt(result, ref);
  const { nodes, tensors } = graph.subgraphs[ref.subgraph] as oprules.Subgraph;
  const operands = (["inputs", "outputs"] as const).flatMap((side) =>
    (nodes[ref.node]?.[side] ?? []).slice(0, MAX_OPERANDS).map((index, i): NodeView["operands"][number] => {
      const tensor = tensors[index];
      const type = tensor
        ? `${tensor.data ? "const " : ""}${tensor.type}[${(tensor.signature ?? tensor.shape).slice(0, MAX_OPERANDS)}]`
        : "omitted";
      return [`${side.slice(0, -1)} ${i}`, tensor?.name.slice(0, 300) ?? "", type];
    }),
  );
  return {
    title: `Node ${ref.node}, ${op}: ${verdict}`,
    layer,
    placementReason,
    reasons: [...violations, ...hazards].map(reasonOf),
    operands,
  };
}

/** The table of all backends, and then one backend's report. */
export function markdownOf(model: string, overviews: Overview[], { text }: Detail): string {
  const row = (cells: string[]): string => `| ${cells.map(oprules.escapeMarkdown).join(" | ")} |\n`;
  const rows = overviews.map((each) =>
    row([each.target, each.verdict, each.nodes, each.work, each.runsAs, each.firstToFix]),
  );
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const head = row(OVERVIEW_HEADINGS) + row(OVERVIEW_HEADINGS.map(() => "---"));
  return `## ${oprules.escapeMarkdown(model)}\n\n${head}${rows.join("")}\n${fence}text\n${text}${fence}\n`;
}
