import type { Scalar } from "./catalogue.js";
import { damaged, truncated } from "./error.js";
import type { Data } from "./graph.js";
import { enforce } from "./limits.js";
import { OVERLAP, Pages } from "./pages.js";
import { aligned, type ByteSource, int64, viewOf } from "./source.js";

export const WIDTH: Record<Scalar, number> = {
  bool: 1,
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  float32: 4,
};

/** More than any table of the schema has. */
const MAX_FIELDS = 24;
const MAX_LAYOUTS = 4096;
/** The least that a table takes in a file, apart from the offset that leads to it. */
const TABLE_BYTES = 8;
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function scalarAt(view: DataView, at: number, type: Scalar): number {
  switch (type) {
    case "int32":
      return view.getInt32(at, true);
    case "int8":
      return view.getInt8(at);
    case "bool":
    case "uint8":
      return view.getUint8(at);
    case "uint32":
      return view.getUint32(at, true);
    case "float32":
      return view.getFloat32(at, true);
    case "int64":
      return int64(view.getInt32(at, true), view.getInt32(at + 4, true));
    case "int16":
      return view.getInt16(at, true);
    case "uint16":
      return view.getUint16(at, true);
  }
}

/** A range of the file. Its bytes are kept only if several parts of the model point at it. */
class Range implements Data {
  shared = false;
  #kept: Uint8Array | undefined;
  readonly #pages: Pages;
  readonly #position: number;

  constructor(
    pages: Pages,
    position: number,
    readonly size: number,
  ) {
    this.#pages = pages;
    this.#position = position;
  }

  read(): Uint8Array {
    const bytes = this.#kept ?? aligned(this.#pages.bytes(this.#position, this.size));
    if (this.shared) this.#kept = bytes;
    return bytes;
  }
}

/**
 * A FlatBuffer that is read by position, with every offset checked.
 * Offsets may be shared, so a small file can describe a huge tree; all that is visited is charged to a budget.
 */
export class FlatBuffer extends Pages {
  private structure = 0;
  private budget: number;
  private readonly layouts = new Map<number, number[]>();
  private readonly ranges = new Map<number, Range>();

  constructor(source: ByteSource) {
    super(source);
    this.budget = 4 * source.size + (1 << 20);
  }

  root(): Table {
    return this.table(0);
  }

  /** The table that the offset at this position leads to. */
  table(offsetAt: number): Table {
    const position = offsetAt + (this.int32(offsetAt) >>> 0);
    const layoutAt = position - this.int32(position);
    this.charge(TABLE_BYTES);
    return new Table(this, position, this.layouts.get(layoutAt) ?? this.layout(layoutAt));
  }

  range(position: number, size: number): Data {
    if (position < 0 || size < 0 || position + size > this.source.size) {
      throw truncated(this.source.size, position + size);
    }
    let range = this.ranges.get(position);
    if (range?.size === size) {
      range.shared = true;
    } else {
      this.reserve(size);
      range = new Range(this, position, size);
      this.ranges.set(position, range);
    }
    return range;
  }

  /** Accounts for bytes that are decoded now. */
  charge(bytes: number): void {
    this.structure += bytes;
    this.budget -= bytes;
    if (this.budget < 0) this.reserve(0);
  }

  /** Accounts for bytes that may be read later. */
  reserve(bytes: number): void {
    this.budget -= bytes;
    if (this.budget < 0) throw damaged("its parts overlap, and describe far more than the file holds");
  }

  /** Called before a large allocation, and now and then between small ones. */
  checkStructure(): void {
    enforce("bytes of graph structure", this.structure);
  }

  /** The offset of each field from the start of a table, or 0 where it has none. */
  private layout(position: number): number[] {
    if (position < 0) throw damaged("an offset points before the start of the file");
    const head = this.at(position, 4);
    const count = Math.min(MAX_FIELDS, (head.view.getUint16(position - head.start, true) >> 1) - 2);
    const { view, start } = this.at(position, 4 + 2 * count);
    const layout: number[] = new Array(MAX_FIELDS).fill(0);
    for (let i = 0; i < count; i++) layout[i] = view.getUint16(position - start + 4 + 2 * i, true);
    if (this.layouts.size < MAX_LAYOUTS) this.layouts.set(position, layout);
    return layout;
  }
}

export class Table {
  constructor(
    readonly file: FlatBuffer,
    private readonly position: number,
    private readonly layout: number[],
  ) {}

  has(slot: number): boolean {
    return this.layout[slot] !== 0;
  }

  scalar(slot: number, type: Scalar, absent = 0): number {
    const offset = this.layout[slot];
    if (!offset) return absent;
    const position = this.position + offset;
    const page = this.file.at(position, type === "int32" || type === "uint32" ? 4 : WIDTH[type]);
    return scalarAt(page.view, position - page.start, type);
  }

  table(slot: number): Table | undefined {
    const offset = this.layout[slot];
    return offset ? this.file.table(this.position + offset) : undefined;
  }

  /** The position of a vector's first element, or 0 if the table has no such field. */
  start(slot: number): number {
    const offset = this.layout[slot];
    return offset ? this.position + offset + (this.file.int32(this.position + offset) >>> 0) + 4 : 0;
  }

  /** The number of elements from a vector's `start`, all of which lie in the file. */
  count(start: number, width: number): number {
    if (start === 0) return 0;
    const count = this.file.int32(start - 4) >>> 0;
    if (start + count * width > this.file.end) throw truncated(this.file.source.size, start + count * width);
    return count;
  }

  length(slot: number): number {
    return this.count(this.start(slot), 1);
  }

  numbers(slot: number, type: Scalar = "int32"): number[] {
    const width = type === "int32" ? 4 : WIDTH[type];
    const start = this.start(slot);
    const count = this.count(start, width);
    if (count === 0) return [];
    const size = count * width;
    this.file.charge(size);
    let view: DataView;
    let at = 0;
    if (size <= OVERLAP) {
      const page = this.file.at(start, size);
      view = page.view;
      at = start - page.start;
    } else {
      // An array takes 8 bytes for each number, however narrow it is in the file.
      this.file.charge(count * 8 - size);
      this.file.checkStructure();
      view = viewOf(this.file.bytes(start, size));
    }
    const numbers: number[] = new Array(count);
    for (let i = 0; i < count; i++) numbers[i] = scalarAt(view, at + i * width, type);
    return numbers;
  }

  string(slot: number): string {
    const start = this.start(slot);
    const length = this.count(start, 1);
    if (length === 0) return "";
    if (length > OVERLAP) enforce("bytes in a name", length);
    this.file.charge(length);
    return utf8.decode(this.file.bytes(start, length));
  }

  /** A vector's bytes, left in the file. */
  data(slot: number, width = 1): Data | undefined {
    const start = this.start(slot);
    return start === 0 ? undefined : this.file.range(start, this.count(start, width) * width);
  }

  tables<T>(slot: number, read: (table: Table, index: number) => T): T[] {
    const start = this.start(slot);
    const count = this.count(start, 4);
    const results: T[] = [];
    for (let i = 0; i < count; i++) {
      if (i % 16 === 0) this.file.checkStructure();
      results.push(read(this.file.table(start + 4 * i), i));
    }
    return results;
  }
}
