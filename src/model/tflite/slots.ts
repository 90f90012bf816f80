/** The structural tables of TFLite's schema: each one's fields in the order of their slots. Options are in the catalogue. */
import type { StoredScalar } from "./catalogue.js";

export const SCHEMA_VERSION = 3;

export type FieldType =
  | StoredScalar
  | { vector: StoredScalar }
  /** Bytes that kernels use in place, and that may be huge. */
  | "weights"
  | "string"
  | { table: TableType }
  | { tables: TableType }
  /** A table of the type whose tag, counted from 1, is in the slot before. */
  | { union: TableType[] }
  /** The same, with the tags of the catalogue's first or second union of options. */
  | { options: 1 | 2 };

export interface TableType {
  name: string;
  /** By slot. */
  fields: (FieldType | undefined)[];
}

/** The slot of each field under the field's name, and the table's type under `schema`. */
function table<Field extends string>(
  name: string,
  fields: Record<Field, FieldType>,
): Record<Field, number> & { schema: TableType } {
  const slots = Object.fromEntries(Object.keys(fields).map((field, slot) => [field, slot])) as Record<Field, number>;
  return { ...slots, schema: { name, fields: Object.values(fields) } };
}

const ints: FieldType = { vector: "int32" };
const floats: FieldType = { vector: "float32" };
const holder = (name: string, vector: StoredScalar): TableType => table(name, { values: { vector } }).schema;
const SPARSE_INDICES: FieldType = {
  union: [holder("Int32Vector", "int32"), holder("Uint16Vector", "uint16"), holder("Uint8Vector", "uint8")],
};

export const DETAILS_TAG = { custom: 1, blockwise: 2, multiAxis: 3 };
/** Multi-axis details have the same fields, with the quantized dimensions in place of `blockShape`. */
export const BLOCKWISE = table("BlockwiseQuantization", {
  scales: "int32",
  zeroPoints: "int32",
  blockSize: "int32",
  blockShape: ints,
});
export const QUANTIZATION = table("QuantizationParameters", {
  min: floats,
  max: floats,
  scales: floats,
  zeroPoints: { vector: "int64" },
  detailsTag: "uint8",
  details: { union: [table("CustomQuantization", { custom: "weights" }).schema, BLOCKWISE.schema, BLOCKWISE.schema] },
  axis: "int32",
});
export const DIMENSION = table("DimensionMetadata", {
  format: "int8",
  denseSize: "int32",
  segmentsTag: "uint8",
  segments: SPARSE_INDICES,
  indicesTag: "uint8",
  indices: SPARSE_INDICES,
});
export const SPARSITY = table("SparsityParameters", {
  traversalOrder: ints,
  blockMap: ints,
  dimensions: { tables: DIMENSION.schema },
});
export const TENSOR = table("Tensor", {
  shape: ints,
  type: "int8",
  buffer: "uint32",
  name: "string",
  quantization: { table: QUANTIZATION.schema },
  variable: "bool",
  sparsity: { table: SPARSITY.schema },
  signature: ints,
  hasRank: "bool",
  variants: { tables: table("VariantSubType", { shape: ints, type: "int8", hasRank: "bool" }).schema },
  external: "uint32",
});
export const NODE = table("Operator", {
  opcode: "uint32",
  inputs: ints,
  outputs: ints,
  optionsTag: "uint8",
  options: { options: 1 },
  customOptions: "weights",
  customOptionsFormat: "int8",
  mutatedInputs: { vector: "bool" },
  intermediates: ints,
  largeOffset: "int64",
  largeSize: "int64",
  options2Tag: "uint8",
  options2: { options: 2 },
  debugMetadata: "int32",
});
export const SUBGRAPH = table("SubGraph", {
  tensors: { tables: TENSOR.schema },
  inputs: ints,
  outputs: ints,
  nodes: { tables: NODE.schema },
  name: "string",
  debugMetadata: "int32",
});
export const OPCODE = table("OperatorCode", { oldCode: "int8", customName: "string", version: "int32", code: "int32" });
export const BUFFER = table("Buffer", { data: "weights", offset: "int64", size: "int64" });
export const EXTERNAL = table("ExternalBuffer", {
  id: "uint32",
  group: "uint32",
  offset: "int64",
  length: "int64",
  packing: "string",
});
export const METADATA = table("Metadata", { name: "string", buffer: "uint32" });
export const TENSOR_MAP = table("TensorMap", { name: "string", tensor: "uint32" });
export const SIGNATURE = table("SignatureDef", {
  inputs: { tables: TENSOR_MAP.schema },
  outputs: { tables: TENSOR_MAP.schema },
  key: "string",
  retiredTag: "string",
  subgraph: "uint32",
});
export const MODEL = table("Model", {
  version: "uint32",
  opcodes: { tables: OPCODE.schema },
  subgraphs: { tables: SUBGRAPH.schema },
  description: "string",
  buffers: { tables: BUFFER.schema },
  metadataBuffers: ints,
  metadata: { tables: METADATA.schema },
  signatures: { tables: SIGNATURE.schema },
  externalGroups: { tables: table("ExternalBufferGroup", { name: "string" }).schema },
  external: { tables: EXTERNAL.schema },
});

/** Options that files hold and that rules do not see, by op and slot: a retired output size, and `quant_spec`. */
export const UNLISTED_OPTIONS: Readonly<Record<string, Record<number, FieldType>>> = {
  RESIZE_BILINEAR: { 0: "int32", 1: "int32" },
  FULLY_CONNECTED: { 5: { vector: "uint8" } },
};

/** The slot of the tag of an op's options union. As in every union, the table is in the slot after it. */
export function optionsTagSlot(union: number): number {
  return union === 2 ? NODE.options2Tag : NODE.optionsTag;
}
