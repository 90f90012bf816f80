/** The tables of tensors, nodes and signatures. */
import { ModelError } from "../../error.js";
import type { Data, Node, OptionValue, Quantization, Signature, Sparsity, Tensor } from "../../graph.js";
import { ENUMS, OPS, type OptionField } from "../catalogue.js";
import {
  BLOCKWISE,
  DETAILS_TAG,
  DIMENSION,
  NODE,
  OPCODE,
  optionsTagSlot,
  QUANTIZATION,
  SIGNATURE,
  SPARSITY,
  TENSOR,
  TENSOR_MAP,
} from "../slots.js";
import { cannotCarry } from "./decode.js";
import {
  type Changes,
  type Fields,
  fieldsIn,
  fieldsOf,
  scalar,
  table,
  tables,
  text,
  type Value,
  vector,
  withChanges,
} from "./fields.js";
import { encodePart, hasChanged, originOf } from "./origin.js";

function codeOf(kind: string, name: string, known = ENUMS[kind]?.[name]): number {
  const code = name.startsWith("#") ? Number(name.slice(1)) : known;
  if (typeof code !== "number") throw new ModelError(`${name} is no ${kind} of the catalogue.`);
  return code;
}

export const ints = (numbers: ArrayLike<number>): Value => vector(numbers, "int32");

/** `refer` gives the fields by which a tensor refers to its data. */
export function encodeTensor(tensor: Tensor, refer: (data: Data | undefined) => Changes): Fields {
  const { shape, signature, quantization, sparsity } = tensor;
  if (tensor.unknown) throw cannotCarry(`the shape of the tensor ${JSON.stringify(tensor.name)} is unknown`);
  return encodePart(tensor, {
    shape: () => ({ [TENSOR.shape]: ints(shape) }),
    signature: () => ({ [TENSOR.signature]: signature && ints(signature) }),
    name: () => ({ [TENSOR.name]: text(tensor.name) }),
    type: () => ({ [TENSOR.type]: scalar(codeOf("TensorType", tensor.type), "int8") }),
    variable: () => ({ [TENSOR.variable]: scalar(Number(tensor.variable), "bool") }),
    hasRank: () => ({ [TENSOR.hasRank]: scalar(Number(tensor.hasRank), "bool") }),
    quantization: () => ({ [TENSOR.quantization]: quantization && table(encodeQuantization(quantization)) }),
    sparsity: () => ({ [TENSOR.sparsity]: sparsity && table(encodeSparsity(sparsity)) }),
    data: () => refer(tensor.data),
  });
}

function encodeQuantization(quantization: Quantization): Fields {
  const { kind, scales, zeroPoints, blockSize, blockTensors } = quantization;
  const axis = { [QUANTIZATION.axis]: scalar(quantization.axis, "int32") };
  if (kind === "affine")
    return fieldsOf({
      ...axis,
      [QUANTIZATION.scales]: vector(scales, "float32"),
      [QUANTIZATION.zeroPoints]: vector(zeroPoints, "int64"),
    });
  const stored = hasChanged(quantization, "kind") ? [] : (originOf(quantization)?.fields ?? []);
  const isBlockwise = kind === "blockwise";
  const details: Changes = isBlockwise ? { [BLOCKWISE.blockSize]: scalar(blockSize, "int32") } : {};
  if (isBlockwise || blockTensors) {
    details[BLOCKWISE.scales] = scalar(blockTensors?.scales ?? -1, "int32");
    details[BLOCKWISE.zeroPoints] = scalar(blockTensors?.zeroPoints ?? -1, "int32");
  }
  return withChanges(stored, {
    ...axis,
    [QUANTIZATION.detailsTag]:
      stored[QUANTIZATION.detailsTag] ?? scalar(DETAILS_TAG[isBlockwise ? "blockwise" : "custom"], "uint8"),
    [QUANTIZATION.details]: table(withChanges(fieldsIn(stored[QUANTIZATION.details]), details)),
  });
}

