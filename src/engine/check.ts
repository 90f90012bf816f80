/** One model on one backend: evaluate, place, and explain. */

import { dialectOf, wrongDialect } from "../model/dialects.js";
import type { Graph } from "../model/graph.js";
import type { Backend } from "./backend.js";
import { markCovered } from "./composites/covered.js";
import { inlineComposites } from "./composites/inline.js";
import { restore } from "./composites/restore.js";
import { ModelFacts, type NodeFacts } from "./conditions/facts.js";
import { applyRules, deferHazards, evaluate, verdictOf } from "./evaluate.js";
import { findCompilations } from "./explain/compiled.js";
import { droppedPartitions } from "./explain/dropped.js";
import { nameLayers } from "./explain/layers.js";
import { explainRefusals } from "./explain/refusals.js";
import { optimizedShare, signaturesOf } from "./explain/shares.js";
import { labelsOf } from "./labels.js";
import { loaderBlockers } from "./loader.js";
import { applyMappings } from "./mapping/trial.js";
import {
  availabilityBlockers,
  type Blocker,
  dynamicShapeBlockers,
  leftoverViolation,
  schemaBlockers,
} from "./placement/blockers.js";
import { isBlocked, rankCauses } from "./placement/causes.js";
import { chooseKernel } from "./placement/kernels.js";
import {
  hasFallback,
  limitsOf,
  type PartitionLimits,
  type PlacementInput,
  place,
  type SubgraphPlacement,
  summarize,
} from "./placement/place.js";
import { inlinableIn, pluginBlockers, withoutOmittedInputs } from "./placement/plugin.js";
import { type Judgement, mergeJudgements } from "./releases/merge.js";
import type { NodeResult, Result, Summary, Violation } from "./report.js";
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

function judge(backend: Backend, graph: Graph): Judgement {
  const modelRules = backend.pack.modelRules.filter(({ ofLoader }) => !ofLoader);
  const facts = factsOf(graph, backend);
  const evaluations = evaluate(backend, facts);
  for (const evaluation of evaluations) applyMappings(backend, evaluation);
  const { violations, hazards } = applyRules(backend, modelRules, "model", undefined, facts);
  const blockers: Blocker[] = [
    ...availabilityBlockers(backend),
    ...schemaBlockers(backend, graph),
    ...pluginBlockers(backend, graph, evaluations),
    ...loaderBlockers(backend, facts),
    ...violations.map((violation) => ({ violation })),
    ...facts.subgraphs.flatMap((subgraph) => dynamicShapeBlockers(backend, subgraph)),
  ];
  return { evaluations, blockers, hazards };
}

export function checkGraph(backend: Backend, graph: Graph, model: string): Result {
  return withInlining(backend, graph, (seen) => checkAsWritten(backend, seen, model));
}

/** Runs `check` on the graph that the backend gets, which may have the bodies of refused composites in their places. */
export function withInlining(backend: Backend, file: Graph, check: (seen: Graph) => Result): Result {
  const graph = backend.pack.placement.plugin ? withoutOmittedInputs(file) : file;
  if (backend.pack.placement.composites !== "inline" || graph.subgraphs.length < 2) return check(graph);
  const written = judgeReleases(backend, graph).evaluations.map(({ nodes }) => nodes);
  const inlinable = backend.pack.placement.plugin && inlinableIn(graph);
  const inlined = inlineComposites(graph, ({ subgraph, node }) => {
    const verdict = written[subgraph]?.[node]?.verdict;
    if (!inlinable) return verdict === "unsupported";
    // A plugin claims only what it is sure of.
    return verdict !== "supported" && inlinable({ subgraph, node });
  });
  return inlined ? restore(check(inlined.graph), inlined.origins, written) : check(graph);
}

function judgeReleases(backend: Backend, graph: Graph): Judgement {
  return mergeJudgements(
    backend,
    [...backend.older, backend].map((each) => judge(each, graph)),
  );
}

