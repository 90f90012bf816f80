/**
 * Norms that are safe in float16. For the deviations `d` of a row and any `s`, `rsqrt(mean(d²) + eps)` is
 * `rsqrt(mean((d / s)²) + eps / s²) / s`. With `s` near the row's largest deviation, no square overflows or vanishes.
 * With `s` a power of two, float32 rounds every step as before, so that a quantizer after the norm sees the same bits.
 */
import type { Tensor } from "../../model/graph.js";
import { elementCount } from "../../model/values.js";
import type { Operation } from "../draft.js";
import { must, type Replacement } from "../replacement.js";
import type { Rewrite, Site } from "../rewrite.js";
import { valuesOf } from "../tensors.js";

/** Its reciprocal still fits float16. */
const LEAST_SCALE = 2 ** -13;
/** No scaled deviation passes 2, so a sum of this many squares fits float16. A longer one is taken as a mean. */
const LONGEST_SUM = 8192;

/** ADD, MUL or DIV by a positive number. */
type Step = [op: string, constant: number];

/** `root(steps(reduce(square)))` */
export interface Norm {
  square: Operation;
  /** MEAN or SUM. */
  reduce: Operation;
  steps: Step[];
  /** The ADDs among the steps. */
  offsets: Operation[];
}

/** The one value that all elements of a float32 constant have. */
export function scalarOf(tensor: Tensor | undefined): number | undefined {
  const values = tensor?.type === "FLOAT32" ? valuesOf(tensor) : undefined;
  return values && Array.from(values).every((value) => value === values[0]) ? values[0] : undefined;
}

function isSquare({ node: { op }, inputs: [a, b] }: Operation): boolean {
  return (
    op === "SQUARE" || op === "SQUARED_DIFFERENCE" || (op === "MUL" && a === b) || (op === "POW" && scalarOf(b) === 2)
  );
}

/** The norm that ends in this square root, unless it is safe already. The converter puts RESHAPEs at varying places. */
export function normAt({ operation: root, producerOf }: Site): Norm | undefined {
  const { op } = root.node;
  const isRoot = op === "RSQRT" || op === "SQRT" || (op === "POW" && Math.abs(scalarOf(root.inputs[1]) ?? 0) === 0.5);
  if (!isRoot || root.outputs[0]?.type !== "FLOAT32") return undefined;
  const before = (tensor: Tensor | undefined): Operation | undefined => {
    let producer = tensor && producerOf(tensor);
    while (producer?.node.op === "RESHAPE") producer = producerOf(producer.inputs[0] as Tensor);
    return (producer?.node.options.fused_activation_function ?? "NONE") === "NONE" ? producer : undefined;
  };
  const isScaled = (deviations: Operation | undefined): boolean =>
    deviations?.node.op === "DIV" && /^(POW|MAXIMUM)$/.test(before(deviations.inputs[1])?.node.op ?? "");
  const steps: Step[] = [];
  const offsets: Operation[] = [];
  for (let step = before(root.inputs[0]); step; ) {
    const { node, inputs } = step;
    if (node.op === "MEAN" || node.op === "SUM") {
      const square = before(inputs[0]);
      const isPlain = square && isSquare(square) && inputs[1]?.data && !isScaled(before(square.inputs[0]));
      return isPlain ? { square, reduce: step, steps, offsets } : undefined;
    }
    const at = scalarOf(inputs[1]) === undefined && node.op !== "DIV" ? 0 : 1;
    const [constant = 0, other] = [scalarOf(inputs[at]), inputs[1 - at]];
    const keepsShape = elementCount(other?.shape ?? []) === elementCount(root.outputs[0].shape);
    if (!/^(ADD|MUL|DIV)$/.test(node.op) || !(constant > 0 && Number.isFinite(constant)) || !keepsShape) break;
    steps.unshift([node.op, constant]);
    if (node.op === "ADD") offsets.push(step);
    step = before(other);
  }
  return undefined;
}

/** The steps that follow a mean of `length` squares, given those that followed their sum. */
function afterMean(steps: Step[], length: number): Step[] {
  const [op, constant = 1] = steps[0] ?? [];
  if (op !== "MUL" && op !== "DIV") return [["MUL", length], ...steps];
  return [["MUL", op === "MUL" ? length * constant : length / constant], ...steps.slice(1)];
}

/** The power of two that is nearest to a number's square root. */
const rootOf = (value: number): number => 2 ** Math.round(Math.log2(value) / 2);

function build(site: Site, out: Replacement, byPowerOfTwo: boolean): void {
  const { square, reduce, steps } = must(normAt(site));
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
  const floor = Math.max(LEAST_SCALE, ...steps.flatMap(([op, epsilon]) => (op === "ADD" ? [rootOf(epsilon)] : [])));
  let scale = perRow("MAXIMUM", perRow("MUL", largest, scalar(0.5)), scalar(floor));
  if (byPowerOfTwo) {
    const exponent = perRow("CEIL", perRow("MUL", perRow("LOG", scale), scalar(Math.LOG2E)));
    // The base is computed, since GPUs take a POW's constant for its exponent.
    scale = perRow("POW", perRow("MAXIMUM", perRow("MINIMUM", exponent, scalar(2)), scalar(2)), exponent);
  }
  const scaled = out.compute("DIV", [deviations, scale], squares);

  const length = elementCount(squares.shape) / elementCount(shape);
  const isLong = reduce.node.op === "SUM" && length > LONGEST_SUM;
  let variance = across(isLong ? "MEAN" : reduce.node.op, out.compute("MUL", [scaled, scaled], squares));
  /** `epsilon / s²`, from constants that float16 holds. */
  const offset = (epsilon: number): Tensor => {
    const unit = perRow("DIV", scalar(rootOf(epsilon)), scale);
    return perRow("MUL", perRow("MUL", unit, unit), scalar(epsilon / rootOf(epsilon) ** 2));
  };
  const rest = isLong ? afterMean(steps, length) : steps;
  // The length of a sum that nothing divides would overflow, so its root is applied after the root.
  const weight = isLong && rest[0]?.[1] === length ? length : 1;
  for (const [op, constant] of weight === 1 ? rest : rest.slice(1))
    variance = perRow(op, variance, op === "ADD" ? offset(constant / weight) : scalar(constant));

  const { node, inputs, outputs } = site.operation;
  const power = node.op === "POW" ? must(scalarOf(inputs[1])) : node.op === "SQRT" ? 0.5 : -0.5;
  const root = node.op === "POW" ? perRow("POW", variance, scalar(power)) : perRow(node.op, variance);
  const weighted = weight === 1 ? root : perRow("MUL", root, scalar(weight ** power));
  out.add(power < 0 ? "DIV" : "MUL", [weighted, scale], [out.write(outputs[0] as Tensor, { shape })]);
}

/** In the order of preference. The second serves a backend without LOG, CEIL or POW. */
export const SAFE_NORMS: Rewrite[] = [true, false].map((byPowerOfTwo) => ({
  id: byPowerOfTwo ? "safe-norm" : "safe-norm-by-largest",
  says: `A norm divides each row by ${byPowerOfTwo ? "a power of two" : "half its largest value"} before it squares it, so that the squares fit float16.`,
  accuracy: "rounding",
  matches: (site) => normAt(site) !== undefined,
  build: (site, out) => build(site, out, byPowerOfTwo),
}));
