import type { Graph } from "../../model/graph.js";
import { type Layer, layerReader } from "../../model/inspect/layers.js";
import type { SubgraphResult } from "../report.js";
import { workOf } from "./shares.js";

const known = new WeakMap<Graph, Layer[][]>();

/** By subgraph and node. A node whose name tells nothing has the layer of a node that calls its subgraph. */
function layersOf(graph: Graph): Layer[][] {
  const layers = graph.subgraphs.map((subgraph) => subgraph.nodes.map(layerReader(subgraph)));
  const { calls, calleesFirst } = workOf(graph);
  const named = new Set<number>();
  for (const caller of calleesFirst.toReversed()) {
    for (const { node, callee } of calls[caller] ?? []) {
      if (named.has(callee)) continue;
      named.add(callee);
      const outer = layers[caller]?.[node] as Layer;
      layers[callee] = (layers[callee] as Layer[]).map((layer) => (layer.path ? layer : outer));
    }
  }
  return layers;
}

export function nameLayers(graph: Graph, subgraphs: SubgraphResult[]): void {
  const layers = known.get(graph) ?? layersOf(graph);
  known.set(graph, layers);
  for (const [i, { nodes }] of subgraphs.entries()) {
    for (const node of nodes) {
      const { path, className } = (layers[i] as Layer[])[node.index] as Layer;
      node.layer = path;
      if (className) node.layerClass = className;
    }
  }
}
