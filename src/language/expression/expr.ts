/** The typed tree of a condition. Every printer and lint works on this; only `parse.ts` sees CEL's own tree. */
import type { OptionInfo } from "../../model/catalogue.js";
import { type Entity, FACTS, type FactInfo } from "../../model/facts.js";
import type { Primitive } from "./functions.js";

export type Scalar = "bool" | "int" | "float" | "double" | "string" | "version" | "bytes";

export type Type =
  | { kind: Scalar | Entity }
  /** An enum of the dialect, or `Op` or `Quantization`. */
  | { kind: "enum"; name: string }
  | { kind: "list"; of: Type };

export type Side = "inputs" | "outputs";

export type Macro = "all" | "exists" | "map" | "filter";

export type Expr = { type: Type } & (
  | { kind: "literal" /** An enum's member is held by name. */; value: boolean | number | string }
  | { kind: "undecided" }
  | { kind: "list"; items: Expr[] }
  /** A helper's parameter, a `let` or a macro's variable. */
  | { kind: "local"; name: string }
  | { kind: "root"; name: "node" | "model" }
  /** `target.<name>` */
  | { kind: "parameter"; name: string }
  /** A named operand of the node; an absent tensor if the node has too few. */
  | { kind: "operand"; name: string; side: Side; index: number }
  /** A row of `model/facts.ts`. */
  | { kind: "fact"; of: Expr; name: string }
  /** A builtin option of the node `of`; undecided if its op has no such field. */
  | { kind: "option"; of: Expr; name: string }
  /** `codes` are those of the enum whose member the primitive `code` converts. */
  | { kind: "call"; name: Primitive; args: Expr[]; codes?: Readonly<Record<string, number>> }
  /** A call of one of the pack's `define`s; undecided if an argument is. */
  | { kind: "helper"; name: string; args: Expr[] }
  | { kind: "and" | "or"; left: Expr; right: Expr }
  | { kind: "if"; test: Expr; yes: Expr; no: Expr }
  | { kind: "loop"; macro: Macro; name: string; list: Expr; body: Expr }
  /** `value` may be undecided without `body` being so. */
  | { kind: "bind"; name: string; value: Expr; body: Expr }
);

export const BOOL: Type = { kind: "bool" };
export const INT: Type = { kind: "int" };
export const FLOAT: Type = { kind: "float" };
export const DOUBLE: Type = { kind: "double" };
export const STRING: Type = { kind: "string" };
export const VERSION: Type = { kind: "version" };
export const BYTES: Type = { kind: "bytes" };
export const TENSOR: Type = { kind: "Tensor" };
export const NODE: Type = { kind: "Node" };

export const listOf = (of: Type): Type => ({ kind: "list", of });
export const enumOf = (name: string): Type => ({ kind: "enum", name });

const SCALARS: readonly string[] = ["bool", "int", "float", "double", "string", "version", "bytes"];
/** The types that are neither lists nor enums. */
export const SIMPLE_TYPES: readonly string[] = [...SCALARS, ...Object.keys(FACTS)];

/** The reverse of `typeName`. Any other name is taken for an enum's. */
export function typeNamed(name: string): Type {
  const item = /^list<(.{1,100})>$/.exec(name)?.[1];
  if (item) return listOf(typeNamed(item));
  return SIMPLE_TYPES.includes(name) ? ({ kind: name } as Type) : enumOf(name);
}

export function optionType(option: OptionInfo): Type {
  const item: Type = option.kind === "enum" ? enumOf(option.enum as string) : { kind: option.kind };
  return option.list ? listOf(item) : item;
}

/** The declaration of the fact that an expression reads. */
export const factInfo = ({ of, name }: { of: Expr; name: string }): FactInfo =>
  FACTS[of.type.kind as Entity][name] as FactInfo;

/** A type as rule files spell it. Two types are the same if their names are. */
export function typeName(type: Type): string {
  if (type.kind === "list") return `list<${typeName(type.of)}>`;
  return type.kind === "enum" ? type.name : type.kind;
}

export function children(expr: Expr): Expr[] {
  switch (expr.kind) {
    case "list":
      return expr.items;
    case "fact":
    case "option":
      return [expr.of];
    case "call":
    case "helper":
      return expr.args;
    case "and":
    case "or":
      return [expr.left, expr.right];
    case "if":
      return [expr.test, expr.yes, expr.no];
    case "loop":
      return [expr.list, expr.body];
    case "bind":
      return [expr.value, expr.body];
    default:
      return [];
  }
}

/** The expression and all that it contains, without entering the bodies of helpers. */
export function descendants(expr: Expr, into: Expr[] = []): Expr[] {
  into.push(expr);
  for (const child of children(expr)) descendants(child, into);
  return into;
}