export function checkAsWritten(backend: Backend, graph: Graph, model: string): Result {
  if (dialectOf(graph) !== backend.pack.dialect) throw wrongDialect(backend.pack, graph);
  const { id, placement, caveat } = backend.pack;
  const { evaluations, blockers, hazards } = judgeReleases(backend, graph);
  explainRefusals(backend, graph, { evaluations, blockers, hazards });
  const inputs = evaluations.map((evaluation, i): PlacementInput => {
    const accepted = new Uint8Array(evaluation.nodes.length);
    for (const { index, verdict } of evaluation.nodes) if (verdict === "supported") accepted[index] = 1;
    return { evaluation, accepted, blocked: isBlocked(blockers, i) };
  });
  const limits = limitsOf(backend);
  const placements = place(backend, inputs, limits);
  for (const [i, input] of inputs.entries()) {
    if (placements[i]?.covered) markCovered(input.evaluation.nodes);
    else if (hasFallback(backend)) markDelegated(input, placements[i] as SubgraphPlacement, limits);
    else markWhole(backend, input, placements[i] as SubgraphPlacement);
  }
  const summary = summarize(inputs, placements);
  const subgraphs = evaluations.map(({ facts, nodes }, i) => ({
    name: facts.name,
    partitions: placements[i]?.partitions ?? [],
    nodes,
  }));
  if (placement.kind === "kernel" && summary.delegated > 0) Object.assign(summary, optimizedShare(graph, subgraphs));
  if (!backend.brief) nameLayers(graph, subgraphs);
  const violations = blockers.map(({ violation }) => violation);
  const verdict = modelVerdict(hasFallback(backend), inputs, blockers, summary);
  if (verdict === "none" && violations.length === 0 && placement.kind === "partition" && !hasFallback(backend))
    violations.push(leftoverViolation(backend, summary.nodes - summary.supported));
  const notes = backend.brief ? [] : notesOf(backend, graph);
  return {
    model,
    backend: id,
    parameters: backend.settings,
    placement: placement.kind,
    verdict,
    summary,
    signatures: backend.brief ? [] : signaturesOf(graph, subgraphs),
    violations,
    hazards: [...hazards],
    ...(notes.length > 0 && { notes }),
    ...(caveat && summary.delegated > 0 && { caveat }),
    requirements: backend.brief ? [] : requirementsOf(backend, evaluations),
    evidence: backend.brief ? [] : labelsOf(backend, evaluations),
    ...rankCauses(backend, inputs, blockers, limits, summary),
    ...droppedPartitions(backend, inputs, placements, limits),
    ...findCompilations(backend, graph, subgraphs),
    subgraphs,
  };
}

function notesOf(backend: Backend, graph: Graph): Violation[] {
  const { violations, hazards } = applyRules(backend, backend.pack.notes, "model", undefined, factsOf(graph, backend));
  return [...violations, ...hazards];
}

function markDelegated(
  { evaluation, blocked }: PlacementInput,
  placed: SubgraphPlacement,
  limits: PartitionLimits,
): void {
  const { nodes, folds } = evaluation;
  const mark = (partitions: number[][], change: (node: NodeResult) => void): void => {
    for (const members of partitions) for (const index of members) change(nodes[index] as NodeResult);
  };
  const leaveOut = (placementReason: string) => (node: NodeResult) =>
    deferHazards(Object.assign(node, { placementReason }));
  for (const node of nodes) {
    node.placement = "cpu";
    if (blocked && node.verdict === "supported")
      node.placementReason = "A rule about the whole graph keeps the backend from it.";
  }
  if (!blocked) for (const [index, { says }] of folds) (nodes[index] as NodeResult).placementReason = says;
  mark(placed.partitions, (node) => {
    node.placement = "backend";
  });
  mark(placed.tooSmall, leaveOut(`Its partition has fewer than ${limits.minNodes} nodes.`));
  const largest = limits.maxPartitions === 1 ? "largest partition" : `${limits.maxPartitions} largest partitions`;
  mark(placed.overCap, leaveOut(`The backend takes only the ${largest}.`));
}

function markWhole(backend: Backend, { evaluation }: PlacementInput, placed: SubgraphPlacement): void {
  for (const node of evaluation.nodes) {
    if (node.verdict !== "supported") continue;
    if (backend.pack.placement.kind === "kernel")
      Object.assign(node, chooseKernel(backend, evaluation.facts.nodes[node.index] as NodeFacts, node.op));
    else if (placed.partitions.length > 0) node.placement = "backend";
    else node.placementReason = "The backend takes the whole model or nothing.";
  }
}

/** `unknown` where the undecided checks could change the answer. */
function modelVerdict(
  canShare: boolean,
  inputs: PlacementInput[],
  blockers: Blocker[],
  { nodes, delegated }: Summary,
): Result["verdict"] {
  const ofBlockers = verdictOf(blockers.map(({ violation }) => violation));
  const some = (verdict: NodeResult["verdict"]): boolean =>
    ofBlockers === verdict ||
    inputs.some(({ evaluation }) => evaluation.nodes.some((node) => node.verdict === verdict));
  if (delegated === nodes && ofBlockers === "supported") return "full";
  if (!canShare) return some("unsupported") ? "none" : "unknown";
  if (delegated > 0) return some("unsupported") || !some("unknown") ? "partial" : "unknown";
  return ofBlockers === "unsupported" || !some("unknown") ? "none" : "unknown";
}
