/** Reads every field of a .tflite file, or says which one it does not know. */
import { ModelError, truncated } from "../../error.js";
import { type ByteSource, viewOf } from "../../source.js";
import { OPS } from "../catalogue.js";
import { FlatBuffer } from "../flatbuffer.js";
import { BUFFER, type FieldType, MODEL, NODE, type TableType, UNLISTED_OPTIONS } from "../slots.js";
import { SCALAR_BYTES } from "../table.js";
import { type Fields, numberIn, table, tables, type Value } from "./fields.js";

/** The slot of the field that gives the position of bytes after the FlatBuffer. Their size is in the next. */
const POSITION_SLOTS = new Map([
  [BUFFER.schema, BUFFER.offset],
  [NODE.schema, NODE.largeOffset],
]);

export const cannotCarry = (what: string): ModelError =>
  new ModelError(`The model cannot be written without loss: ${what}.`);

function optionsType(union: number, tag: number): TableType | undefined {
  const [op, info] = [...OPS].find(([, each]) => each.union === union && each.tag === tag) ?? [];
  if (!op || !info) return undefined;
  const fields: TableType["fields"] = Object.assign([], UNLISTED_OPTIONS[op]);
  for (const { slot, storage, list, kind } of info.options)
    fields[slot] = storage !== "string" && (list || kind === "bytes") ? { vector: storage } : storage;
  return { name: `${op} options`, fields };
}

export class Decoder {
  /** Where the FlatBuffer's last byte read so far ends. */
  end = 0;
  /** The ranges after the FlatBuffer that it refers to. */
  readonly detached: { start: number; end: number }[] = [];
  private readonly file: FlatBuffer;

  constructor(source: ByteSource) {
    this.file = new FlatBuffer(source);
  }

  model(): Fields {
    return this.table(0, MODEL.schema);
  }

  private follow(offsetAt: number): number {
    return offsetAt + (this.file.int32(offsetAt) >>> 0);
  }

  private bytes(position: number, length: number): Uint8Array {
    this.end = Math.max(this.end, position + length);
    if (position < 0 || position + length > this.file.end) throw truncated(this.file.source.size, position + length);
    return this.file.bytes(position, length).slice();
  }

  private table(offsetAt: number, type: TableType): Fields {
    const position = this.follow(offsetAt);
    const vtableAt = position - this.file.int32(position);
    const vtable = viewOf(this.bytes(vtableAt, this.file.int32(vtableAt) & 0xfffe));
    this.end = Math.max(this.end, position + 4);
    this.file.charge(8);
    const fields: Fields = [];
    for (let slot = 0; 4 + 2 * slot < vtable.byteLength; slot++) {
      const offset = vtable.getUint16(4 + 2 * slot, true);
      const fieldType = type.fields[slot];
      if (offset === 0) continue;
      if (!fieldType) throw cannotCarry(`field ${slot} of a ${type.name} table is newer than this release`);
      fields[slot] = this.value(position + offset, fieldType, numberIn(fields[slot - 1]));
    }
    const slot = POSITION_SLOTS.get(type);
    // 1 is the converter's placeholder.
    if (slot !== undefined && numberIn(fields[slot]) > 1) {
      const [start, size] = [numberIn(fields[slot]), numberIn(fields[slot + 1])];
      fields[slot] = { kind: "position", data: this.file.range(start, size) };
      this.detached.push({ start, end: start + size });
    }
    return fields;
  }

  /** `tag` is the number in the slot before. */
  private value(at: number, type: FieldType, tag: number): Value | undefined {
    if (type === "string") return this.vector(at, 1, true);
    if (type === "weights") return { kind: "weights", data: this.vector(at, 1).data };
    if (typeof type === "string") return { kind: "scalar", bytes: this.bytes(at, SCALAR_BYTES[type]) };
    if ("vector" in type) return this.vector(at, SCALAR_BYTES[type.vector]);
    if ("table" in type) return table(this.table(at, type.table));
    if ("tables" in type) {
      const [first, count] = [this.follow(at) + 4, this.vector(at, 4).data.size / 4];
      return tables(Array.from({ length: count }, (_, i) => this.table(first + 4 * i, type.tables)));
    }
    // Without a tag, nothing reads the union.
    if (tag === 0) return undefined;
    const member = "union" in type ? type.union[tag - 1] : optionsType(type.options, tag);
    if (!member)
      throw cannotCarry(
        `it has ${"union" in type ? "details" : "options"} of type ${tag}, which are newer than this release`,
      );
    return table(this.table(at, member));
  }

  private vector(at: number, width: number, isString = false): Value & { kind: "vector" } {
    const start = this.follow(at) + 4;
    const size = (this.file.int32(start - 4) >>> 0) * width;
    this.end = Math.max(this.end, start + size + Number(isString));
    this.file.charge(4);
    this.file.checkStructure();
    return { kind: "vector", data: this.file.range(start, size), width, isString };
  }
}
