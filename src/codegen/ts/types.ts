/** The types and constants that a generated module exports. */

import type { Dialect } from "../../language/dialect.js";
import { typeNamed } from "../../language/expression/expr.js";
import type { Mappings, Signature, Slot } from "../../language/mapping/mapping.js";
import type { Pack } from "../../language/pack/pack.js";
import type { OptionInfo } from "../../model/catalogue.js";
import {
  block,
  bracketed,
  comment,
  type Doc,
  fill,
  group,
  hardline,
  indent,
  join,
  line,
  packed,
} from "../common/layout.js";
import type { MappingPrinter } from "../common/mapping.js";
import { camelCase, pascalCase } from "../common/names.js";
import { limitsOf } from "../common/parameters.js";
import { KEYWORDS, plainType, quoted } from "./printer.js";

const ANY_PARAMETERS = "parameters?: Record<string, MappedOperand>";

const key = (name: string): string => (/^[A-Za-z]\w*$/.test(name) ? name : quoted(name));
const described = (about: string, code: Doc): Doc => (about ? [comment(about), hardline, code] : code);

function inline(fields: Doc[], separator = ","): Doc {
  return fields.length ? group("{", indent([line, join(fields, [separator, line])]), line, "}") : "{}";
}

function union(members: Doc[]): Doc {
  return members.length ? group(indent(fill(members.map((member, i) => (i ? ["| ", member] : member))))) : "never";
}

function longUnion(name: string, members: Doc[]): Doc {
  if (members.length === 0) return `export type ${name} = never;`;
  return [`export type ${name} =`, indent(members.map((member) => [hardline, "| ", indent(member)])), ";"];
}

export function table(head: string, entries: [string, Doc][], tail = " as const;"): Doc {
  return [
    block(
      `${head} =`,
      entries.map(([name, value]) => [key(name), ": ", value, ","]),
    ),
    tail,
  ];
}

export function targetTypes({ parameters }: Pack): { target: Doc; defaultTarget: Doc } {
  const entries = Object.entries(parameters);
  const fields = entries.map(([name, { type, values, description = "" }]) => {
    const about = `${description} ${values ? `The rules know ${values.join(", ")}.` : ""}`.trim();
    return described(about, `${name}: ${plainType({ kind: type })};`);
  });
  const defaults = entries.map(([name, { default: value }]): [string, Doc] => [
    name,
    typeof value === "string" ? quoted(value) : String(value),
  ]);
  return {
    target: block("export interface Target", fields),
    defaultTarget: table("export const DEFAULT_TARGET: Readonly<Target>", defaults, ";"),
  };
}

export function parameterLimits({ parameters }: Pack): Doc {
  const spelt = (value: unknown): string => (typeof value === "string" ? quoted(value) : String(value));
  const limits = Object.entries(parameters).map(([name, parameter]): [string, Doc] => {
    const fields = Object.entries(limitsOf(parameter)).filter(([, value]) => value !== undefined);
    const docs = fields.map(([field, value]) => [
      `${field}: `,
      Array.isArray(value) ? packed("[", value.map(spelt), "]") : spelt(value),
    ]);
    return [name, inline(docs)];
  });
  return table("const PARAMETERS: Record<string, ParameterLimits>", limits, ";");
}

function fieldType({ kind, list, enum: enumName }: OptionInfo): string {
  const item = enumName ?? plainType({ kind: kind === "enum" ? "string" : kind });
  return list ? `${item}[]` : item;
}

/** The options of each builtin that the pack knows, and a node of any of them. */
export function optionTypes({ ops, dialect }: Pack): Doc[] {
  const builtins = [...ops.keys()].flatMap((op) => {
    const fields = dialect.catalogue.ops.get(op)?.options;
    return fields ? [{ op, fields, name: `${pascalCase(op)}Options` }] : [];
  });
  const enums = new Set(builtins.flatMap(({ fields }) => fields.flatMap((field) => field.enum ?? [])));
  const tables = builtins.filter(({ fields }) => fields.length > 0);
  const nodes = builtins.map(
    ({ op, fields, name }) => `{ op: ${quoted(op)}${fields.length ? `; options: ${name}` : ""} }`,
  );
  return [
    ...[...enums].map((name) => [`export type ${name} = `, union(dialect.membersOf(name).map(quoted)), ";"]),
    ...tables.map(({ name, fields }) => [
      block(
        `export type ${name} =`,
        fields.map((field) => `${field.name}: ${fieldType(field)};`),
      ),
      ";",
    ]),
    described("`Node & KnownOp` is a node whose options fit its op.", longUnion("KnownOp", nodes)),
  ];
}

