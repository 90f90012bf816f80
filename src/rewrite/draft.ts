/** A model while it is being rewritten. Operands are tensors and not their numbers, and nothing is changed in place. */
import type { Graph, Node, Quantization, Signature, Subgraph, Tensor } from "../model/graph.js";
import { callGraphOf } from "../model/inspect/calls.js";
import { OPS } from "../model/tflite/catalogue.js";

export interface Operation {
  /** `subgraph:node` in the model as it was read, then `/position` for each rewrite that led here. */
  id: string;
  /** The op and its options. Its operands' numbers mean nothing, and those of subgraphs index `Draft.bodies`. */
  node: Node;
  /** `undefined` is an omitted operand. */
  inputs: (Tensor | undefined)[];
  outputs: Tensor[];
  intermediates: Tensor[];
  /** It only gives a tensor another shape or type, and may cancel against a neighbour that does the reverse. */
  isConversion?: boolean;
  /** A control edge names it, so it stays as it is. */
  isPinned?: boolean;
}

export interface Body {
  original: Subgraph;
  inputs: Tensor[];
  outputs: Tensor[];
  operations: Operation[];
  /** The tensors that the file numbers first, in this order. */
  tensors: Tensor[];
  /** Those of them that nothing used even then, which are kept. */
  unused: Set<Tensor>;
}

export interface Draft {
  /** Has the metadata, and the signatures by the numbers of `Body.tensors`. */
  graph: Graph;
  bodies: Body[];
  /** The bodies that are kept even if nothing calls them. The first becomes subgraph 0. */
  entries: number[];
}

/** A draft as a graph, with the body behind each subgraph. */
export interface Numbered {
  graph: Graph;
  bodies: Body[];
}

/** The tensors that hold a blockwise quantization's scales and zero points. */
const blockParameters = new WeakMap<Quantization, (Tensor | undefined)[]>();

/** The id of the model's own node that an operation stems from. */
export const originOf = (id: string): string => id.split("/", 1)[0] as string;

export function draftOf(graph: Graph): Draft {
  const bodies = graph.subgraphs.map((original, index): Body => {
    const { tensors, nodes, controlEdges = [] } = original;
    const at = (numbers: number[]): Tensor[] => numbers.map((number) => tensors[number] as Tensor);
    for (const { quantization: q } of tensors)
      if (q?.blockTensors) blockParameters.set(q, at([q.blockTensors.scales, q.blockTensors.zeroPoints]));
    const ordered = new Set(controlEdges.flat());
    const operations = nodes.map((node, i) => ({
      id: `${index}:${i}`,
      node,
      inputs: at(node.inputs),
      outputs: at(node.outputs),
      intermediates: at(node.intermediates),
      isPinned: ordered.has(i) || node.outputs.includes(-1),
    }));
    const ends = { inputs: at(original.inputs), outputs: at(original.outputs), operations };
    const used = tensorsUsed(ends);
    return { ...ends, original, tensors, unused: new Set(tensors.filter((tensor) => !used.has(tensor))) };
  });
  return { graph, bodies, entries: [...new Set([0, ...callGraphOf(graph).entries])].filter((i) => bodies[i]) };
}

function tensorsUsed({ inputs, outputs, operations }: Pick<Body, "inputs" | "outputs" | "operations">): Set<Tensor> {
  const used = new Set<Tensor>();
  const use = (tensor: Tensor | undefined): void => {
    if (!tensor || used.has(tensor)) return;
    used.add(tensor);
    if (tensor.quantization?.blockTensors) blockParameters.get(tensor.quantization)?.forEach(use);
  };
  inputs.forEach(use);
  for (const operation of operations)
    for (const operands of [operation.inputs, operation.outputs, operation.intermediates]) operands.forEach(use);
  outputs.forEach(use);
  return used;
}

/** The options of a node that hold indices of subgraphs. */
export const callOptions = ({ op }: Node): string[] =>
  (OPS.get(op)?.options ?? [])
    .map(({ name }) => name)
    .filter((name) => name.includes("subgraph") || name === "called_computations");

/** The bodies that can still be reached, in the order of the file. */
function liveBodies({ bodies, entries }: Draft): number[] {
  const live = new Set(entries);
  if (live.size < bodies.length)
    for (const index of live)
      for (const { node } of bodies[index]?.operations ?? [])
        for (const callee of callOptions(node).flatMap((name) => node.options[name] as number | number[]))
          live.add(callee);
  const [first = 0] = entries;
  return [first, ...bodies.keys()].filter((index, at) => live.has(index) && (at === 0 || index !== first));
}

const known = new WeakMap<Draft, Numbered>();

