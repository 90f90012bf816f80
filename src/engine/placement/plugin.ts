/** What LiteRT does to a model before a compiler plugin sees it. */
import type { Graph, Node } from "../../model/graph.js";
import { fullOpName } from "../../model/op-pattern.js";
import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import type { Violation } from "../report.js";
import type { Blocker } from "./blockers.js";

const CPU_CALL = "composite:odml.cpu_call";

/** A plugin is not told of omitted inputs, so those after one move up. */
export function withoutOmittedInputs(graph: Graph): Graph {
  if (!graph.subgraphs.some(({ nodes }) => nodes.some(({ inputs }) => inputs.includes(-1)))) return graph;
  const subgraphs = graph.subgraphs.map((subgraph) => ({
    ...subgraph,
    nodes: subgraph.nodes.map((node) => ({ ...node, inputs: node.inputs.filter((tensor) => tensor >= 0) })),
  }));
  return { ...graph, subgraphs };
}

/** A composite by which the model's author keeps nodes on the CPU. LiteRT never shows a plugin its body. */
export const isCpuCall = (node: Node | undefined): boolean => node !== undefined && fullOpName(node) === CPU_CALL;

export function pluginBlockers({ pack }: Backend, { subgraphs }: Graph): Blocker[] {
  if (!pack.placement.plugin) return [];
  const broken = (message: string, fix: string): Violation => ({
    rule: builtInRuleId(pack.id, "plugin"),
    message,
    found: {},
    fix,
    source: pack.placement.source,
  });
  const variables = subgraphs.some(({ tensors }) => tensors.some(({ variable }) => variable));
  const intermediates = subgraphs.some(({ nodes }) => nodes.some((node) => node.intermediates.length > 0));
  if (variables || intermediates) {
    const message = `LiteRT gives a compiler plugin no model that has ${variables ? "variable" : "intermediate"} tensors.`;
    return [
      {
        violation: broken(
          message,
          "Unroll fused LSTM, RNN and SVDF layers, and pass their state as inputs and outputs.",
        ),
      },
    ];
  }
  const bodies = subgraphs.flatMap(({ nodes }) =>
    nodes.filter(isCpuCall).map(({ options }) => options.decomposition_subgraph_index),
  );
  return [...new Set(bodies)].map((body) => ({
    violation: broken(
      `Subgraph ${body} is the body of an odml.cpu_call, so it stays on the CPU.`,
      "Remove the marker.",
    ),
    only: Number(body),
  }));
}
