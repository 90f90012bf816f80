/** Changes that apply to any op. None touches a builtin's shapes, so a valid probe still declares the right ones. */

import { converterVersion } from "../../model/inspect/versions.js";
import { isCustomOp } from "../../model/op-pattern.js";
import { operandsOf } from "./assemble.js";
import { below, Draw, type Hints, oneOf, type Random, times } from "./draw.js";
import * as o from "./operands.js";

export interface MutationInput {
  step: o.RecipeStep;
  random: Random;
  hints: Hints;
  /** One of the step's operands, and one of its inputs. */
  operand: o.OperandSpec;
  input: o.OperandSpec;
}

type Mutation = (subject: MutationInput) => void;

function retype(operands: o.OperandSpec[], type: string, random: Random): void {
  const { quantization } = o.tensor(new Draw(random), type, []);
  for (const operand of operands) if (operand.type !== "RESOURCE") Object.assign(operand, { type, quantization });
}

const ofType = ({ step, operand }: MutationInput): o.OperandSpec[] =>
  operandsOf(step).filter(({ type }) => type === operand.type);

/** Has a new node write the input. */
function feed({ step, input }: MutationInput, op: string, ...inputs: o.OperandSpec[]): void {
  if (input.variable || step.before?.some(({ outputs }) => outputs.includes(input))) return;
  input.constant = false;
  step.before = [...(step.before ?? []), { op, inputs, outputs: [input] }];
}

/** The same elements in the sparse format, with the last dimension compressed and nothing left out. */
export function sparse(dense: o.OperandSpec): o.OperandSpec {
  const columns = dense.shape.at(-1) ?? 1;
  const rows = Math.min(o.product(dense.shape.slice(0, -1)), 2 ** 12);
  const segments = times(rows + 1, (row) => row * columns);
  const indices = times(Math.min(rows * columns, 2 ** 12), (i) => i % columns);
  if (dense.shape.length === 0 || indices.length !== o.product(dense.shape)) return { ...dense, constant: true };
  const dimensions = [
    ...dense.shape.slice(0, -1).map((denseSize) => ({ format: "DENSE", denseSize })),
    { format: "SPARSE_CSR", denseSize: 0, segments, indices },
  ];
  return { ...dense, constant: true, sparsity: { traversalOrder: [...dense.shape.keys()], blockMap: [], dimensions } };
}

/** Each of these leaves a model that a converter could have written. */
export const SOUND: Record<string, Mutation> = {
  constant: ({ input, step }) => {
    if (!input.variable && !step.before) input.constant = !input.constant;
  },
  version: ({ step, random, hints }) => {
    const near = converterVersion(step) + 1 + below(random, 3);
    step.version = oneOf(random, [1, near, near, Math.min(Math.max(oneOf(random, hints.ints), 1), 99)]);
  },
  resizable: ({ step, input, random }) => {
    if (input.constant || input.shape.length === 0) return;
    const axis = random() < 0.7 ? 0 : below(random, input.shape.length);
    for (const each of [input, ...step.outputs]) {
      if (each.shape.length === input.shape.length) each.signature = each.shape.with(axis, -1);
    }
  },
  dequantized: (subject) => {
    const { input, random } = subject;
    if (input.type !== "FLOAT32") return;
    const packed = o.weights(new Draw(random), oneOf(random, ["FLOAT16", "FLOAT16", "INT8", "UINT8"]), input.shape, 0);
    feed(subject, "DEQUANTIZE", { ...packed, values: input.values });
  },
  densified: (subject) => {
    if (subject.input.constant && !subject.input.values) feed(subject, "DENSIFY", sparse(subject.input));
  },
  dynamic: (subject) => {
    const { input } = subject;
    if (!input.values) feed(subject, "RESHAPE", o.like(input), { type: "INT32", shape: [input.shape.length] });
  },
  precomputed: (subject) => {
    const { values, shape, type } = subject.input;
    if (type !== "INT32" || !values?.every((value) => value > 0) || `${shape}` !== `${values.length}`) return;
    feed(subject, "SHAPE", { type: "FLOAT32", shape: values });
    const producer = subject.step.before?.at(-1);
    if (producer?.op === "SHAPE") producer.options = { out_type: type };
  },
  twice: ({ step, input }) => {
    const same = (other?: o.OperandSpec) =>
      other?.type === input.type && `${other.shape}` === `${input.shape}` && !other.values;
    if (!step.before && !input.values) step.inputs = step.inputs.map((other) => (same(other) ? input : other));
  },
};

/** These often leave a model that no kernel takes, so they need the reference interpreter's approval. */
export const RISKY: Record<string, Mutation> = {
  type: ({ operand, random }) => retype([operand], oneOf(random, random() < 0.6 ? o.MOVABLE : o.TYPES), random),
  types: (subject) => retype(ofType(subject), oneOf(subject.random, o.TYPES), subject.random),
  plain: (subject) => {
    for (const each of subject.random() < 0.5 ? ofType(subject) : [subject.operand]) each.quantization = undefined;
  },
  scale: (subject) => {
    const { operand, random, hints } = subject;
    const scale = oneOf(random, [
      oneOf(random, hints.reals),
      2 ** (below(random, 61) - 40),
      (o.scaleOf(operand) || 1) * 1.5,
    ]);
    const quantization = o.affine([random() < 0.05 ? 0 : scale], operand.quantization?.zeroPoints[0]);
    for (const each of random() < 0.3 ? ofType(subject) : [operand]) each.quantization = quantization;
  },
  zeroPoint: (subject) => {
    const { operand, random, hints } = subject;
    const zeroPoint = oneOf(random, [1, -1, 0, oneOf(random, hints.ints), -oneOf(random, hints.ints)]);
    for (const each of random() < 0.3 ? ofType(subject) : [operand]) {
      const { quantization } = each;
      if (quantization) each.quantization = o.affine(Array.from(quantization.scales), zeroPoint, quantization.axis);
    }
  },
  channels: ({ operand, random }) => {
    const axis = below(random, operand.shape.length);
    const scales = times(Math.min(operand.shape[axis] ?? 1, 256), (i) => (o.scaleOf(operand) || 1) / (1 + (i % 2)));
    if (operand.quantization && scales.length > 0) operand.quantization = o.affine(scales, 0, axis);
  },
  sparse: ({ input }) => {
    if (input.constant) Object.assign(input, sparse(input));
  },
  variable: ({ input, step }) => {
    if (!step.before) Object.assign(input, { variable: !input.variable, constant: false });
  },
  unranked: ({ operand }) => {
    operand.unranked = operand.shape.length === 0 && !operand.constant;
  },
  extra: ({ step, input }) => {
    step.inputs.push({ ...input });
  },
  zeroed: ({ step, random }) => {
    const names = Object.keys(step.options ?? {}).filter((name) => /^(stride|dilation|filter)_/.test(name));
    if (names.length > 0) step.options = { ...step.options, [oneOf(random, names)]: 0 };
  },
  // Nothing here knows which shapes a custom op wants, so any is worth a try.
  deeper: ({ step, operand }) => {
    if (isCustomOp(step.op) && !step.before)
      Object.assign(operand, { shape: [...operand.shape, 1], signature: undefined, sparsity: undefined });
  },
  optionless: ({ step }) => {
    // Other options decide the output's shape.
    const harmless = /activation|scale_int16|approximate|alpha|beta|corners|centers|asymmetric/;
    step.withoutOptions = Object.keys(step.options ?? {}).every((name) => harmless.test(name));
  },
};
