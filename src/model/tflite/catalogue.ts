import catalogue from "../../../rules/dialects/tflite/catalogue.json";
import type { Catalogue, OpInfo, OptionInfo } from "../catalogue.js";

/** How a FlatBuffer stores a number. */
export type StoredScalar = "bool" | "int8" | "uint8" | "int16" | "uint16" | "int32" | "uint32" | "int64" | "float32";

export interface OptionField extends OptionInfo {
  slot: number;
  storage: StoredScalar | "string";
}

export interface Builtin extends OpInfo {
  options: readonly OptionField[];
  /** Which of an operator's two option unions holds the op's table, or 0 if the op has no table. */
  union: number;
  /** The table's tag in that union. */
  tag: number;
}

type FieldRow = [
  name: string,
  slot: number,
  storage: StoredScalar | "string",
  list: boolean,
  initial: number,
  of?: string,
];

interface CatalogueFile {
  ops: Record<string, [code: number, table?: string]>;
  tables: Record<string, [union: number, tag: number, fields: FieldRow[]]>;
  enums: Record<string, Record<string, number>>;
}

const { ops, tables, enums } = catalogue as unknown as CatalogueFile;

/** Enum name to member to code. */
export const ENUMS: Readonly<Record<string, Readonly<Record<string, number>>>> = enums;

const membersByCode: Record<string, string[]> = {};

/** The member of an enum with this code, or `undefined` if it is newer than the catalogue. */
export function memberName(enumName: string, code: number): string | undefined {
  let names = membersByCode[enumName];
  if (!names) {
    names = membersByCode[enumName] = [];
    const members = enums[enumName];
    for (const name in members) names[members[name] as number] = name;
  }
  return names[code];
}

/** What a `Graph` holds for a number that the file stores in this field. */
export function decodeOption(field: OptionField, stored: number): boolean | number | string | undefined {
  if (field.enum) return memberName(field.enum, stored);
  return field.kind === "bool" ? stored !== 0 : stored;
}

function toField([name, slot, storage, list, initial, enumName]: FieldRow): OptionField {
  if (list && storage === "uint8")
    return { name, kind: "bytes", list: false, default: new Uint8Array(), slot, storage };
  if (storage === "string") return { name, kind: "string", list, default: "", slot, storage };
  const kind = enumName ? "enum" : storage === "bool" ? "bool" : storage === "float32" ? "float" : "int";
  const field: OptionField = { name, kind, enum: enumName, list, default: [], slot, storage };
  if (!list) field.default = decodeOption(field, initial);
  return field;
}

/** Expands its fields on first use, since a run meets few of the ops. */
class Op implements Builtin {
  private fields: OptionField[] | undefined;
  readonly union: number;
  readonly tag: number;

  constructor(
    readonly code: number,
    private readonly table: CatalogueFile["tables"][string] | undefined,
  ) {
    this.union = table?.[0] ?? 0;
    this.tag = table?.[1] ?? 0;
  }

  get hasOptions(): boolean {
    return this.union !== 0;
  }

  get options(): readonly OptionField[] {
    this.fields ??= this.table?.[2].map(toField) ?? [];
    return this.fields;
  }
}

const byName = new Map<string, Builtin>();
const namesByCode: string[] = [];
for (const name in ops) {
  const row = ops[name] as CatalogueFile["ops"][string];
  byName.set(name, new Op(row[0], row[1] ? tables[row[1]] : undefined));
  namesByCode[row[0]] = name;
}

/** The builtin ops by name. */
export const OPS: ReadonlyMap<string, Builtin> = byName;

/** The name of a builtin op in a `Graph`. */
export function opWithCode(code: number): string {
  return namesByCode[code] ?? `#${code}`;
}

export const TFLITE: Catalogue = { dialect: "tflite", ops: OPS, enums: ENUMS };
