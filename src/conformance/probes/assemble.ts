/** Turns the steps that a recipe gives into a graph. */

import { defaultOptions } from "../../model/catalogue.js";
import { encodeValues } from "../../model/encode.js";
import type { Data, Graph, Node, Signature, Subgraph, Tensor } from "../../model/graph.js";
import { converterVersion } from "../../model/inspect/versions.js";
import { parseOpName } from "../../model/op-pattern.js";
import { bytesData } from "../../model/source.js";
import { OPS } from "../../model/tflite/catalogue.js";
import { BITS, elementCount } from "../../model/values.js";
import { times } from "./draw.js";
import type { Body, OperandSpec, RecipeStep } from "./operands.js";

/** A probe stays small enough to keep, and quick for an oracle to allocate. */
const MAX_ELEMENTS = 1 << 22;
const MAX_CONSTANT_ELEMENTS = 1 << 17;

const flattened = (step: RecipeStep): RecipeStep[] => [...(step.before ?? []).flatMap(flattened), step];

export const operandsOf = (step: RecipeStep): OperandSpec[] =>
  [...step.inputs, ...step.outputs].filter((operand) => operand !== undefined);

function fits({ shape, constant }: OperandSpec): boolean {
  const elements = elementCount(shape.map((size) => Math.max(size, 1)));
  return (
    shape.every((size) => Number.isInteger(size) && size >= 0) &&
    elements <= (constant ? MAX_CONSTANT_ELEMENTS : MAX_ELEMENTS)
  );
}

/** The last node of the first subgraph is `step`. Gives nothing if a tensor would be too large. */
export function assemble(step: RecipeStep): Graph | undefined {
  const steps = flattened(step);
  if (!steps.flatMap(operandsOf).every(fits)) return undefined;
  const bodies = [{ steps }, ...steps.flatMap((each) => each.bodies ?? [])];
  // The nodes of one op share its code, which has the highest version that any of them needs.
  const versions = new Map<string, number>();
  for (const each of bodies.flatMap((body) => body.steps))
    versions.set(each.op, Math.max(versions.get(each.op) ?? 1, converterVersion(each)));
  const subgraphs = bodies.map((body, index) => toSubgraph(body, index, versions));
  const { signatureKey, metadata = [] } = step;
  const signatures = signatureKey ? subgraphs.slice(0, 1).map((main) => signatureOf(main, signatureKey)) : [];
  return { subgraphs, signatures, metadata };
}

function signatureOf({ inputs, outputs }: Subgraph, key: string): Signature {
  const named = (prefix: string, tensors: number[]) => tensors.map((tensor, i) => ({ name: `${prefix}_${i}`, tensor }));
  return { key, subgraph: 0, inputs: named("args", inputs), outputs: named("output", outputs) };
}

function toSubgraph({ steps, inputs }: Body, index: number, versions: ReadonlyMap<string, number>): Subgraph {
  const read = new Set(steps.flatMap((step) => step.inputs).filter((operand) => operand !== undefined));
  const written = new Set(steps.flatMap((step) => step.outputs));
  const operands = [
    ...new Set([...(inputs ?? []), ...steps.flatMap((step) => [...operandsOf(step), ...(step.intermediates ?? [])])]),
  ];
  const places = new Map(operands.map((operand, place) => [operand, place]));
  const indices = (list: RecipeStep["inputs"]): number[] =>
    list.map((operand) => (operand && places.get(operand)) ?? -1);
  const toNode = (step: RecipeStep): Node => {
    const { op, customName } = parseOpName(step.op);
    return {
      op,
      customName,
      version: step.version ?? versions.get(step.op) ?? 1,
      inputs: indices(step.inputs),
      outputs: indices(step.outputs),
      intermediates: indices(step.intermediates ?? []),
      options: { ...defaultOptions(OPS.get(op)), ...(step.withoutOptions ? {} : step.options) },
      hasOptions: Boolean(OPS.get(op)?.union) && !step.withoutOptions,
      customOptions: step.customOptions && bytesData(step.customOptions),
    };
  };
  return {
    name: index === 0 ? "main" : `body${index}`,
    tensors: operands.map(toTensor),
    nodes: steps.map(toNode),
    inputs: indices(inputs ?? [...read].filter((each) => !written.has(each) && !isStored(each) && !each.variable)),
    outputs: indices([...written].filter((each) => each.exported || !read.has(each))),
  };
}

/** A file cannot tell an empty constant from an input, and probes hold no strings or handles. */
const isStored = ({ constant, type, shape }: OperandSpec): boolean =>
  Boolean(constant && BITS[type] && elementCount(shape) > 0);

function toTensor(operand: OperandSpec, index: number): Tensor {
  const { type, shape, signature, quantization, sparsity, variable = false, unranked } = operand;
  const data = isStored(operand) ? contents(operand) : undefined;
  return { name: `t${index}`, type, shape, signature, quantization, sparsity, variable, hasRank: !unranked, data };
}

/** No zero, which a compiler would fold or divide by. Their count is prime, so that the rows of a filter differ. */
const WEIGHTS = [1, 2, 3, -2, 5, -1, -4, 7, -3, 1, -6, 4, 2, -5, -1, 6, -7];
/** A bias counts in steps of the product of two scales, so a small one would not show in the output. */
const BIAS_GAIN = 40;

function usualValues({ type, quantization }: OperandSpec): number[] {
  if (type.includes("FLOAT")) return WEIGHTS.map((weight) => (weight + Math.sign(weight)) / 4);
  // A plain integer may be a size, an exponent or a shift.
  if (!quantization) return [1, 2, 3];
  const bits = BITS[type] ?? 8;
  if (bits > 16) return WEIGHTS.map((weight) => weight * BIAS_GAIN);
  const zeroPoint = quantization.zeroPoints[0] ?? 0;
  const least = type.startsWith("U") ? 0 : -(2 ** (bits - 1));
  const inRange = (value: number): boolean => value >= least && value < least + 2 ** bits;
  return WEIGHTS.map((weight) => (inRange(zeroPoint + weight) ? zeroPoint + weight : zeroPoint - weight));
}

function contents(operand: OperandSpec): Data {
  const { type, shape, values = usualValues(operand) } = operand;
  const [count, bits] = [elementCount(shape), BITS[type] ?? 8];
  const size = Math.ceil((count * bits) / 8);
  const least = type === "BOOL" || type.startsWith("U") ? 0 : -(2 ** (bits - 1));
  const most = type === "BOOL" ? 1 : least + 2 ** bits - 1;
  const element = (i: number): number => {
    const value = values[i % values.length] ?? 0;
    return type.includes("FLOAT") ? value : Math.min(Math.max(Math.trunc(value), least), most);
  };
  const encode = (): Uint8Array => {
    if (/COMPLEX|FLOAT8/.test(type)) return new Uint8Array(size);
    // Eight rounds of the values fill whole bytes, so the rest is copies.
    const start = encodeValues(type, times(Math.min(count, 8 * values.length || 8), element));
    return Buffer.alloc(size, start);
  };
  let bytes: Uint8Array | undefined;
  return { size, read: () => (bytes ??= encode()) };
}
