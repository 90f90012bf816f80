import type * as runtime from "../../engine/runtime.js";
import type { Expr, Primitive } from "../../language/expr.js";

type RuntimeName = keyof typeof runtime;

const RENAMED = { in: "isIn", int: "toInt", float: "toFloat", double: "toDouble", string: "toText" } as const;
const BY_NUMBER_TYPE = ["neg", "add", "sub", "mul", "div", "mod", "pow", "log2", "sum", "product"] as const;
const SUFFIXES: Readonly<Record<string, string>> = { int: "Int", float: "Float", double: "Double" };

/** The function of `engine/runtime.ts` that performs a call on arguments of its types. */
export function runtimeName({ name, args, type }: Expr & { kind: "call" }): RuntimeName {
  if ((BY_NUMBER_TYPE as readonly Primitive[]).includes(name)) return `${name}${SUFFIXES[type.kind]}` as RuntimeName;
  if ((name === "size" || name === "concat") && args[0]?.type.kind === "string") return `${name}Text`;
  return name in RENAMED ? RENAMED[name as keyof typeof RENAMED] : (name as RuntimeName);
}