/** What conditions read. Only `present` is sure to have a value. */
export function factTypes(dialect: Dialect): Doc[] {
  const hidden: Record<string, string[]> = {
    Node: ["options?: Readonly<Record<string, unknown>>;"],
    Subgraph: ["model: ModelRef;"],
  };
  return Object.entries(dialect.facts).map(([entity, facts]) => {
    const fields = Object.entries(facts).map(([name, { type }]) => `${name}?: ${plainType(typeNamed(type))};`);
    return block(`interface ${entity}Ref`, [...fields, ...(hidden[entity] ?? [])]);
  });
}

export function codeTables(names: Iterable<string>, dialect: Dialect): Doc {
  const codes = (name: string): Doc =>
    inline(Object.entries(dialect.enums.get(name) ?? {}).map(([member, code]) => `${member}: ${code}`));
  return table(
    "const CODES",
    Array.from(names, (name) => [name, codes(name)]),
    ";",
  );
}

/** The target's operand types, operations and extensions. */
export function apiTypes({ types, operations }: Mappings, { emitted, ids }: MappingPrinter): Doc[] {
  const names = [...new Set([...operations.keys(), ...emitted])];
  const code = (value: number | undefined): string[] => (value === undefined ? [] : [`code: ${value}`]);
  const tensors = [...types].filter(([, { kind }]) => kind === "tensor").map(([name]) => name);
  const slotType = (allowed: string[]): Doc => {
    const isAnyTensor = tensors.length > 1 && tensors.every((name) => allowed.includes(name));
    const rest = allowed.filter((name) => !isAnyTensor || !tensors.includes(name)).map(quoted);
    return ["TypedOperand<", union(isAnyTensor ? ["TensorOperandType", ...rest] : rest), ">"];
  };
  const operands = (slots: Slot[] | undefined): Doc => {
    // A tuple's required elements come first, then the optional ones, then at most one rest.
    const counts = slots?.map(({ count }) => `${count} `).join("");
    if (!slots || !/^(one )*((optional )*(any )?|any (one )*)$/.test(counts ?? "")) return "MappedOperand[]";
    const elements = slots.map(({ name, count, types: allowed }) => {
      const label = camelCase(name) + (KEYWORDS.includes(camelCase(name)) ? "_" : "");
      const type = slotType(allowed);
      return count === "any" ? [`...${label}: `, type, "[]"] : [`${label}${count === "optional" ? "?" : ""}: `, type];
    });
    return bracketed("[", elements, "]");
  };
  const parameters = (signature: Signature | undefined): Doc[] => {
    if (!signature) return [ANY_PARAMETERS];
    const fields = signature.parameters.map(({ name, count, types: allowed }) => [
      `${key(name)}${count === "one" ? "" : "?"}: `,
      slotType(allowed),
    ]);
    const optional = signature.parameters.every(({ count }) => count !== "one");
    return fields.length > 0 ? [[`parameters${optional ? "?" : ""}: `, inline(fields, ";")]] : [];
  };
  const members = names.map((name) => {
    const { code: value, signature } = operations.get(name) ?? {};
    const sides = [
      ["inputs: ", operands(signature?.inputs)],
      ["outputs: ", operands(signature?.outputs)],
    ];
    return inline([`op: ${quoted(name)}`, ...code(value), ...sides, ...parameters(signature)], ";");
  });
  const ofExtension = ['op: "EXTENSION"', "code: number", "extension: ExtensionId"];
  const extension = inline(
    [...ofExtension, "inputs: MappedOperand[]", "outputs: MappedOperand[]", ANY_PARAMETERS],
    ";",
  );
  const idsOf = (routines: Map<string, { name: string }>): Doc =>
    inline(Array.from(routines, ([name, routine]) => `${key(name)}: ${routine.name}`));
  return [
    table(
      "export const TYPES",
      Array.from(types, ([name, { code: value, kind, storage }]) => [
        name,
        inline([`name: ${quoted(name)}`, ...code(value), `kind: "${kind}"`, `storage: "${storage}"`]),
      ]),
    ),
    table(
      "export const OPERATIONS",
      names.map((name) => [name, inline([`op: ${quoted(name)}`, ...code(operations.get(name)?.code)])]),
    ),
    described(
      "Each ID is a function of the target, which gives -1 where there is none.",
      table(
        "export const EXTENSIONS",
        Array.from(ids, ([name, sides]) => [
          name,
          inline([
            ["operands: ", idsOf(sides.operands)],
            ["operations: ", idsOf(sides.operations)],
          ]),
        ]),
      ),
    ),
    ["export type TensorOperandType = ", union(tensors.map(quoted)), ";"],
    "export type MappedOperand = TypedOperand<keyof typeof TYPES> | ExtensionOperand;",
    longUnion("Operation", ids.size > 0 ? [...members, extension] : members),
  ];
}
