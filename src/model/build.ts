import { type Catalogue, defaultOptions, type OptionInfo } from "./catalogue.js";
import { encodeValues } from "./encode.js";
import { ModelError } from "./error.js";
import { shortestFloat32 } from "./float.js";
import type { Data, Graph, Options, OptionValue, Quantization, Tensor } from "./graph.js";
import { MAX_VALUES, MODEL_LIMITS } from "./limits.js";
import { bytesData } from "./source.js";
import { TFLITE } from "./tflite/catalogue.js";
import { BITS, elementCount, floatValues, intValues } from "./values.js";

const NOTATION = /^(?:(const|var) )?(\w+) ?\[([^\]]*)\](?: ?q ?\(([^)]*)\))?(?: ?= ?\[([^\]]*)\])?$/;
const PER_CHANNEL = /^ ?\[([^\]]*)\] ?, ?\[([^\]]*)\] ?,([^,]*)$/;
const WORDS = new Map([
  ["true", 1],
  ["false", 0],
  ["NaN", Number.NaN],
]);
/** A constant of zeros costs nothing until it is read or written. */
const MAX_ZERO_BYTES = 1 << 28;
const MAX_DESCRIBED_VALUES = 64;

/** A tensor from the notation of examples: `[const|var] TYPE[dims] q(scale, zeroPoint) = [values]`. */
export function parseTensorOf({ enums, unknownShapes }: Catalogue, spec: string): Tensor {
  const match = NOTATION.exec(spec.trim().replace(/\s+/g, " "));
  if (!match) {
    throw new ModelError("An operand is written like `FLOAT32[1,8]` or `const INT8[2] q(0.5, 0) = [1, 2]`.");
  }
  const [, role, type = "", dimensions = "", quantization, values] = match;
  const types = Object.keys(enums.TensorType ?? {});
  if (!types.includes(type)) throw new ModelError(`${type} is not a tensor type. The types are ${types.join(", ")}.`);
  if (unknownShapes && !role && dimensions.trim() === "*")
    return { name: "", type, shape: [], unknown: "rank", hasRank: false, variable: false };
  const signature = integers(dimensions, "A dimension", -1);
  if (signature.length > MODEL_LIMITS["dimensions in a tensor"]) {
    throw new ModelError(`A tensor has at most ${MODEL_LIMITS["dimensions in a tensor"]} dimensions.`);
  }
  const shape = signature.map((size) => (size === -1 ? 1 : size));
  const tensor: Tensor = { name: "", type, shape, hasRank: true, variable: role === "var" };
  if (signature.includes(-1))
    Object.assign(tensor, unknownShapes && !role ? { shape: signature, unknown: "dimensions" } : { signature });
  if (quantization !== undefined) tensor.quantization = parseQuantization(quantization, shape);
  if (role === "const") tensor.data = values === undefined ? zeros(tensor) : given(tensor, numbers(values));
  else if (values !== undefined) throw new ModelError("Only a constant has values. Put `const` before the type.");
  return tensor;
}

export const parseTensor = (spec: string): Tensor => parseTensorOf(TFLITE, spec);

function numbers(list: string): number[] {
  if (list.trim() === "") return [];
  return list.split(",").map((item) => {
    const word = item.trim();
    if (word !== "" && !Number.isNaN(Number(word))) return Number(word);
    const value = WORDS.get(word);
    if (value === undefined) throw new ModelError(`${JSON.stringify(word)} is not a number.`);
    return value;
  });
}

function integers(list: string, what: string, lowest = -(2 ** 31)): number[] {
  const values = numbers(list);
  const wrong = values.find((value) => !Number.isInteger(value) || value < lowest || value >= 2 ** 31);
  if (wrong === undefined) return values;
  throw new ModelError(`${what} is a whole number from ${lowest} to ${2 ** 31 - 1}, and ${wrong} is not.`);
}

function parseQuantization(text: string, shape: number[]): Quantization {
  const parts = PER_CHANNEL.exec(text)?.slice(1) ?? [...text.split(","), "0"];
  if (parts.length !== 3) {
    throw new ModelError("Quantization is written `q(scale, zeroPoint)` or `q([scales], [zeroPoints], axis)`.");
  }
  const scales = numbers(parts[0] as string).map(Math.fround);
  const zeroPoints = integers(parts[1] as string, "A zero point");
  const [axis = 0] = integers(parts[2] as string, "The axis", 0);
  if (scales.length === 0 || zeroPoints.length !== scales.length) {
    throw new ModelError("Quantization needs at least one scale, and a zero point for each.");
  }
  if (scales.length > 1 && scales.length !== shape[axis]) {
    throw new ModelError(`There are ${scales.length} scales, so dimension ${axis} must have that size.`);
  }
  return { kind: "affine", scales, zeroPoints, axis, blockSize: 0 };
}

function zeros({ type, shape }: Tensor): Data {
  const count = elementCount(shape);
  // Strings are stored as a count and the offset of each one's start and of the last one's end.
  const size = type === "STRING" ? 4 * (count + 2) : Math.ceil((count * (BITS[type] ?? 32)) / 8);
  if (!(size <= MAX_ZERO_BYTES)) throw new ModelError(`A constant may take at most ${MAX_ZERO_BYTES} bytes.`);
  if (type !== "STRING") return { size, read: () => new Uint8Array(size) };
  return { size, read: () => new Uint8Array(new Int32Array(count + 2).fill(size).fill(count, 0, 1).buffer) };
}