/** Leaves out the tensors and subgraphs that have lost their use. */
export function numbered(draft: Draft): Numbered {
  const result = known.get(draft) ?? number(draft);
  known.set(draft, result);
  return result;
}

function number(draft: Draft): Numbered {
  const live = liveBodies(draft);
  const subgraphAt = new Map(live.map((old, index) => [old, index]));
  const isMoved = live.some((old, index) => old !== index);
  const bodies = live.map((index) => draft.bodies[index] as Body);
  const numberings = bodies.map(numberTensors);
  const subgraphs = bodies.map((body, index) => {
    const subgraph = subgraphOf(body, numberings[index] as Map<Tensor, number>);
    return isMoved ? { ...subgraph, nodes: subgraph.nodes.map((node) => withCallees(node, subgraphAt)) } : subgraph;
  });
  const signatures = draft.graph.signatures.map((signature): Signature => {
    const subgraph = subgraphAt.get(signature.subgraph) as number;
    const renumber = (list: Signature["inputs"]): Signature["inputs"] =>
      list.map(({ name, tensor }) => ({
        name,
        tensor: numberings[subgraph]?.get(bodies[subgraph]?.tensors[tensor] as Tensor) as number,
      }));
    return { ...signature, subgraph, inputs: renumber(signature.inputs), outputs: renumber(signature.outputs) };
  });
  return { graph: { ...draft.graph, subgraphs, signatures }, bodies };
}

function numberTensors(body: Body): Map<Tensor, number> {
  const used = tensorsUsed(body);
  const numbers = new Map<Tensor, number>();
  for (const tensor of body.tensors)
    if (used.delete(tensor) || body.unused.has(tensor)) numbers.set(tensor, numbers.size);
  for (const tensor of used) numbers.set(tensor, numbers.size);
  return numbers;
}

function subgraphOf({ original, inputs, outputs, operations }: Body, numbers: Map<Tensor, number>): Subgraph {
  const at = (tensors: (Tensor | undefined)[]): number[] =>
    tensors.map((tensor) => numbers.get(tensor as Tensor) ?? -1);
  const tensors = [...numbers.keys()].map((tensor) => {
    const { quantization } = tensor;
    if (!quantization?.blockTensors) return tensor;
    const [scales = -1, zeroPoints = -1] = at(blockParameters.get(quantization) ?? []);
    return { ...tensor, quantization: { ...quantization, blockTensors: { scales, zeroPoints } } };
  });
  const nodes = operations.map((operation) => ({
    ...operation.node,
    inputs: at(operation.inputs),
    outputs: at(operation.outputs),
    intermediates: at(operation.intermediates),
  }));
  const subgraph = { ...original, tensors, nodes, inputs: at(inputs), outputs: at(outputs) };
  if (!original.controlEdges?.length) return subgraph;
  const positions = new Map(operations.map(({ node }, index) => [node, index]));
  const moved = (index: number): number => positions.get(original.nodes[index] as Node) as number;
  return { ...subgraph, controlEdges: original.controlEdges.map(([from, to]) => [moved(from), moved(to)]) };
}

function withCallees(node: Node, subgraphAt: Map<number, number>): Node {
  const names = callOptions(node);
  if (names.length === 0) return node;
  const options = { ...node.options };
  for (const name of names) {
    const callee = options[name] as number | number[];
    options[name] = Array.isArray(callee)
      ? callee.map((each) => subgraphAt.get(each) as number)
      : subgraphAt.get(callee);
  }
  return { ...node, options };
}

/** The operation with these tensors in place of the ones that it reads. */
export function reading(operation: Operation, substitutes: ReadonlyMap<Tensor, Tensor>): Operation {
  if (!operation.inputs.some((tensor) => substitutes.has(tensor as Tensor))) return operation;
  return { ...operation, inputs: operation.inputs.map((tensor) => substitutes.get(tensor as Tensor) ?? tensor) };
}

/** The body with each tensor exchanged, wherever it stands. */
export function mapTensors(body: Body, change: (tensor: Tensor) => Tensor): Body {
  const changed = new Map<Tensor, Tensor>();
  const one = (tensor: Tensor): Tensor => {
    if (tensor && !changed.has(tensor)) changed.set(tensor, change(tensor));
    return changed.get(tensor) as Tensor;
  };
  return {
    original: body.original,
    tensors: body.tensors.map(one),
    unused: new Set([...body.unused].map(one)),
    inputs: body.inputs.map(one),
    outputs: body.outputs.map(one),
    operations: body.operations.map((operation) => ({
      ...operation,
      inputs: (operation.inputs as Tensor[]).map(one),
      outputs: operation.outputs.map(one),
      intermediates: operation.intermediates.map(one),
    })),
  };
}
