/**
 * The operators and functions of conditions. The type checker, the printers, the step counter and the manual all read
 * this table. `engine/conditions/runtime.ts` computes each one, and `templates/cpp/support` does so in C++.
 */
import { call, int, joined, local } from "./build.js";
import { isNumber } from "./coerce.js";
import { BOOL, BYTES, DOUBLE, type Expr, FLOAT, INT, listOf, STRING, TENSOR, type Type } from "./expr.js";
import {
  alike,
  anything,
  conversion,
  either,
  fixed,
  isList,
  itemOf,
  listWhere,
  membership,
  type Overload,
  oneOf,
  onList,
} from "./signatures.js";

export interface PrimitiveInfo {
  /** A call as the manual shows it. The operator or name in it is how conditions spell the primitive. */
  usage: string;
  takes: Overload;
  doc: string;
  /** The function that computes it, if that has another name. */
  runtime?: string;
  /** It has one function for each type of number, such as `addInt`, or another for strings, such as `sizeText`. */
  variants?: "number" | "text";
  /** It spends a step on each element or character. */
  visits?: true;
  /** It takes as long as a few hundred other terms. */
  slow?: true;
  /** It is newer than format 1, so a pack may have a helper or a `let` of its name, which then comes first. */
  unreserved?: true;
  /** Conditions cannot call it by name. */
  internal?: true;
}

const visits = true;
const slow = true;
const variants = "number";
const INTS = listOf(INT);
const numbers = listWhere(isNumber);
const isPlain = (type: Type): boolean => type.kind !== "list" && type.kind !== "bytes";
const ordering = alike(2, isNumber, () => BOOL);
const textTest = fixed([STRING, STRING], BOOL);
const rounding = fixed([DOUBLE], INT);
const real = { takes: fixed([DOUBLE], DOUBLE), variants, slow, unreserved: true } as const;
const flexReader = (type: Type): Overload => fixed([BYTES, STRING], type);
const table = <Name extends string>(rows: Record<Name, PrimitiveInfo>): Record<Name, PrimitiveInfo> => rows;

