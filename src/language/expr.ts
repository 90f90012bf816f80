/** The typed tree of a condition. Every printer and lint works on this; only `parse.ts` sees CEL's own tree. */

export type Scalar = "bool" | "int" | "float" | "double" | "string" | "version" | "bytes";
export type Entity = "Tensor" | "Node" | "Subgraph" | "Signature" | "Model";

export type Type =
  | { kind: Scalar | Entity }
  /** An enum of the dialect, or `Op` or `Quantization`. */
  | { kind: "enum"; name: string }
  | { kind: "list"; of: Type };

/**
 * The built-in operations. Each is undecided if an argument is, except `decided`. Numeric arguments have been
 * converted to one type. `src/engine/runtime.ts` defines what each one does.
 */
export type Primitive =
  | ("not" | "neg" | "add" | "sub" | "mul" | "div" | "mod" | "concat")
  | ("eq" | "ne" | "lt" | "le" | "gt" | "ge" | "in" | "compareVersions" | "decided")
  | ("index" | "size" | "dim" | "range" | "slice" | "sum" | "product" | "sorted" | "distinct" | "flatten")
  | ("min" | "max" | "least" | "greatest" | "abs" | "round" | "floor" | "ceil" | "log2" | "pow" | "bit" | "bitAnd")
  | ("int" | "float" | "double" | "string" | "code")
  | ("startsWith" | "endsWith" | "contains" | "split" | "join")
  | ("flexHas" | "flexBool" | "flexInt" | "flexFloat" | "flexString" | "structInt" | "structFloat");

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
  | { kind: "operand"; name: string; side: "inputs" | "outputs"; index: number }
  /** A row of `facts.ts`. */
  | { kind: "fact"; of: Expr; name: string }
  /** A builtin option of the node `of`; undecided if its op has no such field. */
  | { kind: "option"; of: Expr; name: string }
  | { kind: "call"; name: Primitive; args: Expr[] }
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
