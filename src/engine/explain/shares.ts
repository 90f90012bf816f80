/** How much of a model's work a placement gives the backend, in all and for each signature. */
import type { Graph } from "../../model/graph.js";
import { type CallGraph, callGraphOf } from "../../model/inspect/calls.js";
import { MOST_WORK, nodeWork } from "../../model/inspect/work.js";
import type { SignatureResult, SubgraphResult, Summary } from "../report.js";

/** For each subgraph, the sets of nodes that the backend runs. */
type Placements = readonly { partitions: number[][] }[];

export interface ModelWork extends CallGraph {
  /** By subgraph and node, with the work of the subgraphs that the node calls. */
  ofNodes: Float64Array[];
  ofSubgraphs: number[];
}

const known = new WeakMap<Graph, ModelWork>();

export function workOf(graph: Graph): ModelWork {
  const work = known.get(graph) ?? measure(graph);
  known.set(graph, work);
  return work;
}

function measure(graph: Graph): ModelWork {
  const callGraph = callGraphOf(graph);
  const ofNodes = graph.subgraphs.map((each) => new Float64Array(each.nodes.map((node) => nodeWork(each, node))));
  const ofSubgraphs = ofNodes.map(() => 0);
  for (const index of callGraph.calleesFirst) {
    const works = ofNodes[index] as Float64Array;
    for (const { node, callee } of callGraph.calls[index] ?? [])
      (works[node] as number) += Math.min(MOST_WORK, ofSubgraphs[callee] as number);
    ofSubgraphs[index] = works.reduce((sum, each) => sum + each, 0);
  }
  return { ...callGraph, ofNodes, ofSubgraphs };
}

/** By subgraph. A node on the backend brings all that it calls; of any other, what the backend takes of its callees counts. */
function workTaken({ calls, calleesFirst, ofNodes, ofSubgraphs }: ModelWork, placements: Placements): number[] {
  const taken = ofNodes.map(() => 0);
  for (const index of calleesFirst) {
    const works = ofNodes[index] as Float64Array;
    const placed = new Uint8Array(works.length);
    let sum = 0;
    for (const nodes of placements[index]?.partitions ?? []) {
      for (const node of nodes) {
        placed[node] = 1;
        sum += works[node] as number;
      }
    }
    for (const { node, callee } of calls[index] ?? [])
      if (!placed[node]) sum += Math.min(MOST_WORK, taken[callee] as number);
    // Sums in another order may differ in their last digits.
    taken[index] = placed.includes(0) ? sum : (ofSubgraphs[index] as number);
  }
  return taken;
}

const DIGITS = 1e6;

/** Rounded, but never to 0 or 1. */
function fraction(part: number, whole: number): number {
  if (part >= whole || part === 0) return Number(part >= whole);
  return Math.min(DIGITS - 1, Math.max(1, Math.round((DIGITS * part) / whole))) / DIGITS;
}

/** The backend's share of the work of running each of the model's entry points once, from 0 to 1. */
export function shareOfWork(graph: Graph, placements: Placements): number {
  const work = workOf(graph);
  const sum = (bySubgraph: number[]): number => work.entries.reduce((total, i) => total + (bySubgraph[i] as number), 0);
  return fraction(sum(workTaken(work, placements)), sum(work.ofSubgraphs));
}

export function optimizedShare(graph: Graph, subgraphs: SubgraphResult[]): Pick<Summary, "optimizedWork"> {
  const optimized = subgraphs.map(({ nodes }) => ({
    partitions: [nodes.filter(({ placement }) => placement === "optimized").map(({ index }) => index)],
  }));
  return optimized.some(({ partitions }) => partitions[0]?.length)
    ? { optimizedWork: shareOfWork(graph, optimized) }
    : {};
}

/** A signature counts the nodes of its loops and branches, but a composite as one node. */
export function signaturesOf(graph: Graph, subgraphs: SubgraphResult[]): SignatureResult[] {
  if (graph.signatures.length === 0) return [];
  const work = workOf(graph);
  const taken = workTaken(work, subgraphs);
  const summaries: Summary[] = [];
  for (const index of work.calleesFirst) {
    const { nodes, partitions } = subgraphs[index] as SubgraphResult;
    const summary: Summary = {
      nodes: nodes.length,
      supported: nodes.reduce((count, { verdict }) => count + Number(verdict === "supported"), 0),
      delegated: partitions.reduce((count, { length }) => count + length, 0),
      partitions: partitions.length,
      work: fraction(taken[index] as number, work.ofSubgraphs[index] as number),
    };
    const calls = work.calls[index]?.filter(({ node }) => nodes[node]?.op !== "STABLEHLO_COMPOSITE");
    for (const callee of new Set(calls?.map((call) => call.callee)))
      for (const key of ["nodes", "supported", "delegated", "partitions"] as const)
        summary[key] = Math.min(Number.MAX_SAFE_INTEGER, summary[key] + (summaries[callee] as Summary)[key]);
    summaries[index] = summary;
  }
  return graph.signatures.flatMap(({ key, subgraph }) => {
    const summary = summaries[subgraph];
    return summary ? [{ key, subgraph, ...summary }] : [];
  });
}