function encodeSparsity({ traversalOrder, blockMap, dimensions }: Sparsity): Fields {
  const int32Vector = (tagSlot: number, values: ArrayLike<number> | undefined): Changes =>
    values ? { [tagSlot]: scalar(1, "uint8"), [tagSlot + 1]: table([ints(values)]) } : {};
  const encoded = dimensions.map(({ format, denseSize, segments, indices }) =>
    fieldsOf({
      [DIMENSION.format]: scalar(codeOf("DimensionType", format), "int8"),
      [DIMENSION.denseSize]: scalar(denseSize, "int32"),
      ...int32Vector(DIMENSION.segmentsTag, segments),
      ...int32Vector(DIMENSION.indicesTag, indices),
    }),
  );
  return fieldsOf({
    [SPARSITY.traversalOrder]: ints(traversalOrder),
    [SPARSITY.blockMap]: ints(blockMap),
    [SPARSITY.dimensions]: tables(encoded),
  });
}

/** Without its operator code. */
export function encodeNode(node: Node): Fields {
  const { intermediates, customOptions: data } = node;
  const fields = encodePart(node, {
    inputs: () => ({ [NODE.inputs]: ints(node.inputs) }),
    outputs: () => ({ [NODE.outputs]: ints(node.outputs) }),
    intermediates: () => ({ [NODE.intermediates]: intermediates.length > 0 ? ints(intermediates) : undefined }),
    customOptions: () => ({
      [NODE.customOptions]: data && !data.detached ? { kind: "weights", data } : undefined,
      [NODE.largeOffset]: data?.detached && { kind: "position", data },
      [NODE.largeSize]: data?.detached && scalar(data.size, "int64"),
    }),
  });
  if (originOf(node)?.was.inputs.length !== node.inputs.length) fields[NODE.mutatedInputs] = undefined;
  return hasChanged(node, "op", "options", "hasOptions") ? withChanges(fields, encodeOptions(node)) : fields;
}

function encodeOptions(node: Node): Changes {
  const unionSlots = [NODE.optionsTag, NODE.options, NODE.options2Tag, NODE.options2];
  const changes: Changes = Object.fromEntries(unionSlots.map((slot) => [slot, undefined]));
  const info = OPS.get(node.op);
  if (!node.hasOptions || !info?.union) return changes;
  const tagSlot = optionsTagSlot(info.union);
  // The stored table may hold options, or values of them, that the catalogue lacks.
  const origin = hasChanged(node, "op", "hasOptions") ? undefined : originOf(node);
  const options = [...fieldsIn(origin?.fields[tagSlot + 1])];
  for (const field of info.options) {
    const value = node.options[field.name];
    if (!origin || value !== origin.was.options[field.name]) options[field.slot] = encodeOption(field, value);
  }
  return { ...changes, [tagSlot]: scalar(info.tag, "uint8"), [tagSlot + 1]: table(options) };
}

function encodeOption(field: OptionField, value: OptionValue): Value | undefined {
  const { storage } = field;
  if (value === undefined) return undefined;
  if (storage === "string") return text(String(value));
  if (value instanceof Uint8Array) return vector(value, "uint8");
  const stored = (item: boolean | number | string): number =>
    field.enum ? codeOf(field.enum, String(item)) : Number(item);
  return Array.isArray(value) ? vector(value.map(stored), storage) : scalar(stored(value), storage);
}

export function encodeOpcode({ op, customName, version }: Node): Fields {
  const code = codeOf("op", op, OPS.get(op)?.code);
  return fieldsOf({
    [OPCODE.oldCode]: scalar(Math.min(code, 127), "int8"),
    [OPCODE.customName]: op === "CUSTOM" ? text(customName) : undefined,
    [OPCODE.version]: scalar(version, "int32"),
    [OPCODE.code]: scalar(code, "int32"),
  });
}

export function encodeSignature(signature: Signature): Fields {
  const named = (list: Signature["inputs"]): Value =>
    tables(
      list.map(({ name, tensor }) =>
        fieldsOf({ [TENSOR_MAP.name]: text(name), [TENSOR_MAP.tensor]: scalar(tensor, "uint32") }),
      ),
    );
  return encodePart(signature, {
    inputs: () => ({ [SIGNATURE.inputs]: named(signature.inputs) }),
    outputs: () => ({ [SIGNATURE.outputs]: named(signature.outputs) }),
    key: () => ({ [SIGNATURE.key]: text(signature.key) }),
    subgraph: () => ({ [SIGNATURE.subgraph]: scalar(signature.subgraph, "uint32") }),
  });
}
