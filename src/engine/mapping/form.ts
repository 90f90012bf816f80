/** An operand's type, shape and quantization. Generated TypeScript has this code too, and `oprules_form.cc` mirrors it. */
import type { Maybe } from "../conditions/runtime.js";

type NumberList = ArrayLike<number>;

export interface OperandTypeInfo {
  name: string;
  code?: number;
  kind: "scalar" | "tensor";
  storage: string;
}

/** An operand of a tensor type has `shape`, and `scale` and `zeroPoint` unless both are 0. */
export interface Declared<Type> {
  type: Type;
  shape?: number[];
  scale?: number;
  zeroPoint?: number;
  /** Per channel: one of each for every index along `axis`. */
  scales?: number[];
  zeroPoints?: number[];
  /** The dimension of this operand along which its channels or its blocks run. */
  axis?: number;
  /** Blockwise: the length of a block, and the model's tensors that hold the scales and any zero points. */
  blockSize?: number;
  blockScales?: number;
  blockZeroPoints?: number;
  /** Those tensors are never transposed. If the operand is, its dimension `i` is their dimension `blockPerm[i]`. */
  blockPerm?: number[];
}

interface FormSource {
  shape?: NumberList;
  scale?: number;
  zeroPoint?: number;
  quantization?: string;
  scales?: NumberList;
  zeroPoints?: NumberList;
  channelAxis?: number;
  blockSize?: number;
  blockScales?: { index?: number };
  blockZeroPoints?: { index?: number };
}

interface FormFields {
  shape: Maybe<NumberList>;
  scale: Maybe<number>;
  zeroPoint: Maybe<number>;
  scales?: NumberList;
  zeroPoints?: NumberList;
  block?: { size: number; scales: number; zeroPoints?: number; perm?: number[] };
  /** -1 once a new shape has left it open. */
  axis: number;
}

const STORAGE_RANGES: Record<string, [number, number]> = {
  int2: [-2, 1],
  int4: [-8, 7],
  uint4: [0, 15],
  int8: [-128, 127],
  uint8: [0, 255],
  int16: [-32768, 32767],
  uint16: [0, 65535],
  int32: [-(2 ** 31), 2 ** 31 - 1],
  uint32: [0, 2 ** 32 - 1],
  int64: [1 - 2 ** 53, 2 ** 53 - 1],
  uint64: [0, 2 ** 53 - 1],
};
/** Packs rely on the others to wrap around, as a cast does. */
const CHECKED_STORAGES = ["int2", "int4", "uint4", "uint32", "uint64"];

export const UNKNOWN_VALUE = "The mapping needs a value that is not known.";

const isPermutation = (perm: number[], rank: number): boolean =>
  perm.length === rank && perm.every((from, i) => from >= 0 && from < rank && perm.indexOf(from) === i);

const elementsBefore = (shape: number[], axis: number): number =>
  shape.slice(0, axis).reduce((count, size) => count * size, 1);

/** -1 unless exactly one dimension has that size. */
function onlyIndexOf(shape: NumberList, size: Maybe<number>): number {
  const matches = Array.from(shape, (each) => each === size);
  return matches.indexOf(true) === matches.lastIndexOf(true) ? matches.indexOf(true) : -1;
}

export class Form {
  /** Without a type, no conversion applied. `problem` is the first thing that went wrong. */
  constructor(
    readonly type: Maybe<OperandTypeInfo>,
    private readonly fields: FormFields,
    private readonly problem?: string,
  ) {}

  /** With the tensor's shape and quantization. What it does not tell may still be replaced. */
  like(tensor: Maybe<FormSource>): Form {
    const { shape, scale, zeroPoint, quantization, scales, zeroPoints, channelAxis = 0, blockSize = 0 } = tensor ?? {};
    const fields: FormFields = { shape, scale, zeroPoint, axis: -1 };
    if (quantization === "PER_CHANNEL") {
      // Converters give some biases their filter's axis, or leave it at 0 after a reshape.
      const axis = shape?.[channelAxis] === scales?.length ? channelAxis : onlyIndexOf(shape ?? [], scales?.length);
      Object.assign(fields, { scales, zeroPoints, axis });
    }
    if (quantization === "PER_BLOCK") {
      const { blockScales, blockZeroPoints } = tensor ?? {};
      fields.block = { size: blockSize, scales: blockScales?.index ?? -1, zeroPoints: blockZeroPoints?.index };
      fields.axis = (shape?.length ?? 0) - 1;
    }
    return new Form(this.type, fields, this.problem);
  }

