/** A FlatBuffer's table as the writer holds it: every field that is present, with its bytes as the file has them. */
import type { Data } from "../../graph.js";
import { bytesData, viewOf } from "../../source.js";
import type { StoredScalar } from "../catalogue.js";
import { SCALAR_BYTES } from "../table.js";

/** By slot. */
export type Fields = (Value | undefined)[];

export type Value =
  | { kind: "scalar"; bytes: Uint8Array }
  | { kind: "vector"; data: Data; width: number; isString?: boolean }
  | { kind: "table"; fields: Fields }
  | { kind: "tables"; items: Fields[] }
  /** A vector of bytes that is streamed after all tables. */
  | { kind: "weights"; data: Data }
  /** The position in the file of bytes that follow the FlatBuffer. */
  | { kind: "position"; data: Data };

function encode(numbers: ArrayLike<number>, type: StoredScalar): Uint8Array {
  const width = SCALAR_BYTES[type];
  const bytes = new Uint8Array(numbers.length * width);
  const view = viewOf(bytes);
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i] as number;
    if (type === "float32") view.setFloat32(4 * i, number, true);
    else if (width === 8) view.setBigInt64(8 * i, BigInt(number), true);
    else if (width === 4) view.setInt32(4 * i, number, true);
    else if (width === 2) view.setInt16(2 * i, number, true);
    else view.setInt8(i, number);
  }
  return bytes;
}

const utf8 = new TextEncoder();

export const scalar = (number: number, type: StoredScalar): Value => ({
  kind: "scalar",
  bytes: encode([number], type),
});
export const vector = (numbers: ArrayLike<number>, type: StoredScalar): Value => ({
  kind: "vector",
  data: bytesData(encode(numbers, type)),
  width: SCALAR_BYTES[type],
});
export const text = (string: string): Value => ({
  kind: "vector",
  data: bytesData(utf8.encode(string)),
  width: 1,
  isString: true,
});
export const table = (fields: Fields): Value => ({ kind: "table", fields });
export const tables = (items: Fields[]): Value => ({ kind: "tables", items });

/** The values of some slots. `undefined` removes a field. */
export type Changes = Record<number, Value | undefined>;

export const withChanges = (fields: Fields, changes: Changes): Fields => Object.assign([...fields], changes);
export const fieldsOf = (changes: Changes): Fields => withChanges([], changes);

/** The value of an unsigned field. */
export const numberIn = (value: Value | undefined): number =>
  value?.kind === "scalar" ? value.bytes.reduceRight((number, byte) => number * 256 + byte, 0) : 0;
export const fieldsIn = (value: Value | undefined): Fields => (value?.kind === "table" ? value.fields : []);
export const itemsIn = (value: Value | undefined): Fields[] => (value?.kind === "tables" ? value.items : []);
