import { Builder } from "flatbuffers";
import { builder as flexBuilder } from "flatbuffers/js/flexbuffers.js";
import { ENUMS, OPS, type OptionField, type Scalar } from "./catalogue.js";
import { CONTROL_EDGES, encodeControlEdges } from "./control-edges.js";
import { ModelError } from "./error.js";
import type { Data, Graph, Node, OptionValue, Quantization, Signature, Sparsity, Subgraph, Tensor } from "./graph.js";
import * as slots from "./slots.js";
import { WIDTH } from "./table.js";

/** A field of a table. A number without a type is the offset of something already written. */
type Field = [slot: number, value: number | undefined, type?: Scalar];

/** The bytes of a .tflite file that holds the graph. Metadata entries keep only their names. */
export function writeModel(graph: Graph): Uint8Array {
  return new Writer().model(graph);
}

/** A FlexBuffer map, as custom ops take for options. A whole number is an int unless given as `{ float }`. */
export function writeFlexMap(record: Record<string, boolean | number | string | { float: number }>): Uint8Array {
  const builder = flexBuilder();
  builder.startMap();
  for (const [key, value] of Object.entries(record)) {
    builder.addKey(key);
    if (typeof value === "object") builder.addFloat(value.float);
    else builder.add(value);
  }
  builder.end();
  return builder.finish();
}

function codeOf(kind: string, name: string, known = ENUMS[kind]?.[name]): number {
  const code = name.startsWith("#") ? Number(name.slice(1)) : known;
  if (typeof code !== "number") throw new ModelError(`${name} is no ${kind} of the catalogue.`);
  return code;
}

function bytesOf(data: Data): Uint8Array {
  const bytes = data.read();
  if (!bytes) throw new ModelError("A model whose weights are in another file cannot be written.");
  return bytes;
}

class Writer {
  private readonly out = new Builder();
  private readonly opcodes = new Map<string, { index: number; node: Node }>();
  private readonly buffers = [this.table([])];
  private readonly bufferOf = new Map<Data, number>();

  model({ subgraphs, signatures, metadata, oddSchemaVersion }: Graph): Uint8Array {
    const { MODEL, METADATA } = slots;
    // Weights are written first and so come last in the file, which keeps the structure together.
    for (const { data } of subgraphs.flatMap(({ tensors }) => tensors)) {
      if (data && !this.bufferOf.has(data)) this.bufferOf.set(data, this.buffer(bytesOf(data)));
    }
    const ordered = subgraphs.some(({ controlEdges }) => controlEdges);
    const names = ordered && !metadata.includes(CONTROL_EDGES) ? [...metadata, CONTROL_EDGES] : metadata;
    const entries = names.map((name) => {
      const bytes = ordered && name === CONTROL_EDGES ? encodeControlEdges(subgraphs) : new Uint8Array(1);
      return this.table([
        [METADATA.name, this.out.createString(name)],
        [METADATA.buffer, this.buffer(bytes), "uint32"],
      ]);
    });
    const root = this.table([
      [MODEL.version, oddSchemaVersion ?? slots.SCHEMA_VERSION, "uint32"],
      [MODEL.subgraphs, this.vector(subgraphs.map((subgraph) => this.subgraph(subgraph)))],
      [MODEL.opcodes, this.vector([...this.opcodes.values()].map(({ node }) => this.opcode(node)))],
      [MODEL.buffers, this.vector(this.buffers)],
      [MODEL.metadata, this.vector(entries)],
      [MODEL.signatures, this.vector(signatures.map((signature) => this.signature(signature)))],
    ]);
    this.out.finish(root, "TFL3");
    return this.out.asUint8Array().slice();
  }

  private subgraph({ name, tensors, nodes, inputs, outputs }: Subgraph): number {
    const { SUBGRAPH } = slots;
    return this.table([
      [SUBGRAPH.tensors, this.vector(tensors.map((tensor) => this.tensor(tensor)))],
      [SUBGRAPH.inputs, this.vector(inputs, "int32")],
      [SUBGRAPH.outputs, this.vector(outputs, "int32")],
      [SUBGRAPH.nodes, this.vector(nodes.map((node) => this.node(node)))],
      [SUBGRAPH.name, this.out.createString(name)],
    ]);
  }

  private tensor(tensor: Tensor): number {
    const { TENSOR } = slots;
    return this.table([
      [TENSOR.shape, this.vector(tensor.shape, "int32")],
      [TENSOR.buffer, tensor.data && this.bufferOf.get(tensor.data), "uint32"],
      [TENSOR.name, this.out.createString(tensor.name)],
      [TENSOR.quantization, tensor.quantization && this.quantization(tensor.quantization)],
      [TENSOR.sparsity, tensor.sparsity && this.sparsity(tensor.sparsity)],
      [TENSOR.signature, tensor.signature && this.vector(tensor.signature, "int32")],
      [TENSOR.type, codeOf("TensorType", tensor.type), "int8"],
      [TENSOR.variable, Number(tensor.variable), "bool"],
      [TENSOR.hasRank, Number(tensor.hasRank), "bool"],
    ]);
  }

  private quantization({ kind, scales, zeroPoints, axis, blockSize, blockTensors }: Quantization): number {
    const { QUANTIZATION, BLOCKWISE, DETAILS_TAG } = slots;
    const fields: Field[] = [[QUANTIZATION.axis, axis, "int32"]];
    if (kind === "affine") {
      fields.push([QUANTIZATION.scales, this.vector(scales, "float32")]);
      fields.push([QUANTIZATION.zeroPoints, this.vector(zeroPoints, "int64")]);
    } else {
      const blocks: Field[] = [
        [BLOCKWISE.scales, blockTensors?.scales ?? -1, "int32"],
        [BLOCKWISE.zeroPoints, blockTensors?.zeroPoints ?? -1, "int32"],
        [BLOCKWISE.blockSize, blockSize, "int32"],
      ];
      fields.push([QUANTIZATION.details, this.table(kind === "blockwise" ? blocks : [])]);
      fields.push([
        QUANTIZATION.detailsTag,
        kind === "blockwise" ? DETAILS_TAG.blockwise : DETAILS_TAG.custom,
        "uint8",
      ]);
    }
    return this.table(fields);
  }

