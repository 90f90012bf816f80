/** What LiteRT does to a model before a compiler plugin sees it. */
import type { Graph } from "../../model/graph.js";
import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import type { Blocker } from "./blockers.js";

/** A plugin is not told of omitted inputs, so those after one move up. */
export function withoutOmittedInputs(graph: Graph): Graph {
  if (!graph.subgraphs.some(({ nodes }) => nodes.some(({ inputs }) => inputs.includes(-1)))) return graph;
  const subgraphs = graph.subgraphs.map((subgraph) => ({
    ...subgraph,
    nodes: subgraph.nodes.map((node) => ({ ...node, inputs: node.inputs.filter((tensor) => tensor >= 0) })),
  }));
  return { ...graph, subgraphs };
}

export function pluginBlockers({ pack }: Backend, { subgraphs }: Graph): Blocker[] {
  if (!pack.placement.plugin) return [];
  const variables = subgraphs.some(({ tensors }) => tensors.some(({ variable }) => variable));
  const intermediates = subgraphs.some(({ nodes }) => nodes.some((node) => node.intermediates.length > 0));
  if (!variables && !intermediates) return [];
  const violation = {
    rule: builtInRuleId(pack.id, "plugin"),
    message: `LiteRT gives a compiler plugin no model that has ${variables ? "variable" : "intermediate"} tensors.`,
    found: {},
    fix: "Unroll fused LSTM, RNN and SVDF layers, and pass their state as inputs and outputs.",
    source: pack.placement.source,
  };
  return [{ violation }];
}
