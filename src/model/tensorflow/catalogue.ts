import file from "../../../rules/dialects/tensorflow/catalogue.json";
import type { Catalogue, OpInfo, OptionInfo } from "../catalogue.js";
import type { OptionValue } from "../graph.js";

/** One input or output in an op's definition, which may stand for several tensors. */
export interface Argument {
  name: string;
  /** A `TensorType` member, or the attribute that holds the type or the list of types. */
  type: string;
  /** Whether `type` names a list of types, one for each tensor. */
  typeList: boolean;
  /** The attribute that says how many tensors there are. */
  count?: string;
}

export interface Attribute extends OptionInfo {
  /** It names a function. Rules see the index of that function's subgraph. */
  isFunction: boolean;
}

export interface OpDefinition extends OpInfo {
  inputs: Argument[];
  outputs: Argument[];
  /** Without the attributes that the operands imply: their types and their number. */
  options: Attribute[];
  /** For the type attributes that a file may leave out. */
  defaultTypes: Record<string, string>;
  stateful: boolean;
}

type AttributeRow = [kind: string, initial?: OptionValue];
type OpRow = [inputs: string, outputs: string, attributes: Record<string, AttributeRow>, stateful?: string];

const { ops, enums } = file as unknown as { ops: Record<string, OpRow>; enums: Catalogue["enums"] };

export const TYPE_CODES = enums.TensorType as Readonly<Record<string, number>>;
const TYPE_NAMES = new Map(Object.entries(TYPE_CODES).map(([name, code]) => [code, name]));
/** TensorFlow 1 adds this to the code of a variable's type. */
const REFERENCE = 100;

export const typeName = (code: number): string => TYPE_NAMES.get(code % REFERENCE) ?? `#${code}`;

function argumentsOf(text: string): Argument[] {
  return Array.from(text.matchAll(/(\w+):(?:(\w*)\*)?(\w+)/g), ([, name = "", count, type = ""]) => ({
    name,
    type,
    typeList: count === "",
    count: count || undefined,
  }));
}

function attributeOf(name: string, [spelling, initial]: AttributeRow): Attribute {
  const base = spelling.replace("[]", "");
  const common = { name, list: base !== spelling, default: initial, isFunction: base === "func" };
  if (base in enums) return { ...common, kind: "enum", enum: base };
  return { ...common, kind: base === "func" ? "int" : (base as OptionInfo["kind"]) };
}

function definitionOf([inputs, outputs, attributes, stateful]: OpRow, code: number): OpDefinition {
  const rows = Object.entries(attributes);
  const options = rows.filter(([, [kind]]) => kind !== "type").map(([name, row]) => attributeOf(name, row));
  const types = rows.filter(([, [kind]]) => kind === "type").map(([name, [, initial]]) => [name, initial]);
  return {
    code,
    inputs: argumentsOf(inputs),
    outputs: argumentsOf(outputs),
    options,
    hasOptions: options.length > 0,
    defaultTypes: Object.fromEntries(types),
    stateful: stateful !== undefined,
  };
}

/** Nothing is known of an op outside the catalogue, so it may have any effect. */
export const CUSTOM_OP = definitionOf(["", "", {}, "stateful"], 0);

export const DEFINITIONS: ReadonlyMap<string, OpDefinition> = new Map(
  Object.entries(ops).map(([name, row], index) => [name, definitionOf(row, index + 1)]),
);

export const TENSORFLOW: Catalogue = {
  dialect: "tensorflow",
  ops: new Map([["CUSTOM", CUSTOM_OP], ...DEFINITIONS]),
  enums,
  unknownShapes: true,
};
