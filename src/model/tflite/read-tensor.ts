import { damaged } from "../error.js";
import type { Data, Quantization, Sparsity, Tensor } from "../graph.js";
import { enforce } from "../limits.js";
import { BITS, decode } from "../values.js";
import { memberName } from "./catalogue.js";
import { quantizationFlaw, sparsityFlaw } from "./flaws.js";
import { BLOCKWISE, BUFFER, DETAILS_TAG, DIMENSION, EXTERNAL, MODEL, QUANTIZATION, SPARSITY, TENSOR } from "./slots.js";
import type { Table } from "./table.js";

/** A model's buffers. Each is looked at only when something refers to it, since they lie among the weights. */
export class Buffers {
  private readonly start: number;
  private readonly count: number;
  private readonly externalSizes: Map<number, number>;

  constructor(private readonly model: Table) {
    this.start = model.start(MODEL.buffers);
    this.count = model.count(this.start, 4);
    this.externalSizes = new Map(
      model.tables(MODEL.external, (t) => [t.scalar(EXTERNAL.id, "uint32"), t.scalar(EXTERNAL.length, "int64")]),
    );
  }

  get(index: number): Data | undefined {
    if (index >= this.count) throw damaged(`it refers to buffer ${index}, and has ${this.count}`);
    const buffer = this.model.file.table(this.start + 4 * index);
    return storedBytes(buffer, BUFFER.data, BUFFER.offset, BUFFER.size);
  }

  external(id: number): Data {
    const size = this.externalSizes.get(id);
    if (size === undefined || size < 0) throw damaged(`it refers to external buffer ${id}, which it does not describe`);
    return { size, detached: true, read: () => undefined };
  }
}

/** Bytes that are either a vector or a range after the FlatBuffer. An offset of 1 is the converter's placeholder. */
export function storedBytes(table: Table, vector: number, offset: number, size: number): Data | undefined {
  if (table.has(vector)) return table.data(vector);
  if (!table.has(offset)) return undefined;
  const position = table.scalar(offset, "int64");
  if (position === 0 || position === 1) return undefined;
  const data = table.file.range(position, table.scalar(size, "int64"));
  data.detached = true;
  return data;
}

export function readTensor(table: Table, buffers: Buffers, tensorCount: number): Tensor {
  const shape = dimensions(table, TENSOR.shape);
  const signature = table.has(TENSOR.signature) ? dimensions(table, TENSOR.signature) : undefined;
  const type = table.byte(TENSOR.type);
  const quantization = table.table(TENSOR.quantization);
  const sparsity = table.table(TENSOR.sparsity);
  const typeName = memberName("TensorType", type) ?? `#${type}`;
  const data = readData(table, buffers);
  // Some writers give every computed tensor an empty vector, which is a value only for a tensor with no elements.
  const isHollow = data?.size === 0 && !shape.includes(0);
  return {
    name: table.string(TENSOR.name),
    type: typeName,
    shape,
    // The runtime takes an empty signature for none.
    signature: signature?.length ? signature : undefined,
    hasRank: table.byte(TENSOR.hasRank) !== 0,
    variable: table.byte(TENSOR.variable) !== 0,
    quantization: quantization && readQuantization(quantization),
    sparsity: sparsity && readSparsity(sparsity),
    data: isHollow ? undefined : data,
    flaw:
      (quantization && quantizationFlaw(quantization, shape.length, tensorCount)) ??
      (data && sparsity && sparsityFlaw(sparsity)) ??
      (isHollow && !sparsity && typeName in BITS
        ? "a tensor's buffer holds an empty list, where it must hold none"
        : undefined),
  };
}

function dimensions(tensor: Table, slot: number): number[] {
  const sizes = tensor.ints(slot);
  if (sizes.length > 8) enforce("dimensions in a tensor", sizes.length);
  return sizes;
}

function readData(tensor: Table, buffers: Buffers): Data | undefined {
  const external = tensor.int32(TENSOR.external) >>> 0;
  if (external !== 0) return buffers.external(external);
  const index = tensor.int32(TENSOR.buffer) >>> 0;
  return index === 0 ? undefined : buffers.get(index);
}

