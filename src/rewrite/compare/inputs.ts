/** The inputs on which models are run: the user's samples, and seeded ones. */
import { encodeValues } from "../../model/encode.js";
import { ModelError } from "../../model/error.js";
import type { Tensor } from "../../model/graph.js";
import { BITS, elementCount, isFloatType, isIntType } from "../../model/values.js";
import type { Body, Draft } from "../draft.js";
import { rangeOf } from "../tensors.js";
import { RunError } from "./kernels.js";
import type { NamedArray } from "./npy.js";

/** For some inputs, the bytes of each sample. */
export type Samples = Map<Tensor, Uint8Array[]>;

export interface NamedInput {
  entry: number;
  tensor: Tensor;
  /** Its name in a signature, if any, then the tensor's own. */
  names: string[];
}

export const MOST_SAMPLES = 32;
const MOST_ELEMENTS = 1 << 26;
/** The spread of each seeded sample's floats. The wider ones reach the limits of activations, such as RELU6's. */
export const SPREADS = [1, 8, 0.25];
/** The ops through which an index keeps its value, or nearly. */
const KEEPS_INDEX = new Set([
  "RESHAPE",
  "CAST",
  "SQUEEZE",
  "EXPAND_DIMS",
  "SLICE",
  "STRIDED_SLICE",
  "TRANSPOSE",
  "SELECT",
  "SELECT_V2",
]);

export function namedInputs({ graph, bodies, entries }: Draft): NamedInput[] {
  return entries.flatMap((entry) => {
    const { inputs, tensors } = bodies[entry] as Body;
    const listed = graph.signatures
      .filter(({ subgraph }) => subgraph === entry)
      .flatMap((signature) => signature.inputs);
    return inputs.map((tensor) => ({
      entry,
      tensor,
      names: [...listed.filter((each) => tensors[each.tensor] === tensor).map(({ name }) => name), tensor.name],
    }));
  });
}

export const listInputs = (inputs: NamedInput[]): string =>
  [...new Set(inputs.map(({ names, tensor }) => `${names[0]} [${tensor.signature ?? tensor.shape}]`))].join(", ");

/** An array goes to the inputs of its name, as `arr_N` to the Nth, or to the only one. It may stack several samples. */
export function assignSamples(draft: Draft, arrays: NamedArray[]): Samples {
  const inputs = namedInputs(draft);
  const samples: Samples = new Map();
  for (const array of arrays) {
    const { file, name, shape, values } = array;
    const position = inputs.length === 1 ? 0 : Number(/^arr_(\d+)$/.exec(name)?.[1]);
    const named = inputs.filter(({ names }, i) => names.includes(name) || i === position);
    if (named.length === 0)
      throw new ModelError(`${file}: the model has no input ${name}. It has ${listInputs(inputs)}.`);
    const fitting = named.filter(({ tensor }) => stacks(shape, tensor.shape));
    if (fitting.length === 0)
      throw new ModelError(`${file}: the shape [${shape}] does not fit the input ${listInputs(named)}.`);
    for (const { tensor } of fitting) {
      const [count, list] = [elementCount(tensor.shape), samples.get(tensor) ?? []];
      if (list.length + values.length / count > MOST_SAMPLES)
        throw new ModelError(`${file}: an input takes at most ${MOST_SAMPLES} samples.`);
      for (let at = 0; at < values.length; at += count) list.push(encodeSample(tensor, array, at, count));
      samples.set(tensor, list);
    }
  }
  return samples;
}

/** Whether an array is one or more tensors of this shape, apart from leading ones. */
function stacks(array: number[], shape: number[]): boolean {
  const inner = shape.slice(
    Math.max(
      0,
      shape.findIndex((size) => size !== 1),
    ),
  );
  const ends = elementCount(shape) === 1 || `${array.slice(-inner.length)}` === `${inner}`;
  return ends && elementCount(array) > 0 && elementCount(shape) > 0;
}

function encodeSample({ type, quantization }: Tensor, array: NamedArray, start: number, length: number): Uint8Array {
  const [low, end] = rangeOf(type);
  const quantized = (value: number): number =>
    Math.max(
      low,
      Math.min(end - 1, Math.round(value / (quantization?.scales[0] ?? 1)) + (quantization?.zeroPoints[0] ?? 0)),
    );
  const values = Float64Array.from({ length }, (_, i) => array.values[start + i] as number);
  try {
    return encodeValues(type, array.isFloat && quantization && isIntType(type) ? values.map(quantized) : values);
  } catch (error) {
    throw new ModelError(`In ${array.file}, ${array.name}: ${(error as Error).message}`);
  }
}

/** Numbers from 0 up to 1, by the generator known as Mulberry32. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The fewest rows of the tables that an input picks from, or infinity. */
function rowsPickedBy(input: Tensor, { operations }: Body): number {
  const indices = new Set<Tensor | undefined>([input]);
  let rows = Number.POSITIVE_INFINITY;
  for (const { node, inputs, outputs } of operations) {
    const [first, second] = inputs;
    const pick = (size: number | undefined): unknown => (rows = Math.min(rows, size ?? rows));
    if (node.op === "EMBEDDING_LOOKUP" && indices.has(first)) pick(second?.shape[0]);
    else if (node.op === "GATHER" && indices.has(second)) pick(first?.shape.at(node.options.axis as number));
    else if (node.op === "GATHER_ND" && indices.has(second)) first?.shape.slice(0, second?.shape.at(-1)).forEach(pick);
    else if (KEEPS_INDEX.has(node.op) && outputs[0]?.type !== "BOOL" && inputs.some((each) => indices.has(each)))
      indices.add(outputs[0]);
  }
  return rows;
}

/** Integers that index a table span its rows. Other plain integers are taken for a mask: all ones, then padded. */
export function seededInput(input: Tensor, body: Body, position: number, sample: number): Uint8Array {
  const { type, shape, quantization } = input;
  const length = elementCount(shape);
  if (!(isFloatType(type) || isIntType(type) || type === "FLOAT64") || !(length <= MOST_ELEMENTS))
    throw new RunError(`no values can be made up for the input ${input.name}, of type ${type}[${shape}]`);
  const random = randomFrom(1000 * position + sample + 1);
  const between = (low: number, end: number) => (): number => low + Math.floor(random() * (end - low));
  const normal = (): number =>
    (SPREADS[sample] ?? 1) * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const mask = (_: unknown, i: number): number => Number(sample === 0 || i < 0.75 * length);
  const fill = (next: (_: unknown, i: number) => number): Uint8Array =>
    encodeValues(type, Float64Array.from({ length }, next));
  if (!isIntType(type)) return fill(normal);
  if (type === "BOOL") return fill(sample === 0 ? mask : between(0, 2));
  const rows = rowsPickedBy(input, body);
  const end = Math.min(rows, rangeOf(type)[1]);
  // A vocabulary starts with special tokens and common words, which give a language model its largest activations.
  const likeText = (): number => Math.floor((end + 1) ** random()) - 1;
  if (Number.isFinite(rows)) return fill(sample === 0 ? likeText : between(0, end));
  return fill(quantization || BITS[type] === 8 ? between(...rangeOf(type)) : mask);
}
