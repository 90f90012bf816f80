import { damaged, truncated } from "../error.js";
import type { Data } from "../graph.js";
import { enforce } from "../limits.js";
import { aligned, type ByteSource, sliceSource } from "../source.js";
import { Pages } from "./pages.js";
import { Table } from "./table.js";

/** More than any table of the schema has. */
const MAX_FIELDS = 24;
const MAX_LAYOUTS = 4096;
/** The least that a table takes in a file, apart from the offset that leads to it. */
const TABLE_BYTES = 8;
/** What a table takes in memory on top of that, at the least. */
const OBJECT_BYTES = 24;

/** A range of the file. Its bytes are kept only if several parts of the model point at it. */
export class Range implements Data {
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

  get position(): number {
    return this.#position;
  }

  /** For reading it in pieces. */
  get source(): ByteSource {
    return sliceSource(this.#pages.source, this.#position, this.size);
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

  /** Where the offset at this position leads. */
  follow(offsetAt: number): number {
    const offset = this.int32(offsetAt) >>> 0;
    if (offset === 0) this.irregular = 1;
    return offsetAt + offset;
  }

  isZero(position: number): boolean {
    if (position >= this.end) return false;
    const { view, start } = this.at(position, 1);
    return view.getUint8(position - start) === 0;
  }

  /** The table that the offset at this position leads to. */
  table(offsetAt: number): Table {
    const position = this.follow(offsetAt);
    const layoutAt = position - this.int32(position);
    this.charge(TABLE_BYTES);
    this.structure += OBJECT_BYTES;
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
    const size = head.view.getUint16(position - head.start, true);
    if ((position | size) & 1 || position + size > this.end) this.irregular = 1;
    const count = Math.min(MAX_FIELDS, (size >> 1) - 2);
    const { view, start } = this.at(position, 4 + 2 * count);
    const layout: number[] = new Array(MAX_FIELDS).fill(0);
    for (let i = 0; i < count; i++) layout[i] = view.getUint16(position - start + 4 + 2 * i, true);
    if (this.layouts.size < MAX_LAYOUTS) this.layouts.set(position, layout);
    return layout;
  }
}