  withType(type: OperandTypeInfo): Form {
    return new Form(type, this.fields, this.problem);
  }

  /** The same elements in the same order. */
  withShape(shape: Maybe<NumberList>): Form {
    const { axis, block } = this.fields;
    if (axis < 0 || !shape) return this.changed(shape, { shape });
    const [before, after] = [Array.from(this.fields.shape ?? []), Array.from(shape)];
    const lead = elementsBefore(before, axis);
    const at = after.findIndex((size, i) => size === before[axis] && elementsBefore(after, i) === lead);
    if (block) return this.changed(shape, { shape, axis: block.perm ? -1 : at });
    return at < 0 ? this.withDims(shape, []) : this.changed(shape, { shape, axis: at });
  }

  /** A shape in which the elements may have moved. Its dimension `i` was dimension `origins[i]`, if that is known. */
  withDims(shape: Maybe<NumberList>, origins: Maybe<NumberList>): Form {
    const { axis, block } = this.fields;
    if (axis < 0 || !shape) return this.changed(shape, { shape });
    const [before, after] = [Array.from(this.fields.shape ?? []), Array.from(shape)];
    const from = Array.from(origins ?? []);
    const traced = after[from.indexOf(axis)] === before[axis] ? from.indexOf(axis) : -1;
    if (block) {
      if (!isPermutation(from, before.length)) return this.changed(shape, { shape, axis: -1 });
      const perm = from.map((i) => block.perm?.[i] ?? i);
      const moved = perm.some((origin, i) => origin !== i);
      return this.changed(shape, { shape, axis: traced, block: { ...block, perm: moved ? perm : undefined } });
    }
    return this.changed(shape, { shape, axis: traced < 0 ? onlyIndexOf(after, before[axis]) : traced });
  }

  /** Transposed: its dimension `i` was dimension `perm[i]`. */
  withPerm(perm: Maybe<NumberList>): Form {
    const { shape } = this.fields;
    if (!perm || !shape) return this.failing(UNKNOWN_VALUE);
    const from = Array.from(perm);
    if (!isPermutation(from, shape.length)) return this.failing("A perm does not name each dimension once.");
    return this.withDims(
      from.map((i) => shape[i] as number),
      from,
    );
  }

  /** Any but 0 is the one scale of the whole operand. */
  withScale(scale: Maybe<number>): Form {
    if (scale === 0) return this.changed(scale, { scale });
    return this.changed(scale, { scale, scales: undefined, zeroPoints: undefined, block: undefined, axis: -1 });
  }

  /** The zero points of channels move by as much as this one does. */
  withZeroPoint(zeroPoint: Maybe<number>): Form {
    const { scales, zeroPoints = [], zeroPoint: before = 0 } = this.fields;
    const moved = (i: number): number => (zeroPoints[i] ?? zeroPoints[0] ?? 0) + (zeroPoint ?? 0) - before;
    return this.changed(zeroPoint, { zeroPoint, zeroPoints: scales && Array.from(scales, (_, i) => moved(i)) });
  }

  /** A single one is the scale of the whole operand. New channels are taken to run along the first dimension. */
  withScales(scales: Maybe<NumberList>): Form {
    if (!scales || scales.length < 2) return this.withScale(scales && (scales[0] ?? 0));
    const { scales: before, axis, zeroPoint = 0 } = this.fields;
    const zeroPoints = before?.length === scales.length ? this.fields.zeroPoints : [zeroPoint];
    return this.changed(scales, { scale: 0, scales, zeroPoints, block: undefined, axis: before ? axis : 0 });
  }

  withZeroPoints(zeroPoints: Maybe<NumberList>): Form {
    if (this.fields.scales) return this.changed(zeroPoints, { zeroPoints });
    return this.withZeroPoint(zeroPoints && (zeroPoints[0] ?? 0));
  }

