import { Builder } from "flatbuffers";

/** A field by slot: an int32, a vector of int32s or of tables, a table, a string, bytes, or a 64-bit number. */
export type RawField = number | number[] | RawTable | RawTable[] | string | Uint8Array | bigint;
export type RawTable = { [slot: number]: RawField };

/** Any FlatBuffer with TFLite's identifier, valid or not. A value that is given twice is written once and shared. */
export function rawModel(root: RawTable): Uint8Array {
  const out = new Builder();
  const written = new Map<unknown, number>();
  const write = (value: Exclude<RawField, number | bigint>): number => {
    const offset = written.get(value) ?? writeNew(value);
    written.set(value, offset);
    return offset;
  };
  const prepare = (value: RawField): (() => void) => {
    if (typeof value === "number") return () => out.addInt32(value);
    if (typeof value === "bigint") return () => out.addInt64(value);
    const offset = write(value);
    return () => out.addOffset(offset);
  };
  const writeNew = (value: Exclude<RawField, number | bigint>): number => {
    if (typeof value === "string") return out.createString(value);
    if (value instanceof Uint8Array) return out.createByteVector(value);
    if (Array.isArray(value)) {
      const items = value.map(prepare);
      out.startVector(4, items.length, 4);
      for (const add of items.reverse()) add();
      return out.endVector();
    }
    const fields = Object.entries(value).map(([slot, field]) => [Number(slot), prepare(field)] as const);
    out.startObject(16);
    for (const [slot, add] of fields) {
      add();
      out.slot(slot);
    }
    return out.endObject();
  };
  out.finish(write(root), "TFL3");
  return out.asUint8Array().slice();
}
