export const SCHEMA_VERSION = 3;

/** The field numbers of the schema's structural tables, which never change. Those of options are in the catalogue. */
export const MODEL = { version: 0, opcodes: 1, subgraphs: 2, buffers: 4, metadata: 6, signatures: 7, external: 9 };
export const OPCODE = { oldCode: 0, customName: 1, version: 2, code: 3 };
export const SUBGRAPH = { tensors: 0, inputs: 1, outputs: 2, nodes: 3, name: 4 };
export const NODE = {
  opcode: 0,
  inputs: 1,
  outputs: 2,
  optionsTag: 3,
  customOptions: 5,
  intermediates: 8,
  largeOffset: 9,
  largeSize: 10,
  options2Tag: 11,
};
export const TENSOR = {
  shape: 0,
  type: 1,
  buffer: 2,
  name: 3,
  quantization: 4,
  variable: 5,
  sparsity: 6,
  signature: 7,
  hasRank: 8,
  external: 10,
};
export const QUANTIZATION = { scales: 2, zeroPoints: 3, detailsTag: 4, details: 5, axis: 6 };
export const DETAILS_TAG = { custom: 1, blockwise: 2 };
export const BLOCKWISE = { scales: 0, zeroPoints: 1, blockSize: 2 };
export const SPARSITY = { traversalOrder: 0, blockMap: 1, dimensions: 2 };
export const DIMENSION = { format: 0, denseSize: 1, segmentsTag: 2, indicesTag: 4 };
export const BUFFER = { data: 0, offset: 1, size: 2 };
export const EXTERNAL = { id: 0, length: 3 };
export const METADATA = { name: 0, buffer: 1 };
export const SIGNATURE = { inputs: 0, outputs: 1, key: 2, subgraph: 4 };
export const TENSOR_MAP = { name: 0, tensor: 1 };

/** The slot of the tag of an op's options union. As in every union, the table is in the slot after it. */
export function optionsTagSlot(union: number): number {
  return union === 2 ? NODE.options2Tag : NODE.optionsTag;
}