/** Each is undecided if an argument is, except `decided`. Of those with one spelling, the first that fits is called. */
export const PRIMITIVES = table({
  not: { usage: "!a", takes: fixed([BOOL], BOOL), doc: "Negation." },
  neg: { usage: "-a", takes: alike(1, isNumber), variants, doc: "The number with the other sign." },
  add: { usage: "a + b", takes: alike(2, isNumber), variants, doc: "Sum." },
  sub: { usage: "a - b", takes: alike(2, isNumber), variants, doc: "Difference." },
  mul: { usage: "a * b", takes: alike(2, isNumber), variants, doc: "Product." },
  div: { usage: "a / b", takes: alike(2, isNumber), variants, doc: "Quotient. That of ints rounds toward zero." },
  mod: { usage: "a % b", takes: fixed([INT, INT], INT), variants, doc: "Remainder, with the sign of `a`." },
  concat: { usage: "a + b", takes: alike(2, oneOf("string", "list")), variants: "text", visits, doc: "Joined." },
  eq: { usage: "a == b", takes: alike(2, anything, () => BOOL), doc: "Equal. Lists compare item by item." },
  ne: { usage: "a != b", takes: alike(2, anything, () => BOOL), doc: "Not equal." },
  lt: { usage: "a < b", takes: ordering, doc: "Less, of numbers or versions." },
  le: { usage: "a <= b", takes: ordering, doc: "At most." },
  gt: { usage: "a > b", takes: ordering, doc: "Greater." },
  ge: { usage: "a >= b", takes: ordering, doc: "At least." },
  in: { usage: "a in list", takes: membership, runtime: "isIn", doc: "Whether the list holds it." },
  index: { usage: "list[i]", takes: onList(1, itemOf), doc: "An item, counted from 0." },
  compareVersions: {
    usage: "compareVersions(a, b)",
    takes: alike(2, oneOf("version"), () => INT),
    slow,
    internal: true,
    doc: "-1, 0 or 1.",
  },
  decided: { usage: "decided(x)", takes: conversion(anything, BOOL), doc: "Whether `x` has a value." },

  size: {
    usage: "size(x)",
    takes: conversion(oneOf("list", "string", "bytes"), INT),
    variants: "text",
    doc: "The length of a list, a string or bytes.",
  },
  dim: {
    usage: "dim(tensor, i)",
    takes: fixed([TENSOR, INT], INT),
    doc: "One dimension. A negative `i` counts from the end.",
  },
  range: {
    usage: "range(start, end)",
    takes: either(fixed([INT, INT], INTS), (args) => fixed([INT, INT], INTS)([int(0), ...args])),
    visits,
    doc: "The ints from `start`, which may be left out for 0, up to but without `end`.",
  },
  slice: { usage: "slice(list, start, end)", takes: onList(2, (list) => list), visits, doc: "Part of a list." },
  sum: { usage: "sum(list)", takes: alike(1, numbers, itemOf), variants, visits, doc: "0 for an empty list." },
  product: { usage: "product(list)", takes: alike(1, numbers, itemOf), variants, visits, doc: "1 for an empty list." },
  sorted: { usage: "sorted(list)", takes: alike(1, numbers), visits, slow, doc: "Numbers in rising order." },
  distinct: { usage: "distinct(list)", takes: alike(1, listWhere(isPlain)), visits, slow, doc: "Each item once." },
  flatten: { usage: "flatten(lists)", takes: alike(1, listWhere(isList), itemOf), visits, doc: "Joins the lists." },

  min: { usage: "min(a, b)", takes: alike(2, isNumber), doc: "The smaller." },
  least: { usage: "min(list)", takes: alike(1, numbers, itemOf), visits, doc: "The smallest item." },
  max: { usage: "max(a, b)", takes: alike(2, isNumber), doc: "The larger." },
  greatest: { usage: "max(list)", takes: alike(1, numbers, itemOf), visits, doc: "The largest item." },
  abs: { usage: "abs(a)", takes: alike(1, isNumber), doc: "Magnitude." },
  pow: { usage: "pow(a, b)", takes: alike(2, isNumber), variants, slow, doc: "`a` to the power of `b`." },
  log2: {
    usage: "log2(a)",
    takes: either(alike(1, oneOf("float")), fixed([DOUBLE], DOUBLE)),
    variants,
    doc: "Undecided unless `a` is positive.",
  },
  sqrt: { usage: "sqrt(a)", ...real, doc: "Undecided if `a` is negative." },
  exp: { usage: "exp(a)", ...real, doc: "e to the power of `a`." },
  log: { usage: "log(a)", ...real, doc: "The natural logarithm. Undecided unless `a` is positive." },
  tanh: { usage: "tanh(a)", ...real, doc: "The hyperbolic tangent." },
  erf: { usage: "erf(a)", ...real, doc: "The error function." },
  round: { usage: "round(a)", takes: rounding, doc: "The nearest int, with halves away from zero." },
  floor: { usage: "floor(a)", takes: rounding, doc: "Rounds down to an int." },
  ceil: { usage: "ceil(a)", takes: rounding, doc: "Rounds up to an int." },
  bit: { usage: "bit(mask, i)", takes: fixed([INT, INT], BOOL), slow, doc: "Whether bit `i` is set." },
  bitAnd: { usage: "bitAnd(a, b)", takes: fixed([INT, INT], INT), slow, doc: "The bits that both have." },

  int: {
    usage: "int(x)",
    takes: conversion(oneOf("int", "float", "double", "bool"), INT),
    runtime: "toInt",
    doc: "Converts a number or a bool, rounding toward zero.",
  },
  code: { usage: "int(member)", takes: conversion(oneOf("enum"), INT), doc: "An enum member's code in the schema." },
  float: { usage: "float(a)", takes: conversion(isNumber, FLOAT), runtime: "toFloat", doc: "Rounds to 32 bits." },
  double: { usage: "double(a)", takes: conversion(isNumber, DOUBLE), runtime: "toDouble", doc: "Widens to 64 bits." },
  string: {
    usage: "string(x)",
    takes: conversion(oneOf("int", "enum", "version", "string"), STRING),
    runtime: "toText",
    slow,
    doc: "Spells an int, an enum member or a version.",
  },

  startsWith: { usage: "startsWith(text, part)", takes: textTest, visits, doc: "Whether it starts so." },
  endsWith: { usage: "endsWith(text, part)", takes: textTest, visits, doc: "Whether it ends so." },
  contains: { usage: "contains(text, part)", takes: textTest, visits, doc: "Whether it holds the part." },
  split: {
    usage: "split(text, separator)",
    takes: fixed([STRING, STRING], listOf(STRING)),
    visits,
    slow,
    doc: "The parts between the separators.",
  },
  join: {
    usage: "join(list, separator)",
    takes: fixed([listOf(STRING), STRING], STRING),
    visits,
    slow,
    doc: "The reverse of `split`.",
  },

  flexHas: { usage: "flexHas(bytes, key)", takes: flexReader(BOOL), slow, doc: "Whether a FlexBuffer map has it." },
  flexBool: { usage: "flexBool(bytes, key)", takes: flexReader(BOOL), slow, doc: "A bool of such a map." },
  flexInt: { usage: "flexInt(bytes, key)", takes: flexReader(INT), slow, doc: "An int of such a map." },
  flexFloat: { usage: "flexFloat(bytes, key)", takes: flexReader(FLOAT), slow, doc: "A float of such a map." },
  flexString: { usage: "flexString(bytes, key)", takes: flexReader(STRING), slow, doc: "A string of such a map." },
  structInt: { usage: "structInt(bytes, offset)", takes: fixed([BYTES, INT], INT), slow, doc: "The int32 there." },
  structFloat: {
    usage: "structFloat(bytes, offset)",
    takes: fixed([BYTES, INT], FLOAT),
    slow,
    doc: "The float32 there.",
  },
});

