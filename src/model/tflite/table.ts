import { truncated } from "../error.js";
import type { Data } from "../graph.js";
import { enforce } from "../limits.js";
import { int64, viewOf } from "../source.js";
import type { StoredScalar } from "./catalogue.js";
import type { FlatBuffer } from "./flatbuffer.js";
import { OVERLAP } from "./pages.js";

export const SCALAR_BYTES: Record<StoredScalar, number> = {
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

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function scalarAt(view: DataView, at: number, type: StoredScalar): number {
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

/** A table of a FlatBuffer, whose fields are read by slot. */
export class Table {
  // Declared, not defined: field initializers would double the cost of each of these short-lived objects.
  declare readonly file: FlatBuffer;
  declare private readonly position: number;
  declare private readonly layout: number[];

  constructor(file: FlatBuffer, position: number, layout: number[]) {
    this.file = file;
    this.position = position;
    this.layout = layout;
  }

  has(slot: number): boolean {
    return this.layout[slot] !== 0;
  }

  scalar(slot: number, type: StoredScalar, absent = 0): number {
    const offset = this.layout[slot];
    if (!offset) return absent;
    const position = this.position + offset;
    const page = this.file.at(position, SCALAR_BYTES[type]);
    this.file.irregular |= position & (SCALAR_BYTES[type] - 1) & 3;
    return scalarAt(page.view, position - page.start, type);
  }

  /** The two commonest scalars, without the cost of choosing a type. */
  int32(slot: number): number {
    const offset = this.layout[slot];
    return offset ? this.file.int32(this.position + offset) : 0;
  }

  byte(slot: number): number {
    const offset = this.layout[slot];
    if (!offset) return 0;
    const page = this.file.at(this.position + offset, 1);
    return page.view.getUint8(this.position + offset - page.start);
  }

  table(slot: number): Table | undefined {
    const offset = this.layout[slot];
    return offset ? this.file.table(this.position + offset) : undefined;
  }

  /** The position of a vector's first element, or 0 if the table has no such field. */
  start(slot: number): number {
    const offset = this.layout[slot];
    return offset ? this.file.follow(this.position + offset) + 4 : 0;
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

  ints(slot: number): number[] {
    return this.numbers(slot, "int32");
  }

  numbers(slot: number, type: StoredScalar): number[] {
    const width = SCALAR_BYTES[type];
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
    if (start !== 0 && !this.file.isZero(start + length)) this.file.irregular = 1;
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
