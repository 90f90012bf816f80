/**
 * TFLite's partitioner. It takes the first node that is ready to run, then every node of the same side that is or
 * becomes ready, and then changes sides. With a queue for each side, that takes linear time.
 */
import { ModelError } from "../../model/error.js";
import type { NodeFacts, SubgraphFacts } from "../conditions/facts.js";

/** What must run before what, as lists of successors packed into one array. */
interface Order {
  /** The successors of node `i` are `successors[starts[i]]` up to `successors[starts[i + 1]]`. */
  starts: Int32Array;
  successors: Int32Array;
  predecessorCounts: Int32Array;
  /** Set once a walk has reached every node. */
  isAcyclic: boolean;
}

const orders = new WeakMap<SubgraphFacts, Order>();

/** `consecutive` is what LiteRT does for a compiler plugin: any other node in the file's order ends a partition. */
export type Grouping = "dependencies" | "consecutive";

/** The delegated node sets in the order in which they run, each sorted. */
export function partition(subgraph: SubgraphFacts, delegated: Uint8Array, grouping?: Grouping): number[][] {
  if (grouping === "consecutive") return consecutiveRuns(delegated);
  const order = orders.get(subgraph) ?? orderOf(subgraph);
  if (order.isAcyclic && !delegated.includes(1)) return [];
  if (order.isAcyclic && !delegated.includes(0)) return [subgraph.nodes.map(({ index }) => index)];
  const { starts, successors, predecessorCounts } = order;
  const waiting = predecessorCounts.slice();
  const ready: [number[], number[]] = [[], []];
  const enqueue = (node: number): unknown => ready[delegated[node] ? 1 : 0].push(node);
  for (let node = 0; node < waiting.length; node++) if (waiting[node] === 0) enqueue(node);
  const partitions: number[][] = [];
  let placed = 0;
  for (let side: 0 | 1 = delegated[waiting.indexOf(0)] ? 1 : 0; ready[side].length > 0; side = side ? 0 : 1) {
    const nodes = ready[side];
    // The loop reaches the nodes that it appends.
    for (const node of nodes) {
      for (let edge = starts[node] as number; edge < (starts[node + 1] as number); edge++) {
        const next = successors[edge] as number;
        if (--(waiting[next] as number) === 0) enqueue(next);
      }
    }
    placed += nodes.length;
    if (side) partitions.push(nodes.length > 1 ? nodes.sort((a, b) => a - b) : nodes);
    ready[side] = [];
  }
  if (placed < waiting.length) {
    const stuck = waiting.findIndex((count) => count > 0);
    throw new ModelError(
      `The model is damaged: node ${stuck} of subgraph ${subgraph.index} is on or behind a cycle, so it can never run.`,
    );
  }
  order.isAcyclic = true;
  return partitions;
}

function consecutiveRuns(delegated: Uint8Array): number[][] {
  const runs: number[][] = [];
  for (let node = 0; node < delegated.length; node++) {
    if (delegated[node] && !delegated[node - 1]) runs.push([]);
    if (delegated[node]) runs.at(-1)?.push(node);
  }
  return runs;
}

function isStateful(node: NodeFacts, hasResources: boolean): boolean {
  if (node.subgraph.model.prepare(node, "stateful") !== false) return true;
  return (
    hasResources && [...node.inputs, ...node.outputs].some((tensor) => tensor.present && tensor.type === "RESOURCE")
  );
}

/** Pairs of nodes, flat: each `from` is followed by its `to`. */
function edgesOf(facts: SubgraphFacts): number[] {
  const { nodes, tensors, controlEdges } = facts.subgraph;
  const producers = new Int32Array(tensors.length).fill(-1);
  nodes.forEach((node, index) => {
    // TensorFlow 1 closes a loop with this op, whose result belongs to the next pass.
    if (node.op !== "NextIteration") for (const tensor of node.outputs) producers[tensor] = index;
  });
  const edges = controlEdges?.flat() ?? [];
  const hasResources = tensors.some(({ type }) => type === "RESOURCE");
  let lastStateful = -1;
  for (const node of facts.nodes) {
    for (const tensor of node.node.inputs) {
      const from = producers[tensor] ?? -1;
      if (from >= 0) edges.push(from, node.index);
    }
    if (controlEdges || !isStateful(node, hasResources)) continue;
    if (lastStateful >= 0) edges.push(lastStateful, node.index);
    lastStateful = node.index;
  }
  return edges;
}

function orderOf(facts: SubgraphFacts): Order {
  const edges = edgesOf(facts);
  const count = facts.nodes.length;
  const order = {
    starts: new Int32Array(count + 1),
    successors: new Int32Array(edges.length / 2),
    predecessorCounts: new Int32Array(count),
    isAcyclic: false,
  };
  const { starts, successors, predecessorCounts } = order;
  for (let i = 0; i < edges.length; i += 2) {
    (starts[edges[i] as number] as number)++;
    (predecessorCounts[edges[i + 1] as number] as number)++;
  }
  // Each start first marks the end of its list, and moves back as the list is filled.
  for (let node = 1; node <= count; node++) (starts[node] as number) += starts[node - 1] as number;
  for (let i = 0; i < edges.length; i += 2)
    successors[--(starts[edges[i] as number] as number)] = edges[i + 1] as number;
  orders.set(facts, order);
  return order;
}