function readQuantization(table: Table): Quantization | undefined {
  const tag = table.byte(QUANTIZATION.detailsTag);
  const scalesAt = table.start(QUANTIZATION.scales);
  const count = table.count(scalesAt, 4);
  if (tag === 0 && count === 0) return undefined;
  const axis = table.int32(QUANTIZATION.axis);
  if (tag === DETAILS_TAG.blockwise) {
    const details = table.table(QUANTIZATION.details);
    if (!details) throw damaged("a blockwise tensor does not describe its blocks");
    return {
      kind: "blockwise",
      scales: [],
      zeroPoints: [],
      axis,
      blockSize: details.int32(BLOCKWISE.blockSize),
      blockTensors: {
        scales: details.int32(BLOCKWISE.scales),
        zeroPoints: details.int32(BLOCKWISE.zeroPoints),
      },
    };
  }
  // The runtime goes by the scales despite custom details, but not despite those of a scheme that it knows.
  if (count === 0 || tag > DETAILS_TAG.custom) return { kind: "other", scales: [], zeroPoints: [], axis, blockSize: 0 };
  const zeroPointsAt = count === 1 ? table.start(QUANTIZATION.zeroPoints) : 0;
  if (table.count(zeroPointsAt, 8) !== 1) return perChannel(table, axis);
  const scale = table.file.float32(scalesAt);
  // The runtime keeps only the low half of a zero point.
  const zeroPoint = table.file.int32(zeroPointsAt);
  return { kind: "affine", scales: [scale], zeroPoints: [zeroPoint], axis, blockSize: 0 };
}

/** A large model has millions of channels, so their parameters stay in the file until a rule reads them. */
function perChannel(table: Table, axis: number): Quantization {
  const scaleBytes = table.data(QUANTIZATION.scales, 4);
  const zeroPointBytes = table.data(QUANTIZATION.zeroPoints, 8);
  const lengths = { scales: (scaleBytes?.size ?? 0) / 4, zeroPoints: (zeroPointBytes?.size ?? 0) / 8 };
  enforce("channels in a tensor", Math.max(lengths.scales, lengths.zeroPoints));
  let scales: ArrayLike<number> | undefined;
  let zeroPoints: ArrayLike<number> | undefined;
  const quantization: Quantization = {
    kind: "affine",
    get scales() {
      scales ??= decodeStored("FLOAT32", scaleBytes);
      return scales;
    },
    get zeroPoints() {
      zeroPoints ??= decodeStored("INT64", zeroPointBytes);
      return zeroPoints;
    },
    axis,
    blockSize: 0,
  };
  return Object.defineProperty(quantization, "storedLengths", { value: lengths });
}

function decodeStored(type: string, data: Data | undefined): ArrayLike<number> {
  const bytes = data?.read();
  return bytes ? decode(type, bytes) : [];
}

function readSparsity(table: Table): Sparsity {
  enforce("dimensions in a tensor", table.length(SPARSITY.dimensions));
  return {
    traversalOrder: dimensions(table, SPARSITY.traversalOrder),
    blockMap: dimensions(table, SPARSITY.blockMap),
    dimensions: table.tables(SPARSITY.dimensions, (dimension) => {
      const format = dimension.scalar(DIMENSION.format, "int8");
      const segments = sparseIndices(dimension, DIMENSION.segmentsTag);
      const indices = sparseIndices(dimension, DIMENSION.indicesTag);
      return {
        format: memberName("DimensionType", format) ?? `#${format}`,
        denseSize: dimension.int32(DIMENSION.denseSize),
        get segments() {
          return segments?.();
        },
        get indices() {
          return indices?.();
        },
      };
    }),
  };
}

const INDEX_TYPES = [undefined, ["INT32", 4], ["UINT16", 2], ["UINT8", 1]] as const;

function sparseIndices(dimension: Table, tagSlot: number): (() => ArrayLike<number>) | undefined {
  const type = INDEX_TYPES[dimension.byte(tagSlot)];
  const data = type && dimension.table(tagSlot + 1)?.data(0, type[1]);
  return type && (() => decodeStored(type[0], data));
}
