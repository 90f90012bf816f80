/** The kinds of signature that a primitive can have. */
import { coerce, unify } from "./coerce.js";
import { BOOL, type Expr, INT, listOf, type Type } from "./expr.js";

/** Gives the converted arguments and the result's type, or `undefined` if the arguments do not fit. */
export type Overload = (args: Expr[]) => { args: Expr[]; type: Type } | undefined;
type Accepts = (type: Type) => boolean;

export const anything: Accepts = () => true;
export const isList: Accepts = (type) => type.kind === "list";
export const oneOf =
  (...kinds: Type["kind"][]): Accepts =>
  (type) =>
    kinds.includes(type.kind);
export const listWhere =
  (accepts: Accepts): Accepts =>
  (type) =>
    type.kind === "list" && accepts(type.of);
export const itemOf = (type: Type): Type => (type.kind === "list" ? type.of : type);

export function fixed(parameters: Type[], type: Type): Overload {
  return (args) => {
    if (args.length !== parameters.length) return undefined;
    const converted = args.map((arg, i) => coerce(arg, parameters[i] as Type));
    return converted.every((arg) => arg !== undefined) ? { args: converted, type } : undefined;
  };
}

/** Takes `count` arguments of one type that `accepts` allows, and by default gives that type. */
export function alike(count: number, accepts: Accepts, result = (type: Type): Type => type): Overload {
  return (args) => {
    const converted = args.length === count ? unify(args) : undefined;
    const type = converted?.[0]?.type;
    return converted && type && accepts(type) ? { args: converted, type: result(type) } : undefined;
  };
}

export const conversion = (accepts: Accepts, to: Type): Overload => alike(1, accepts, () => to);

/** Takes a list and `count` ints. */
export function onList(count: number, result: (list: Type) => Type): Overload {
  return (args) => {
    const list = args[0]?.type;
    return list && isList(list) ? fixed([list, ...Array<Type>(count).fill(INT)], result(list))(args) : undefined;
  };
}

export const membership: Overload = ([item, list]) => {
  if (!item || list?.type.kind !== "list") return undefined;
  const pair = [item.type, list.type.of].map((type) => [coerce(item, type), coerce(list, listOf(type))]);
  const [converted, items] = pair.find((both) => !both.includes(undefined)) ?? [];
  return converted && items && { args: [converted, items], type: BOOL };
};

export const either =
  (first: Overload, second: Overload): Overload =>
  (args) =>
    first(args) ?? second(args);