  private sparsity({ traversalOrder, blockMap, dimensions }: Sparsity): number {
    const { SPARSITY, DIMENSION } = slots;
    const int32s = (tagSlot: number, values: ArrayLike<number> | undefined): Field[] => [
      [tagSlot, values && 1, "uint8"],
      [tagSlot + 1, values && this.table([[0, this.vector(values, "int32")]])],
    ];
    const tables = dimensions.map(({ format, denseSize, segments, indices }) =>
      this.table([
        [DIMENSION.format, codeOf("DimensionType", format), "int8"],
        [DIMENSION.denseSize, denseSize, "int32"],
        ...int32s(DIMENSION.segmentsTag, segments),
        ...int32s(DIMENSION.indicesTag, indices),
      ]),
    );
    return this.table([
      [SPARSITY.traversalOrder, this.vector(traversalOrder, "int32")],
      [SPARSITY.blockMap, this.vector(blockMap, "int32")],
      [SPARSITY.dimensions, this.vector(tables)],
    ]);
  }

  private node(node: Node): number {
    const { NODE } = slots;
    const key = `${node.op} ${node.version} ${node.customName}`;
    const opcode = this.opcodes.get(key) ?? { index: this.opcodes.size, node };
    this.opcodes.set(key, opcode);
    const fields: Field[] = [
      [NODE.opcode, opcode.index, "uint32"],
      [NODE.inputs, this.vector(node.inputs, "int32")],
      [NODE.outputs, this.vector(node.outputs, "int32")],
      [NODE.intermediates, node.intermediates.length > 0 ? this.vector(node.intermediates, "int32") : undefined],
      [NODE.customOptions, node.customOptions && this.bytes(bytesOf(node.customOptions))],
    ];
    const info = OPS.get(node.op);
    if (node.hasOptions && info?.union) {
      const tagSlot = slots.optionsTagSlot(info.union);
      fields.push([tagSlot + 1, this.table(info.options.map((field) => this.option(field, node.options[field.name])))]);
      fields.push([tagSlot, info.tag, "uint8"]);
    }
    return this.table(fields);
  }

  private option(field: OptionField, value: OptionValue): Field {
    const { slot, storage } = field;
    if (value === undefined) return [slot, undefined];
    if (storage === "string") return [slot, this.out.createString(String(value))];
    if (value instanceof Uint8Array) return [slot, this.bytes(value)];
    const stored = (item: boolean | number | string): number =>
      field.enum ? codeOf(field.enum, String(item)) : Number(item);
    return Array.isArray(value) ? [slot, this.vector(value.map(stored), storage)] : [slot, stored(value), storage];
  }

  private opcode({ op, customName, version }: Node): number {
    const { OPCODE } = slots;
    const code = codeOf("op", op, OPS.get(op)?.code);
    return this.table([
      [OPCODE.customName, op === "CUSTOM" ? this.out.createString(customName) : undefined],
      [OPCODE.version, version, "int32"],
      [OPCODE.code, code, "int32"],
      [OPCODE.oldCode, Math.min(code, 127), "int8"],
    ]);
  }

  private signature({ key, subgraph, inputs, outputs }: Signature): number {
    const { SIGNATURE, TENSOR_MAP } = slots;
    const named = ({ name, tensor }: Signature["inputs"][number]): number =>
      this.table([
        [TENSOR_MAP.name, this.out.createString(name)],
        [TENSOR_MAP.tensor, tensor, "uint32"],
      ]);
    return this.table([
      [SIGNATURE.inputs, this.vector(inputs.map(named))],
      [SIGNATURE.outputs, this.vector(outputs.map(named))],
      [SIGNATURE.key, this.out.createString(key)],
      [SIGNATURE.subgraph, subgraph, "uint32"],
    ]);
  }

  /** Adds a buffer and gives its index. */
  private buffer(bytes: Uint8Array): number {
    return this.buffers.push(this.table([[slots.BUFFER.data, this.bytes(bytes)]])) - 1;
  }

  private bytes(bytes: Uint8Array): number {
    // Kernels read weights in place, with vector instructions.
    this.out.prep(16, bytes.length);
    return this.out.createByteVector(bytes);
  }

  private table(fields: Field[]): number {
    this.out.startObject(Math.max(0, ...fields.map(([slot]) => slot + 1)));
    for (const [slot, value, type] of fields) {
      if (value === undefined) continue;
      this.add(value, type);
      this.out.slot(slot);
    }
    return this.out.endObject();
  }

  private vector(values: ArrayLike<number>, type?: Scalar): number {
    const width = type ? WIDTH[type] : 4;
    this.out.startVector(width, values.length, width);
    for (let i = values.length - 1; i >= 0; i--) this.add(values[i] as number, type);
    return this.out.endVector();
  }

  private add(value: number, type: Scalar | undefined): void {
    if (!type) this.out.addOffset(value);
    else if (type === "float32") this.out.addFloat32(value);
    else if (type === "int64") this.out.addInt64(BigInt(value));
    else if (WIDTH[type] === 4) this.out.addInt32(value);
    else if (WIDTH[type] === 2) this.out.addInt16(value);
    else this.out.addInt8(value);
  }
}
