/** The overloads of each operator and function: what they take, and which primitives they become. */
import { call, int } from "./build.js";
import { coerce, isNumber, unify } from "./coerce.js";
import {
  BOOL,
  BYTES,
  DOUBLE,
  type Expr,
  FLOAT,
  INT,
  listOf,
  type Primitive,
  STRING,
  TENSOR,
  type Type,
} from "./expr.js";

/** Gives `undefined` if the arguments do not fit. */
type Overload = (args: Expr[]) => Expr | undefined;
type Accepts = (type: Type) => boolean;

const anything: Accepts = () => true;
const isList: Accepts = (type) => type.kind === "list";
const oneOf =
  (...kinds: Type["kind"][]): Accepts =>
  (type) =>
    kinds.includes(type.kind);
const listWhere =
  (accepts: Accepts): Accepts =>
  (type) =>
    type.kind === "list" && accepts(type.of);
const itemOf = (type: Type): Type => (type.kind === "list" ? type.of : type);

function fixed(name: Primitive, parameters: Type[], result: Type): Overload {
  return (args) => {
    if (args.length !== parameters.length) return undefined;
    const converted = args.map((arg, i) => coerce(arg, parameters[i] as Type));
    return converted.every((arg) => arg !== undefined) ? call(name, result, ...converted) : undefined;
  };
}

/** Takes `count` arguments of one type that `accepts` allows, and by default gives that type. */
function alike(name: Primitive, count: number, accepts: Accepts, result = (type: Type): Type => type): Overload {
  return (args) => {
    const converted = args.length === count ? unify(args) : undefined;
    const type = converted?.[0]?.type;
    return converted && type && accepts(type) ? call(name, result(type), ...converted) : undefined;
  };
}

/** Takes a list and `count` ints. */
function onList(name: Primitive, count: number, result: (list: Type) => Type): Overload {
  return (args) => {
    const list = args[0]?.type;
    return list && isList(list) ? fixed(name, [list, ...Array<Type>(count).fill(INT)], result(list))(args) : undefined;
  };
}

function comparison(name: Primitive, accepts: Accepts): Overload[] {
  const versions = alike("compareVersions", 2, oneOf("version"), () => INT);
  const ofVersions: Overload = (args) => {
    const order = versions(args);
    return order && call(name, BOOL, order, int(0));
  };
  return [ofVersions, alike(name, 2, accepts, () => BOOL)];
}

const membership: Overload = ([item, list]) => {
  if (!item || list?.type.kind !== "list") return undefined;
  const pair = [item.type, list.type.of].map((type) => [coerce(item, type), coerce(list, listOf(type))]);
  const [converted, items] = pair.find((both) => !both.includes(undefined)) ?? [];
  return converted && items && call("in", BOOL, converted, items);
};

const isPlain: Accepts = (type) => type.kind !== "list" && type.kind !== "bytes";
const conversion = (name: Primitive, accepts: Accepts, to: Type): Overload => alike(name, 1, accepts, () => to);

const FUNCTIONS: Record<string, Overload[]> = {
  "!": [fixed("not", [BOOL], BOOL)],
  "-": [alike("neg", 1, isNumber), alike("sub", 2, isNumber)],
  "+": [alike("add", 2, isNumber), alike("concat", 2, oneOf("string", "list"))],
  "*": [alike("mul", 2, isNumber)],
  "/": [alike("div", 2, isNumber)],
  "%": [fixed("mod", [INT, INT], INT)],
  "==": comparison("eq", anything),
  "!=": comparison("ne", anything),
  "<": comparison("lt", isNumber),
  "<=": comparison("le", isNumber),
  ">": comparison("gt", isNumber),
  ">=": comparison("ge", isNumber),
  in: [membership],
  "[]": [onList("index", 1, itemOf)],
  decided: [conversion("decided", anything, BOOL)],
  size: [conversion("size", oneOf("list", "string", "bytes"), INT)],
  dim: [fixed("dim", [TENSOR, INT], INT)],
  range: [
    fixed("range", [INT, INT], listOf(INT)),
    (args) => fixed("range", [INT, INT], listOf(INT))([int(0), ...args]),
  ],
  slice: [onList("slice", 2, (list) => list)],
  sum: [alike("sum", 1, listWhere(isNumber), itemOf)],
  product: [alike("product", 1, listWhere(isNumber), itemOf)],
  sorted: [alike("sorted", 1, listWhere(isNumber))],
  distinct: [alike("distinct", 1, listWhere(isPlain))],
  flatten: [alike("flatten", 1, listWhere(isList), itemOf)],
  min: [alike("min", 2, isNumber), alike("least", 1, listWhere(isNumber), itemOf)],
  max: [alike("max", 2, isNumber), alike("greatest", 1, listWhere(isNumber), itemOf)],
  abs: [alike("abs", 1, isNumber)],
  pow: [alike("pow", 2, isNumber)],
  log2: [alike("log2", 1, oneOf("float")), fixed("log2", [DOUBLE], DOUBLE)],
  round: [fixed("round", [DOUBLE], INT)],
  floor: [fixed("floor", [DOUBLE], INT)],
  ceil: [fixed("ceil", [DOUBLE], INT)],
  bit: [fixed("bit", [INT, INT], BOOL)],
  bitAnd: [fixed("bitAnd", [INT, INT], INT)],
  int: [conversion("int", oneOf("int", "float", "double", "bool"), INT), conversion("code", oneOf("enum"), INT)],
  float: [conversion("float", isNumber, FLOAT)],
  double: [conversion("double", isNumber, DOUBLE)],
  string: [conversion("string", oneOf("int", "enum", "version", "string"), STRING)],
  startsWith: [fixed("startsWith", [STRING, STRING], BOOL)],
  endsWith: [fixed("endsWith", [STRING, STRING], BOOL)],
  contains: [fixed("contains", [STRING, STRING], BOOL)],
  split: [fixed("split", [STRING, STRING], listOf(STRING))],
  join: [fixed("join", [listOf(STRING), STRING], STRING)],
  flexHas: [fixed("flexHas", [BYTES, STRING], BOOL)],
  flexBool: [fixed("flexBool", [BYTES, STRING], BOOL)],
  flexInt: [fixed("flexInt", [BYTES, STRING], INT)],
  flexFloat: [fixed("flexFloat", [BYTES, STRING], FLOAT)],
  flexString: [fixed("flexString", [BYTES, STRING], STRING)],
  structInt: [fixed("structInt", [BYTES, INT], INT)],
  structFloat: [fixed("structFloat", [BYTES, INT], FLOAT)],
};

export const FUNCTION_NAMES: ReadonlySet<string> = new Set(Object.keys(FUNCTIONS));

/** The typed call of a function in `FUNCTION_NAMES`, or `undefined` if no overload takes these arguments. */
export function resolveCall(name: string, args: Expr[]): Expr | undefined {
  for (const overload of FUNCTIONS[name] ?? []) {
    const resolved = overload(args);
    if (resolved) return resolved;
  }
  return undefined;
}