function given({ type, shape }: Tensor, values: number[]): Data {
  const count = elementCount(shape);
  if (count > MAX_VALUES) throw new ModelError(`At most ${MAX_VALUES} values can be given.`);
  if (values.length !== count) throw new ModelError(`The shape holds ${count} values, not ${values.length}.`);
  return bytesData(encodeValues(type, values));
}

/** A tensor in the notation that `parseTensor` reads. The values of a large constant are left out. */
export function describeTensor(tensor: Tensor): string {
  const { type, shape, signature, quantization, data } = tensor;
  const list = (values: ArrayLike<number>, show: (value: number) => number = Number): string =>
    Array.from(values, (value) => show(value)).join(", ");
  const dimensions = tensor.unknown === "rank" ? "*" : (signature ?? shape).join(",");
  let text = `${data ? "const " : tensor.variable ? "var " : ""}${type}[${dimensions}]`;
  if (quantization?.kind === "affine") {
    const { scales, zeroPoints, axis } = quantization;
    text +=
      scales.length === 1 && axis === 0
        ? ` q(${list(scales, shortestFloat32)}, ${zeroPoints[0] ?? 0})`
        : ` q([${list(scales, shortestFloat32)}], [${list(zeroPoints)}], ${axis})`;
  }
  if (elementCount(shape) > MAX_DESCRIBED_VALUES) return text;
  const floats = floatValues(tensor);
  const values = Array.from(floats ?? intValues(tensor) ?? []);
  return values.every((value) => value === 0) ? text : `${text} = [${list(values, floats ? shortestFloat32 : Number)}]`;
}

export interface NodeSpec {
  op: string;
  customName?: string;
  version?: number;
  /** `null` is an omitted operand. A tensor that is given twice is one tensor. */
  inputs: (Tensor | null)[];
  outputs: Tensor[];
  /** Laid over the op's defaults. */
  options?: Readonly<Record<string, unknown>>;
  customOptions?: Uint8Array | Data;
}

/** A model of one node, whose inputs are the operands that are neither constants nor variables. */
export function singleNodeGraph(spec: NodeSpec, catalogue: Catalogue = TFLITE): Graph {
  const { op, customName = "", version = 1, customOptions } = spec;
  const tensors = [...new Set([...spec.inputs, ...spec.outputs])].filter((tensor) => tensor !== null);
  const indexOf = new Map(tensors.map((tensor, index) => [tensor, index]));
  const indices = (operands: (Tensor | null)[]): number[] => operands.map((t) => (t ? (indexOf.get(t) as number) : -1));
  const node = {
    op,
    customName,
    version,
    inputs: indices(spec.inputs),
    outputs: indices(spec.outputs),
    intermediates: [],
    options: completeOptions(op, spec.options ?? {}, catalogue),
    hasOptions: catalogue.ops.get(op)?.hasOptions ?? false,
    customOptions: customOptions instanceof Uint8Array ? bytesData(customOptions) : customOptions,
  };
  const subgraph = {
    name: "main",
    tensors: tensors.map((tensor, index) => ({ ...tensor, name: tensor.name || `t${index}` })),
    nodes: [node],
    inputs: indices([...new Set(spec.inputs)].filter((tensor) => tensor && !tensor.data && !tensor.variable)),
    outputs: indices(spec.outputs),
  };
  const graph = { subgraphs: [subgraph], signatures: [], metadata: [] };
  return catalogue === TFLITE ? graph : { ...graph, dialect: catalogue.dialect };
}

/** The op's defaults with these options laid over them, each as the reader would give it. */
export function completeOptions(
  op: string,
  chosen: Readonly<Record<string, unknown>>,
  { ops, enums }: Catalogue = TFLITE,
): Options {
  const fields = ops.get(op)?.options ?? [];
  const options = { ...defaultOptions(ops.get(op)) };
  for (const [name, value] of Object.entries(chosen)) {
    const field = fields.find((candidate) => candidate.name === name);
    if (!field) {
      throw new ModelError(`${op} has no option ${name}. It has ${fields.map((f) => f.name).join(", ") || "none"}.`);
    }
    if (!field.list) options[name] = optionItem(field, value, enums);
    else if (Array.isArray(value)) options[name] = value.map((item) => optionItem(field, item, enums)) as OptionValue;
    else throw new ModelError(`The option ${name} is a list.`);
  }
  return options;
}

function optionItem(
  { name, kind, enum: enumName = "" }: OptionInfo,
  value: unknown,
  enums: Catalogue["enums"],
): OptionValue {
  const members = Object.keys(enums[enumName] ?? {});
  if (kind === "bool" && typeof value === "boolean") return value;
  if (kind === "int" && Number.isSafeInteger(value)) return value as number;
  if (kind === "float" && typeof value === "number") return Math.fround(value);
  if (typeof value === "string" && (kind === "string" || members.includes(value))) return value;
  if (kind === "bytes" && (value instanceof Uint8Array || Array.isArray(value))) return Uint8Array.from(value);
  const wanted = kind === "enum" ? `one of ${members.join(", ")}` : `of type ${kind}`;
  throw new ModelError(`The option ${name} is ${wanted}, not ${JSON.stringify(value)}.`);
}
