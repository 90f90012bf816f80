/**
 * Norms that are safe in float16. For the deviations `d` of a row and `s = max(floor, max|d| / 4)`,
 * `rsqrt(mean(d²) + eps)` is `rsqrt(mean((d / s)²) + (sqrt(eps) / s)²) / s`, in which no square passes 16.
 */
import type { Tensor } from "../../model/graph.js";
import { elementCount } from "../../model/values.js";
import type { Operation } from "../draft.js";
import { must, type Replacement } from "../replacement.js";
import type { Rewrite, Site } from "../rewrite.js";
import { valuesOf } from "../tensors.js";

/** Its reciprocal still fits float16. */
const LEAST_SCALE = 2 ** -13;

/** `root(factor * reduce(square) + epsilon)` */
export interface Norm {
  square: Operation;
  /** MEAN or SUM. */
  reduce: Operation;
  factor: number;
  epsilon: number;
}

function scalarOf(tensor: Tensor | undefined): number | undefined {
  const values = tensor?.type === "FLOAT32" ? valuesOf(tensor) : undefined;
  return values && Array.from(values).every((value) => value === values[0]) ? values[0] : undefined;
}

function isSquare({ node: { op }, inputs: [a, b] }: Operation): boolean {
  return (
    op === "SQUARE" || op === "SQUARED_DIFFERENCE" || (op === "MUL" && a === b) || (op === "POW" && scalarOf(b) === 2)
  );
}

/** The norm that ends in this square root. The converter puts RESHAPEs at varying places in it. */
export function normAt({ operation: root, producerOf }: Site): Norm | undefined {
  const { op } = root.node;
  const isRoot = op === "RSQRT" || op === "SQRT" || (op === "POW" && Math.abs(scalarOf(root.inputs[1]) ?? 0) === 0.5);
  if (!isRoot || root.outputs[0]?.type !== "FLOAT32") return undefined;
  const before = (tensor: Tensor | undefined): Operation | undefined => {
    let producer = tensor && producerOf(tensor);
    while (producer?.node.op === "RESHAPE") producer = producerOf(producer.inputs[0] as Tensor);
    return (producer?.node.options.fused_activation_function ?? "NONE") === "NONE" ? producer : undefined;
  };
  let [factor, epsilon] = [1, 0];
  for (let step = before(root.inputs[0]); step; ) {
    const { node, inputs } = step;
    if (node.op === "MEAN" || node.op === "SUM") {
      const square = before(inputs[0]);
      const isPlain = square && isSquare(square) && inputs[1]?.data && factor > 0 && epsilon >= 0;
      return isPlain ? { square, reduce: step, factor, epsilon } : undefined;
    }
    const at = scalarOf(inputs[1]) === undefined && node.op !== "DIV" ? 0 : 1;
    const [constant, other] = [scalarOf(inputs[at]), inputs[1 - at]];
    if (constant === undefined || elementCount(other?.shape ?? []) !== elementCount(root.outputs[0].shape)) break;
    if (node.op === "ADD") epsilon += factor * constant;
    else if (node.op === "MUL" || node.op === "DIV") factor *= node.op === "MUL" ? constant : 1 / constant;
    else break;
    step = before(other);
  }
  return undefined;
}

function build(site: Site, out: Replacement): void {
  const { square, reduce, factor, epsilon } = must(normAt(site));
  const [squares, axes] = reduce.inputs as [Tensor, Tensor];
  const reduced = new Set(Array.from(must(valuesOf(axes)), (axis) => (axis < 0 ? axis + squares.shape.length : axis)));
  const shape = squares.shape.map((size, axis) => (reduced.has(axis) ? 1 : size));
  const row = { ...squares, shape, signature: undefined };
  const scalar = (value: number): Tensor => out.filled(value, row, { shape: [] });
  const perRow = (op: string, ...inputs: Tensor[]): Tensor => out.compute(op, inputs, row);
  const across = (op: string, input: Tensor): Tensor =>
    out.compute(op, [input, out.ints([...reduced])], row, { keep_dims: true });

  const [first, second] = square.inputs as [Tensor, Tensor];
  const difference =
    square.node.op === "SQUARED_DIFFERENCE" ? out.compute("SUB", [first, second], square.outputs[0] as Tensor) : first;
  const deviations = out.read(difference, { shape: squares.shape });
  const largest = across("REDUCE_MAX", out.compute("ABS", [deviations], squares));
  const floor = Math.max(LEAST_SCALE, Math.sqrt(epsilon));
  const scale = perRow("MAXIMUM", perRow("MUL", largest, scalar(0.25)), scalar(floor));
  const scaled = out.compute("DIV", [deviations, scale], squares);
  // A sum is kept as a mean, and its length applied last.
  const weight = factor * (reduce.node.op === "SUM" ? elementCount(squares.shape) / elementCount(shape) : 1);
  const mean = across("MEAN", out.compute("MUL", [scaled, scaled], squares));
  const offset = perRow("DIV", scalar(Math.sqrt(epsilon / weight)), scale);
  const variance = perRow("ADD", mean, perRow("MUL", offset, offset));

  const { node, inputs, outputs } = site.operation;
  const isInverse = node.op === "RSQRT" || scalarOf(inputs[1]) === -0.5;
  const root = perRow(isInverse ? "RSQRT" : "SQRT", variance);
  const weighted = weight === 1 ? root : perRow("MUL", root, scalar(weight ** (isInverse ? -0.5 : 0.5)));
  out.add(isInverse ? "DIV" : "MUL", [weighted, scale], [out.write(outputs[0] as Tensor, { shape })]);
}

export const SAFE_NORM: Rewrite = {
  id: "safe-norm",
  says: "A norm scales each row before it squares it, so that the squares stay within float16's range.",
  accuracy: "rounding",
  matches: (site) => normAt(site) !== undefined,
  build,
};
