/**
 * A model as plain data. The reader produces it, the writer takes it, and neither knows of rules.
 * Lists, options and quantizations may be shared, so replace them rather than change them in place.
 */
export interface Graph {
  /** Left out for a TFLite model. */
  dialect?: string;
  subgraphs: Subgraph[];
  signatures: Signature[];
  /** The names of the model's metadata entries. */
  metadata: string[];
  /** The maker and the model of the chip, if a LiteRT compiler plugin has stamped the file. */
  compiledFor?: string;
  /** The file's schema version, if it is not 3, the only one that the runtime loads. */
  oddSchemaVersion?: number;
  /** The op codes that the file lists and no node uses, if there are any. */
  unusedOpcodes?: Opcode[];
  /** What the file lacks that the runtime needs, where the rest of the graph does not show it. */
  flaw?: string;
}

export type Opcode = Pick<Node, "op" | "version">;

export interface Subgraph {
  name: string;
  tensors: Tensor[];
  nodes: Node[];
  /** Indices into `tensors`, here and wherever a number stands for a tensor. */
  inputs: number[];
  outputs: number[];
  /** Pairs of nodes that must run in this order, where the model's metadata states them. */
  controlEdges?: [from: number, to: number][];
}

export interface Signature {
  key: string;
  subgraph: number;
  inputs: { name: string; tensor: number }[];
  outputs: { name: string; tensor: number }[];
}

export interface Node {
  /** The builtin's name, `CUSTOM` for a custom op, or `#<code>` for one that is newer than the catalogue. */
  op: string;
  /** Empty unless `op` is `CUSTOM`. */
  customName: string;
  version: number;
  /** -1 stands for an omitted operand. */
  inputs: number[];
  outputs: number[];
  intermediates: number[];
  /** Every field of the op's options table, with the schema's default where the file has none. */
  options: Options;
  /** Whether the file holds the op's options table at all. */
  hasOptions: boolean;
  customOptions?: Data;
}

/** An enum is held by its member's name, and is `undefined` if the member is newer than the catalogue. */
export type OptionValue = boolean | number | string | Uint8Array | boolean[] | number[] | string[] | undefined;
export type Options = Readonly<Record<string, OptionValue>>;

export interface Tensor {
  name: string;
  /** A `TensorType` member, or `#<code>` for one that is newer than the catalogue. */
  type: string;
  shape: number[];
  /** The shape with -1 for each dimension that may be resized, if the file gives it. */
  signature?: number[];
  /** With `dimensions`, each -1 in `shape` is unknown. With `rank`, nothing is known of the shape. */
  unknown?: "dimensions" | "rank";
  hasRank: boolean;
  variable: boolean;
  quantization?: Quantization;
  sparsity?: Sparsity;
  /** Set if the tensor is a constant, whether or not its bytes are in this file. */
  data?: Data;
  /** As that of a `Graph`. */
  flaw?: string;
}

export interface Quantization {
  /** `affine` has at least one scale; `other` is any scheme that the scales do not describe. */
  kind: "affine" | "blockwise" | "other";
  scales: ArrayLike<number>;
  zeroPoints: ArrayLike<number>;
  axis: number;
  /** 0 unless blockwise. */
  blockSize: number;
  /** The tensors that hold a blockwise tensor's parameters, or -1. */
  blockTensors?: { scales: number; zeroPoints: number };
  /** The lengths of the two lists, while those are in the file. It is not enumerable, so a changed copy lacks it. */
  readonly storedLengths?: { scales: number; zeroPoints: number };
}

export interface Sparsity {
  traversalOrder: number[];
  blockMap: number[];
  dimensions: { format: string; denseSize: number; segments?: ArrayLike<number>; indices?: ArrayLike<number> }[];
}

/** Bytes that stay in the file until something asks for them. */
export interface Data {
  size: number;
  /** Set if the bytes lie after the FlatBuffer or in another file. */
  detached?: true;
  /** `undefined` if the bytes are kept outside the model's file. */
  read(): Uint8Array | undefined;
}

/** Whether an op or type is in the catalogue, given its name in a `Graph`. */
export function isCatalogued(name: string): boolean {
  return !name.startsWith("#");
}
