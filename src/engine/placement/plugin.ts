/** What LiteRT does to a model before a compiler plugin sees it. */
import type { Graph, Node, Tensor } from "../../model/graph.js";
import { ANY_COMPOSITE, fullOpName } from "../../model/op-pattern.js";
import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import type { Evaluation } from "../evaluate.js";
import type { NodeRef, Violation } from "../report.js";
import type { Blocker } from "./blockers.js";

const CPU_CALL = "composite:odml.cpu_call";
/** Its body is one partition, whatever the plugin says. */
const NPU_CALL = "composite:odml.npu_call";

/** A plugin is not told of omitted inputs, so those after one move up. */
export function withoutOmittedInputs(graph: Graph): Graph {
  if (!graph.subgraphs.some(({ nodes }) => nodes.some(({ inputs }) => inputs.includes(-1)))) return graph;
  const subgraphs = graph.subgraphs.map((subgraph) => ({
    ...subgraph,
    nodes: subgraph.nodes.map((node) => ({ ...node, inputs: node.inputs.filter((tensor) => tensor >= 0) })),
  }));
  return { ...graph, subgraphs };
}

const bodyOf = ({ options }: Node): number => Number(options.decomposition_subgraph_index);

/** The body of each composite, once for each call. */
const bodiesOf = ({ subgraphs }: Graph): number[] =>
  subgraphs.length < 2
    ? []
    : subgraphs.flatMap(({ nodes }) => nodes.filter(({ op }) => op === ANY_COMPOSITE).map(bodyOf));

const repeats = (list: number[]): boolean => new Set(list).size < list.length;

/**
 * Which composites LiteRT would replace by their bodies, were they refused. It looks only one level deep, and never into
 * an odml.cpu_call, by which the model's author keeps nodes on the CPU.
 */
export function inlinableIn(graph: Graph): (at: NodeRef) => boolean {
  const calls = bodiesOf(graph);
  if (repeats(calls)) return () => false;
  const bodies = new Set(calls);
  return ({ subgraph, node }) =>
    !bodies.has(subgraph) && ![CPU_CALL, NPU_CALL].includes(fullOpName(graph.subgraphs[subgraph]?.nodes[node] as Node));
}

function obstacleIn(graph: Graph): { has: string; fix: string } | undefined {
  const someTensor = (test: (tensor: Tensor) => boolean): boolean =>
    graph.subgraphs.some(({ tensors }) => tensors.some(test));
  const unroll = "Unroll fused LSTM, RNN and SVDF layers, and pass their state as inputs and outputs.";
  if (someTensor(({ variable }) => variable)) return { has: "variable tensors", fix: unroll };
  if (graph.subgraphs.some(({ nodes }) => nodes.some((node) => node.intermediates.length > 0)))
    return { has: "intermediate tensors", fix: unroll };
  if (someTensor(({ type }) => type === "COMPLEX128" || type === "VARIANT"))
    return {
      has: "complex128 or variant tensors",
      fix: "Use complex64, and unroll the loops that collect a list of tensors.",
    };
  // LiteRT removes such a body twice, and with it some other subgraph.
  if (repeats(bodiesOf(graph)))
    return {
      has: "two composites with one body",
      fix: "Give each composite its own copy of the body, as litert-torch does.",
    };
  return undefined;
}

export function pluginBlockers({ pack }: Backend, graph: Graph, evaluations: Evaluation[]): Blocker[] {
  if (!pack.placement.plugin) return [];
  const broken = (message: string, fix: string): Violation => ({
    rule: builtInRuleId(pack.id, "plugin"),
    message,
    found: {},
    fix,
    source: pack.placement.source,
  });
  const obstacle = obstacleIn(graph);
  if (obstacle)
    return [
      { violation: broken(`LiteRT cannot apply a compiler plugin to a model that has ${obstacle.has}.`, obstacle.fix) },
    ];
  if (graph.subgraphs.length < 2) return [];
  const bodies = new Set(bodiesOf(graph));
  // A plugin is never shown a body that stays a subgraph.
  return graph.subgraphs.flatMap(({ nodes }, subgraph) =>
    nodes.flatMap((node, index): Blocker[] => {
      if (node.op !== ANY_COMPOSITE) return [];
      const only = bodyOf(node);
      const stays = (what: string, fix: string): Blocker[] => [
        { violation: broken(`Subgraph ${only} is the body of ${what}, so it stays on the CPU.`, fix), only },
      ];
      if (fullOpName(node) === CPU_CALL) return stays("an odml.cpu_call", "Remove the marker.");
      if (fullOpName(node) === NPU_CALL) {
        if (evaluations[only]?.nodes.every(({ verdict }) => verdict === "supported")) return [];
        const message = `Subgraph ${only} is marked for the NPU and has a refused node, so the compilation fails.`;
        return [{ violation: broken(message, "Move that node out of the odml.npu_call.") }];
      }
      if (evaluations[subgraph]?.nodes[index]?.verdict === "supported" || bodies.has(subgraph)) return [];
      return stays("a refused composite that LiteRT does not inline", "Put no composite inside another.");
    }),
  );
}
