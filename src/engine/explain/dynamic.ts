/** Traces a shape that is not known ahead of time back to the model's inputs. */
import type { Graph, Node, Subgraph } from "../../model/graph.js";
import { sourceTracer } from "../../model/inspect/origin.js";
import type { NodeRef } from "../report.js";
import { series, shortName } from "./words.js";

export interface ShapeOrigin {
  because: string;
  /** Whether fixing the inputs' shapes would settle it. */
  isOpenDimension: boolean;
}

/** Gives a function that explains one node, or gives `undefined` if none of its operands comes from an input. */
export function shapeExplainer({ subgraphs, signatures }: Graph): (at: NodeRef) => ShapeOrigin | undefined {
  const tracers = new Map<number, ReturnType<typeof sourceTracer>>();
  const signatureOf = new Map(signatures.map((signature) => [signature.subgraph, signature]));
  return ({ subgraph: index, node: position }) => {
    const subgraph = subgraphs[index] as Subgraph;
    const trace = tracers.get(index) ?? sourceTracer(subgraph);
    tracers.set(index, trace);
    const node = subgraph.nodes[position] as Node;
    const named = (tensor: number): string => {
      const name = signatureOf.get(index)?.inputs.find((each) => each.tensor === tensor)?.name;
      return `the input "${shortName(name ?? subgraph.tensors[tensor]?.name ?? "")}"`;
    };
    const open = (tensor: number): string => {
      const shape = subgraph.tensors[tensor]?.signature ?? [];
      const axes = shape.flatMap((size, axis) => (size < 0 ? String(axis) : []));
      return `${axes.length > 1 ? "dimensions" : "dimension"} ${series(axes)} of ${named(tensor)} [${shape.join(", ")}]`;
    };
    // Sizes and bounds are integers, so those operands tell more than the data does.
    const integers = node.inputs.filter((tensor) => /^INT(32|64)$/.test(subgraph.tensors[tensor]?.type ?? ""));
    const { sizes, values } =
      [trace(node, integers), trace(node)].find((each) => each.sizes.length + each.values.length > 0) ?? {};
    if (sizes?.length) return { because: `The model leaves open ${series(sizes.map(open))}.`, isOpenDimension: true };
    return values && { because: `It depends on the values of ${series(values.map(named))}.`, isOpenDimension: false };
  };
}
