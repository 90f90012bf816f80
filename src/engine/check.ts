/** One model on one backend: evaluate, place, and explain. */
import type { Graph } from "../model/graph.js";
import type { Backend } from "./backend.js";
import { isBlocked, rankCauses } from "./causes.js";
import { applyRules, evaluate, verdictOf } from "./evaluate.js";
import { ModelFacts, type NodeFacts } from "./facts.js";
import { availabilityGate, type Gate, schemaGate, staticGate } from "./gates.js";
import { chooseKernel } from "./kernels.js";
import { labelsOf } from "./labels.js";
import { type Layout, type Limits, limitsOf, place, type Standing, summarize } from "./place.js";
import type { NodeResult, Result, Summary } from "./report.js";
import { requirementsOf } from "./requirements.js";

const known = new WeakMap<Graph, ModelFacts>();

/**
 * A graph's facts, shared by all backends, for this one to work on next. `constant` reflects the folds of the one that
 * was evaluated last.
 */
export function factsOf(graph: Graph, backend: Backend): ModelFacts {
  const facts = known.get(graph) ?? new ModelFacts(graph, backend.prepare);
  known.set(graph, facts);
  backend.meter.turnTo(facts);
  return facts;
}

export function checkGraph(backend: Backend, graph: Graph, model: string): Result {
  const { id, placement, modelRules } = backend.pack;
  const facts = factsOf(graph, backend);
  const evaluations = evaluate(backend, facts);
  const { violations, hazards } = applyRules(backend, modelRules, "model", undefined, facts);
  const gates: Gate[] = [
    ...availabilityGate(backend),
    ...schemaGate(backend, graph),
    ...violations.map((violation) => ({ violation })),
    ...facts.subgraphs.flatMap((subgraph) => staticGate(backend, subgraph)),
  ];
  const standings = evaluations.map((evaluation, i): Standing => {
    const accepted = new Uint8Array(evaluation.nodes.length);
    for (const { index, verdict } of evaluation.nodes) if (verdict === "supported") accepted[index] = 1;
    return { evaluation, accepted, blocked: isBlocked(gates, i) };
  });
  const limits = limitsOf(backend);
  const layouts = place(backend, standings, limits);
  for (const [i, standing] of standings.entries()) {
    if (placement.kind === "partition") markDelegated(standing, layouts[i] as Layout, limits);
    else markWhole(backend, standing, layouts[i] as Layout);
  }
  const summary = summarize(standings, layouts);
  return {
    model,
    backend: id,
    parameters: backend.target,
    placement: placement.kind,
    verdict: modelVerdict(placement.kind, standings, gates, summary),
    summary,
    violations: gates.map(({ violation }) => violation),
    hazards: [...hazards],
    requirements: backend.brief ? [] : requirementsOf(backend, evaluations),
    evidence: backend.brief ? [] : labelsOf(backend, evaluations),
    causes: rankCauses(backend, standings, gates, limits),
    subgraphs: evaluations.map(({ facts, nodes }, i) => ({
      name: facts.name,
      partitions: layouts[i]?.partitions ?? [],
      nodes,
    })),
  };
}

function markDelegated({ evaluation, blocked }: Standing, layout: Layout, limits: Limits): void {
  const { nodes, folds } = evaluation;
  const mark = (partitions: number[][], change: (node: NodeResult) => void): void => {
    for (const members of partitions) for (const index of members) change(nodes[index] as NodeResult);
  };
  // The hazards of a node that the backend leaves out cannot strike.
  const leaveOut = (placementReason: string) => (node: NodeResult) =>
    Object.assign(node, { placementReason, hazards: [] });
  for (const node of nodes) {
    node.placement = "cpu";
    if (blocked && node.verdict === "supported")
      node.placementReason = "A rule about the whole graph keeps the backend from it.";
  }
  if (!blocked) for (const [index, { says }] of folds) (nodes[index] as NodeResult).placementReason = says;
  mark(layout.partitions, (node) => {
    node.placement = "backend";
  });
  mark(layout.tooSmall, leaveOut(`Its partition has fewer than ${limits.minNodes} nodes.`));
  const largest = limits.maxPartitions === 1 ? "largest partition" : `${limits.maxPartitions} largest partitions`;
  mark(layout.overCap, leaveOut(`The backend takes only the ${largest}.`));
}

function markWhole(backend: Backend, { evaluation }: Standing, layout: Layout): void {
  for (const node of evaluation.nodes) {
    if (node.verdict !== "supported") continue;
    if (backend.pack.placement.kind === "kernel")
      Object.assign(node, chooseKernel(backend, evaluation.facts.nodes[node.index] as NodeFacts, node.op));
    else if (layout.partitions.length > 0) node.placement = "backend";
    else node.placementReason = "The backend takes the whole model or nothing.";
  }
}

/** `unknown` where the undecided checks could change the answer. */
function modelVerdict(
  kind: Result["placement"],
  standings: Standing[],
  gates: Gate[],
  { nodes, delegated }: Summary,
): Result["verdict"] {
  const ofGates = verdictOf(gates.map(({ violation }) => violation));
  const some = (verdict: NodeResult["verdict"]): boolean =>
    ofGates === verdict ||
    standings.some(({ evaluation }) => evaluation.nodes.some((node) => node.verdict === verdict));
  if (delegated === nodes && ofGates === "supported") return "full";
  if (kind !== "partition") return some("unsupported") ? "none" : "unknown";
  if (delegated > 0) return some("unsupported") || !some("unknown") ? "partial" : "unknown";
  return ofGates === "unsupported" || !some("unknown") ? "none" : "unknown";
}
