/** Why a node has its op version. A file states one version for all nodes of an op: the highest that any of them needs. */
import type { Graph, Node, Subgraph } from "../../model/graph.js";
import { layerReader } from "../../model/inspect/layers.js";
import { describeFeature, versionNeeded } from "../../model/inspect/versions.js";
import type { Backend } from "../backend.js";
import type { CompiledRule } from "../compiled.js";
import { NodeFacts } from "../conditions/facts.js";
import type { Violation } from "../report.js";
import { nodeNumber, series, shortName } from "./words.js";

type Need = ReturnType<typeof versionNeeded>;
type Explanation = Pick<Violation, "because" | "inherited" | "advice">;

function needOf({ tensors }: Subgraph, { op, inputs, outputs, options }: Node): Need {
  return versionNeeded({ op, options, inputs: inputs.map((i) => tensors[i]), outputs: outputs.map((i) => tensors[i]) });
}

const featuresOf = ({ features }: Need): string => series(features.map(describeFeature));

function topicFor({ pack }: Backend, { features }: Need): string | undefined {
  const names = features.map((feature) => feature.replace(/^\w+=/, ""));
  return Object.keys(pack.topics).find((topic) => pack.topics[topic]?.features?.some((each) => names.includes(each)));
}

/** The first node that needs this version of an op, and what for. */
function findRaiser({ subgraphs }: Graph, { op, version }: Node): string | undefined {
  for (const [index, subgraph] of subgraphs.entries()) {
    const position = subgraph.nodes.findIndex((node) => node.op === op && needOf(subgraph, node).version === version);
    const node = subgraph.nodes[position];
    if (!node) continue;
    const { path } = layerReader(subgraph)(node);
    const where = `node ${nodeNumber({ subgraph: index, node: position })}${path && ` (${shortName(path)})`}`;
    return `${where}, which needs it for ${featuresOf(needOf(subgraph, node))}`;
  }
  return undefined;
}

/** Gives a function that explains why a node fails a rule on its op's version. */
export function versionExplainer(backend: Backend, graph: Graph): (node: NodeFacts, rule: CompiledRule) => Explanation {
  const raisers = new Map<string, string | undefined>();
  return ({ subgraph, node, index }, rule) => {
    const own = needOf(subgraph.subgraph, node);
    const itself = (): Explanation =>
      own.version > 1 && !backend.brief
        ? { because: `It needs version ${own.version} for ${featuresOf(own)}.`, advice: topicFor(backend, own) }
        : {};
    if (own.version >= node.version) return own.version === node.version ? itself() : {};
    const lowered = new NodeFacts(subgraph, { ...node, version: own.version }, index);
    if (!backend.start(rule.holds, lowered, subgraph.model)) return itself();
    const key = `${node.op} ${node.version}`;
    if (!raisers.has(key)) raisers.set(key, findRaiser(graph, node));
    const raiser = raisers.get(key);
    // With no such node, a newer converter may know of a feature that the table lacks.
    if (!raiser) return { because: `No type or option that this release knows needs version ${node.version}.` };
    return {
      because: `It needs only version ${own.version}, but shares version ${node.version} with ${raiser}.`,
      inherited: true,
      advice: "shared-version",
    };
  };
}