export type Primitive = keyof typeof PRIMITIVES;
type Call = Expr & { kind: "call" };

/** The operator between two operands, as conditions, TypeScript and C++ all spell it. */
export const infixOf = (name: Primitive): string | undefined => /^a (\W+) b$/.exec(PRIMITIVES[name].usage)?.[1];

/** As the parser names the call. */
function spellingOf({ usage }: PrimitiveInfo): string {
  if (usage.endsWith("]")) return "[]";
  return usage.endsWith(")") ? usage.slice(0, usage.indexOf("(")) : (usage.split(" ")[1] ?? usage.charAt(0));
}

const BY_SPELLING = new Map<string, Primitive[]>();
for (const [name, info] of Object.entries(PRIMITIVES) as [Primitive, PrimitiveInfo][])
  if (!info.internal) BY_SPELLING.set(spellingOf(info), [...(BY_SPELLING.get(spellingOf(info)) ?? []), name]);

export const FUNCTION_NAMES: ReadonlySet<string> = new Set(BY_SPELLING.keys());
export const RESERVED_FUNCTIONS: ReadonlySet<string> = new Set(
  [...BY_SPELLING].filter(([, names]) => names.some((name) => !PRIMITIVES[name].unreserved)).map(([name]) => name),
);
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];

/** Versions that are spelled differently may be equal, so each item is compared in turn. */
function versionIn(version: Expr, list: Expr): Expr {
  const is = (item: Expr): Expr => call("eq", BOOL, call("compareVersions", INT, version, item), int(0));
  if (list.kind === "list" && list.items.every(({ kind }) => kind === "literal"))
    return joined("or", list.items.map(is));
  const name = "listedVersion";
  return { kind: "loop", macro: "exists", name, list, body: is(local(name, version.type)), type: BOOL };
}

/** The typed call of a function in `FUNCTION_NAMES`, or `undefined` if no overload takes these arguments. */
export function resolveCall(spelling: string, given: Expr[]): Expr | undefined {
  // Versions are compared by comparing their order with 0.
  const versions = COMPARISONS.includes(spelling) ? PRIMITIVES.compareVersions.takes(given) : undefined;
  const args = versions ? [call("compareVersions", INT, ...versions.args), int(0)] : given;
  for (const name of BY_SPELLING.get(spelling) ?? []) {
    const typed = PRIMITIVES[name].takes(args);
    if (name === "in" && typed?.args[0]?.type.kind === "version") return versionIn(...(typed.args as [Expr, Expr]));
    if (typed) return { kind: "call", name, ...typed };
  }
  return undefined;
}

const SUFFIXES: Readonly<Record<string, string>> = { int: "Int", float: "Float", double: "Double" };

/** The function of `engine/conditions/runtime.ts` that performs a call on arguments of its types. */
export function runtimeName({ name, args, type }: Call): string {
  const { runtime = name, variants } = PRIMITIVES[name];
  if (variants === "number") return runtime + SUFFIXES[type.kind];
  return variants === "text" && args[0]?.type.kind === "string" ? `${runtime}Text` : runtime;
}
