/** Puts the bodies of composites in their places, as LiteRT does for those that a compiler plugin refuses. */
import { ModelError } from "../../model/error.js";
import type { Graph, Node, Subgraph, Tensor } from "../../model/graph.js";
import { callGraphOf } from "../../model/inspect/calls.js";
import { ANY_COMPOSITE } from "../../model/op-pattern.js";
import type { NodeRef } from "../report.js";

/** Bodies that call one another can multiply without bound. */
const MAX_ADDED = 500_000;

/** Where a node of an inlined graph is in the file. */
export interface Origin extends NodeRef {
  /** The composite that it came out of. */
  parent?: Origin;
}

export interface Inlined {
  /** Subgraphs and their own tensors keep their indices. A body that nothing calls any more is empty. */
  graph: Graph;
  /** By subgraph and node of `graph`. */
  origins: Origin[][];
}

/** Whether the body can take the node's place by renaming tensors alone. */
function fits({ inputs, outputs }: Node, body: Subgraph): boolean {
  const written = new Set(body.nodes.flatMap((node) => node.outputs));
  return (
    body.inputs.length === inputs.length &&
    body.outputs.length === outputs.length &&
    body.outputs.every((tensor) => written.delete(tensor))
  );
}

/** Gives nothing if no composite is to be inlined. */
export function inlineComposites(graph: Graph, isRefused: (at: NodeRef) => boolean): Inlined | undefined {
  const { calls, calleesFirst, entries } = callGraphOf(graph);
  const bodies = graph.subgraphs.map(({ nodes }, subgraph) => {
    const inlined = calls[subgraph]?.filter(
      ({ node, callee }) =>
        nodes[node]?.op === ANY_COMPOSITE &&
        isRefused({ subgraph, node }) &&
        fits(nodes[node], graph.subgraphs[callee] as Subgraph),
    );
    return new Map(inlined?.map(({ node, callee }) => [node, callee]));
  });
  if (bodies.every(({ size }) => size === 0)) return undefined;

  const called = new Set(entries);
  const reached = new Set(entries);
  for (const index of calleesFirst.toReversed()) {
    for (const { node, callee } of reached.has(index) ? (calls[index] ?? []) : []) {
      reached.add(callee);
      if (!bodies[index]?.has(node)) called.add(callee);
    }
  }
  const expander = new Expander(graph, bodies);
  const expanded = graph.subgraphs.map((subgraph, index) =>
    called.has(index)
      ? expander.expand(index)
      : { subgraph: { ...subgraph, nodes: [], controlEdges: [] }, origins: [] },
  );
  return {
    graph: { ...graph, subgraphs: expanded.map(({ subgraph }) => subgraph) },
    origins: expanded.map(({ origins }) => origins),
  };
}

class Expander {
  private added = 0;

  /** `bodies` has, for each subgraph, the body of each node to be inlined. */
  constructor(
    private readonly graph: Graph,
    private readonly bodies: Map<number, number>[],
  ) {}

  expand(index: number): { subgraph: Subgraph; origins: Origin[] } {
    const host = this.graph.subgraphs[index] as Subgraph;
    const tensors = [...host.tensors];
    const nodes: Node[] = [];
    const origins: Origin[] = [];
    const copy = (subgraph: number, renamed: number[], parent?: Origin): void => {
      const rename = (list: number[]): number[] => list.map((tensor) => renamed[tensor] ?? -1);
      for (const [node, written] of (this.graph.subgraphs[subgraph] as Subgraph).nodes.entries()) {
        const [inputs, outputs] = [rename(written.inputs), rename(written.outputs)];
        const placed = { ...written, inputs, outputs, intermediates: rename(written.intermediates) };
        const origin = { subgraph, node, parent };
        const body = this.bodies[subgraph]?.get(node);
        if (body === undefined) {
          nodes.push(placed);
          origins.push(origin);
        } else copy(body, this.bind(placed, this.graph.subgraphs[body] as Subgraph, tensors), origin);
      }
    };
    copy(index, [...host.tensors.keys()]);
    const controlEdges = this.bodies[index]?.size ? undefined : host.controlEdges;
    return { subgraph: { ...host, tensors, nodes, controlEdges }, origins };
  }

  /** Adds the body's tensors to the host's, and gives the index there of each. */
  private bind(call: Node, body: Subgraph, tensors: Tensor[]): number[] {
    this.added += body.nodes.length + body.tensors.length;
    if (this.added > MAX_ADDED)
      throw new ModelError(
        `Inlining the composites would add over ${MAX_ADDED} nodes and tensors, which is the limit.`,
      );
    const given = [...call.inputs, ...call.outputs];
    const shared = new Map([...body.inputs, ...body.outputs].map((tensor, i) => [tensor, given[i]]));
    return body.tensors.map((tensor, index) => shared.get(index) ?? tensors.push(tensor) - 1);
  }
}
