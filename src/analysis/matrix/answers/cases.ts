/** Ordinary cases: the distinct nodes that converters write for common layers. */
import type { NodeRef } from "../../../engine/report.js";
import { describeTensor } from "../../../model/build.js";
import type { Graph, Node, Subgraph, Tensor } from "../../../model/graph.js";
import { opName } from "../../../model/op-pattern.js";
import { RECIPES, type Recipe } from "./recipes.js";

/** A framework's layer, with what it became in one dialect. Recipes that give the same graph share the object. */
export interface Layer {
  name: string;
  framework: string;
  family: string;
  code: string;
  /** Its nodes are cases only of those ops that no other layer becomes: in all recipes, or in those listed. */
  rare: boolean | Recipe[];
  conversions: Partial<Record<Recipe, { graph: Graph; converter: string }>>;
}

/** A node, which is judged in its graph, since rules may read its neighbours. */
export interface Case extends NodeRef {
  graph: Graph;
  layer: Layer;
  version: number;
  inputs: Tensor[];
  outputs: Tensor[];
}

export interface OpCases {
  cases: Case[];
  /** Whether the converters apply the recipe to the op. If not, the cases are the nodes as they are left. */
  inRecipe: boolean;
}

const isRare = ({ rare }: Layer, recipe: Recipe): boolean => (Array.isArray(rare) ? rare.includes(recipe) : rare);

const operandsOf = ({ tensors }: Subgraph, indices: number[]): Tensor[] => indices.flatMap((i) => tensors[i] ?? []);

/** Such as `const INT8[32,3,3,32] per channel`. */
export function describeOperand({ type, shape, signature, data, quantization }: Tensor): string {
  const channels = (quantization?.scales.length ?? 0) > 1 ? " per channel" : "";
  return `${data ? "const " : ""}${type}[${signature ?? shape}]${channels}`;
}

/** The same for nodes that differ only in their weights and scales. */
export function fingerprintOf(subgraph: Subgraph, node: Node): string {
  const operands = operandsOf(subgraph, [...node.inputs, ...node.outputs]).map((tensor) =>
    tensor.type === "INT32" && !tensor.quantization ? describeTensor(tensor) : describeOperand(tensor),
  );
  const producers = node.inputs.map((index) => subgraph.nodes.find(({ outputs }) => outputs.includes(index))?.op);
  return JSON.stringify([opName(node), node.version, node.options, operands, producers]);
}

/** The nodes of one layer's graph. */
export function nodesOf(graph: Graph, layer: Layer): Case[] {
  return graph.subgraphs.flatMap((subgraph, index) =>
    subgraph.nodes.map(({ version, inputs, outputs }, node) => ({
      graph,
      layer,
      subgraph: index,
      node,
      version,
      inputs: operandsOf(subgraph, inputs),
      outputs: operandsOf(subgraph, outputs),
    })),
  );
}

/** By op. */
export function casesOf(layers: Layer[], recipe: Recipe): Map<string, OpCases> {
  const found = new Map<string, Map<string, Case>>();
  for (const layer of layers.toSorted((a, b) => Number(isRare(a, recipe)) - Number(isRare(b, recipe)))) {
    const graph = layer.conversions[recipe]?.graph;
    for (const each of graph ? nodesOf(graph, layer) : []) {
      const subgraph = each.graph.subgraphs[each.subgraph] as Subgraph;
      const node = subgraph.nodes[each.node] as Node;
      const [op, key] = [opName(node), fingerprintOf(subgraph, node)];
      const distinct = found.get(op) ?? new Map<string, Case>();
      found.set(op, distinct.set(key, distinct.get(key) ?? each));
    }
  }
  return new Map([...found].map(([op, distinct]) => [op, ordinaryAmong([...distinct.values()], recipe)]));
}

/** Leaves out arithmetic on shapes and what a quantizer skipped, unless the op is only ever used so. */
function ordinaryAmong(all: Case[], recipe: Recipe): OpCases {
  const having = (wanted: string): Case[] =>
    all.filter(({ inputs, outputs }) => [...inputs, ...outputs].some(({ type }) => type === wanted));
  const marked = having(RECIPES[recipe].marks);
  const typed = [marked, having("FLOAT32")].find(({ length }) => length > 0) ?? all;
  const common = typed.filter(({ layer }) => !isRare(layer, recipe));
  return { cases: common.length > 0 ? common : typed, inRecipe: marked.length > 0 };
}
