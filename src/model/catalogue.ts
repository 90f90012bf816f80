/** The ops and enums of one kind of model file. */
import type { Options, OptionValue } from "./graph.js";

export interface OptionInfo {
  name: string;
  kind: "bool" | "int" | "float" | "string" | "bytes" | "enum";
  /** A key of the catalogue's `enums`, if `kind` is `enum`. */
  enum?: string;
  /** False for `bytes`. */
  list: boolean;
  default: OptionValue;
}

export interface OpInfo {
  code: number;
  options: readonly OptionInfo[];
  /** Whether the op has an options table, even an empty one. */
  hasOptions: boolean;
}

export interface Catalogue {
  /** As `dialect` in backend.yaml names it. */
  dialect: string;
  /** `CUSTOM` stands for all custom ops. */
  ops: ReadonlyMap<string, OpInfo>;
  /** Enum name to member to code. `TensorType` is one of them. */
  enums: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** Whether a file may leave a dimension or a rank unknown, where others give a resizable one a size. */
  unknownShapes?: true;
}

/** Every option of the op at its default. */
export function defaultOptions(op: OpInfo | undefined): Options {
  return Object.fromEntries((op?.options ?? []).map((option) => [option.name, option.default]));
}