  withAxis(axis: Maybe<number>): Form {
    const rank = this.fields.shape?.length ?? 0;
    return this.changed(axis, { axis: axis !== undefined && axis < 0 ? axis + rank : axis });
  }

  /** Why no operand can have this form, if none can. */
  flaw(): Maybe<string> {
    const { shape, scale, zeroPoint, scales, zeroPoints = [], block, axis } = this.fields;
    if (this.problem) return this.problem;
    if (!shape || scale === undefined || zeroPoint === undefined) return UNKNOWN_VALUE;
    if (!this.isQuantizable() || !(scales || block)) return undefined;
    if (block?.scales === -1) return "The scales of a blockwise tensor are not at hand.";
    if (!(axis >= 0 && axis < shape.length))
      return "An operand's shape does not tell which dimension is quantized. Give it a perm or an axis.";
    if (scales && (scales.length !== shape[axis] || (zeroPoints.length > 1 && zeroPoints.length !== scales.length)))
      return "An operand does not have one scale and zero point for each channel.";
    return undefined;
  }

  /** Only of a form that has no flaw. */
  declared(): Declared<string> {
    const { name: type, kind } = this.type as OperandTypeInfo;
    const { shape = [], scale, zeroPoint, scales, zeroPoints = [], block, axis } = this.fields;
    if (kind === "scalar") return { type };
    const declared: Declared<string> = { type, shape: Array.from(shape) };
    if (scale !== 0 || zeroPoint !== 0) Object.assign(declared, { scale, zeroPoint });
    if (!this.isQuantizable()) return declared;
    if (scales) {
      const each = Array.from(scales, (_, i) => zeroPoints[i] ?? zeroPoints[0] ?? 0);
      return { ...declared, scales: Array.from(scales), zeroPoints: each, axis };
    }
    if (!block) return declared;
    Object.assign(declared, { axis, blockSize: block.size, blockScales: block.scales });
    if (block.zeroPoints !== undefined) declared.blockZeroPoints = block.zeroPoints;
    if (block.perm) declared.blockPerm = block.perm;
    return declared;
  }

  /** Why a constant of this form cannot have these elements, if it cannot. */
  misfit(values: ArrayLike<number | boolean>): Maybe<string> {
    const storage = this.type?.storage ?? "";
    if (!CHECKED_STORAGES.includes(storage)) return undefined;
    const [low, high] = STORAGE_RANGES[storage] as [number, number];
    const fits = Array.from(values, Number).every((value) => value >= low && value <= high);
    return fits ? undefined : `A constant does not fit ${this.type?.name}.`;
  }

  /** Real numbers as the elements that stand for them: rounded with halves away from zero, and clamped. */
  quantize(reals: Maybe<NumberList>): Maybe<number[]> {
    const range = STORAGE_RANGES[this.type?.storage ?? ""];
    if (!reals || !range) return reals && Array.from(reals, Math.fround);
    const { scale = 0, zeroPoint = 0 } = this.fields;
    const elements = Array.from(reals, (real) => {
      const steps = Math.sign(real / scale) * Math.round(Math.abs(real / scale));
      return Math.min(range[1], Math.max(range[0], steps + zeroPoint)) + 0;
    });
    return scale > 0 && !elements.some(Number.isNaN) ? elements : undefined;
  }

  private isQuantizable(): boolean {
    return this.type?.kind === "tensor" && this.type.storage in STORAGE_RANGES;
  }

  private changed(value: unknown, fields: Partial<FormFields>): Form {
    if (value === undefined) return this.failing(UNKNOWN_VALUE);
    return new Form(this.type, { ...this.fields, ...fields }, this.problem);
  }

  private failing(problem: string): Form {
    return new Form(this.type, this.fields, this.problem ?? problem);
  }
}

export function formOf(type: OperandTypeInfo): Form {
  return new Form(type, { shape: [], scale: 0, zeroPoint: 0, axis: -1 });
}

/** What a conversion gives if no case holds. */
export function noForm(decided: boolean): Form {
  const problem = decided ? "The backend has no operand type for one of the tensors." : UNKNOWN_VALUE;
  return new Form(undefined, { shape: [], scale: 0, zeroPoint: 0, axis: -1 }, problem);
}
