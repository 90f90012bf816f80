/**
 * What each primitive of a condition does. `undefined` is undecided, and no function here throws.
 * Generated TypeScript embeds this file, so it imports nothing that is not embedded too.
 */
import { flexLookup } from "../../model/tflite/flexbuffer.js";

export type Maybe<T> = T | undefined;
type Num = Maybe<number>;
type Bool = Maybe<boolean>;
type Text = Maybe<string>;
type List<T> = Maybe<ArrayLike<T>>;
type Bytes = Maybe<Uint8Array>;

const MAX_STEPS = 5_000_000;
/** Searching a list or comparing versions of at most this length is free. */
export const SHORT = 64;
let stepsAllowed = MAX_STEPS;
let stepsSpent = 0;

/** Gives the next condition its allowance of list elements to visit. */
export function begin(allowance = MAX_STEPS): void {
  stepsAllowed = allowance;
  stepsSpent = 0;
}

/** Once one request is refused, so are all others until the next `begin`. */
export function spend(steps: number): boolean {
  if (stepsSpent + steps > stepsAllowed) stepsAllowed = -1;
  else stepsSpent += steps;
  return stepsAllowed >= 0;
}

export const stepsTaken = (): number => stepsSpent;
export const isExhausted = (): boolean => stepsAllowed < 0;

const spendOnSearch = (length: number): boolean => length <= SHORT || spend(length);

/** Lifts a function to one that is undecided where an argument is. */
const unary =
  <A, R>(f: (a: A) => Maybe<R>) =>
  (a: Maybe<A>): Maybe<R> =>
    a === undefined ? undefined : f(a);
const binary =
  <A, B, R>(f: (a: A, b: B) => Maybe<R>) =>
  (a: Maybe<A>, b: Maybe<B>): Maybe<R> =>
    a === undefined || b === undefined ? undefined : f(a, b);

// Logic

export const not = (a: Bool): Bool => (a === undefined ? undefined : !a);
export const and = (a: Bool, b: Bool): Bool => (b === false ? false : a && b);
export const or = (a: Bool, b: Bool): Bool => (a === true || b === true ? true : a === undefined ? undefined : b);
export const decided = (a: unknown): boolean => a !== undefined;

// Comparison

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

export function eq(a: unknown, b: unknown): Bool {
  if (a === undefined || b === undefined) return undefined;
  if (typeof a !== "object" || !isList(a) || !isList(b)) return a === b;
  return a.length === b.length && all(a, (item, i) => eq(item, b[i]));
}

export const ne = (a: unknown, b: unknown): Bool => not(eq(a, b));
export const lt = (a: Num, b: Num): Bool => (a === undefined || b === undefined ? undefined : a < b);
export const le = (a: Num, b: Num): Bool => (a === undefined || b === undefined ? undefined : a <= b);
export const gt = (a: Num, b: Num): Bool => lt(b, a);
export const ge = (a: Num, b: Num): Bool => le(b, a);

export function isIn(item: unknown, items: List<unknown>): Bool {
  if (item === undefined || items === undefined) return undefined;
  if (typeof item === "object") return exists(items, (other) => eq(item, other));
  return spendOnSearch(items.length) ? Array.prototype.indexOf.call(items, item) >= 0 : undefined;
}

const versionParts = (version: string): number[] =>
  version.split(".").map((part) => Number(/^\d{0,15}/.exec(part)?.[0]));

/** -1, 0 or 1. Each part between dots counts as its leading digits, and a missing part as 0. */
export const compareVersions = binary((a: string, b: string): Num => {
  if (!spendOnSearch(a.length + b.length)) return undefined;
  const left = versionParts(a);
  const right = versionParts(b);
  for (let i = 0; i < Math.max(left.length, right.length); i++) {
    const difference = (left[i] ?? 0) - (right[i] ?? 0);
    if (difference !== 0) return Math.sign(difference);
  }
  return 0;
});

// Numbers. Adding 0 turns JavaScript's -0 into the only zero that integers have.

const exact = (value: number): Num => (Number.isSafeInteger(value) ? value + 0 : undefined);

export const negInt = unary((a: number) => 0 - a);
export const addInt = binary((a: number, b: number) => exact(a + b));
export const subInt = binary((a: number, b: number) => exact(a - b));
export const mulInt = binary((a: number, b: number) => exact(a * b));
export const divInt = binary((a: number, b: number) => exact((a - (a % b)) / b));
export const modInt = binary((a: number, b: number) => exact(a % b));
export const powInt = binary((a: number, b: number): Num => {
  if (b < 0) return undefined;
  if (Math.abs(a) <= 1) return b === 0 ? 1 : b % 2 === 0 ? a * a : a;
  let power: Num = 1;
  for (let i = 0; i < b && power !== undefined; i++) power = mulInt(power, a);
  return power;
});

export const negDouble = unary((a: number) => -a);
export const addDouble = binary((a: number, b: number) => a + b);
export const subDouble = binary((a: number, b: number) => a - b);
export const mulDouble = binary((a: number, b: number) => a * b);
export const divDouble = binary((a: number, b: number) => (b === 0 ? undefined : a / b));
export const powDouble = binary((a: number, b: number) => a ** b);
export const log2Double = unary((a: number) => (a > 0 ? Math.log2(a) : undefined));
export const sqrtDouble = unary((a: number) => (a >= 0 ? Math.sqrt(a) : undefined));
export const expDouble = unary(Math.exp);
export const logDouble = unary((a: number) => (a > 0 ? Math.log(a) : undefined));
export const tanhDouble = unary(Math.tanh);
/** By a series whose terms all have one sign. From 6 on, the result rounds to 1. */
export const erfDouble = unary((a: number) => {
  if (!(Math.abs(a) < 6)) return Math.sign(a);
  let total = 0;
  for (let n = 1, term = a; total + term !== total; n += 2, term *= (2 * a * a) / n) total += term;
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-a * a) * total;
});

export const toFloat = unary(Math.fround);
export const toDouble = (a: Num): Num => a;
export const toInt = unary((a: number | boolean) => exact(Math.trunc(Number(a))));
export const toText = unary((a: number | string) => String(a));

export const negFloat = negDouble;
export const addFloat = (a: Num, b: Num): Num => toFloat(addDouble(a, b));
export const subFloat = (a: Num, b: Num): Num => toFloat(subDouble(a, b));
export const mulFloat = (a: Num, b: Num): Num => toFloat(mulDouble(a, b));
export const divFloat = (a: Num, b: Num): Num => toFloat(divDouble(a, b));
export const powFloat = (a: Num, b: Num): Num => toFloat(powDouble(a, b));
export const log2Float = (a: Num): Num => toFloat(log2Double(a));

export const min = binary<number, number, number>(Math.min);
export const max = binary<number, number, number>(Math.max);
export const abs = unary(Math.abs);
export const round = unary((a: number) => exact(Math.sign(a) * Math.round(Math.abs(a))));
export const floor = unary((a: number) => exact(Math.floor(a)));
export const ceil = unary((a: number) => exact(Math.ceil(a)));
export const bitAnd = binary((a: number, b: number) => exact(Number(BigInt(a) & BigInt(b))));
export const bit = binary((mask: number, i: number) =>
  i < 0 || i > 63 ? undefined : Number(BigInt.asUintN(1, BigInt(mask) >> BigInt(i))) === 1,
);

/** The schema's code for an enum's member. */
export const code = (member: Text, codes: Readonly<Record<string, number>>): Num =>
  member === undefined ? undefined : codes[member];

// Lists. One that would hold an undecided element is undecided as a whole.

export const list = <T>(items: Maybe<T>[]): Maybe<T[]> => (items.includes(undefined) ? undefined : (items as T[]));

/** Adds the items to the end of `target`. Lists are mostly short, and then a loop is quicker than any built-in. */
function append<T>(target: Maybe<T[]>, items: List<T>): Maybe<T[]> {
  if (items === undefined || !spend(items.length) || target === undefined) return undefined;
  for (let i = 0; i < items.length; i++) target.push(items[i] as T);
  return target;
}

export const size = (items: List<unknown>): Num => items?.length;
export const index = <T>(items: List<T>, i: Num): Maybe<T> => (i === undefined ? undefined : items?.[i]);

/** A known dimension is decided even if others are not. */
export function dim(tensor: Maybe<{ shape?: List<number>; signature?: List<number> }>, i: Num): Num {
  const sizes = tensor?.shape ?? tensor?.signature;
  const extent = index(sizes, i !== undefined && i < 0 ? addInt(size(sizes), i) : i);
  return extent === -1 && !tensor?.shape ? undefined : extent;
}

export const concat = <T>(a: List<T>, b: List<T>): Maybe<T[]> => append(append<T>([], a), b);

export function range(start: Num, end: Num): Maybe<number[]> {
  if (start === undefined || end === undefined || !spend(Math.max(0, end - start))) return undefined;
  const items: number[] = [];
  for (let i = start; i < end; i++) items.push(i);
  return items;
}

export function slice<T>(items: List<T>, start: Num, end: Num): Maybe<T[]> {
  if (items === undefined || start === undefined || end === undefined) return undefined;
  if (start < 0 || end < start || end > items.length || !spend(end - start)) return undefined;
  return Array.prototype.slice.call(items, start, end);
}

function reduce(items: List<number>, step: (a: Num, b: Num) => Num, first: Num): Num {
  if (items === undefined || !spend(items.length)) return undefined;
  let total = first;
  for (let i = 0; i < items.length; i++) total = step(total, items[i]);
  return total;
}

export const sumInt = (items: List<number>): Num => reduce(items, addInt, 0);
export const sumFloat = (items: List<number>): Num => reduce(items, addFloat, 0);
export const sumDouble = (items: List<number>): Num => reduce(items, addDouble, 0);
export const productInt = (items: List<number>): Num => reduce(items, mulInt, 1);
export const productFloat = (items: List<number>): Num => reduce(items, mulFloat, 1);
export const productDouble = (items: List<number>): Num => reduce(items, mulDouble, 1);

export function least(items: List<number>): Num {
  if (items === undefined || !spend(items.length) || items.length === 0) return undefined;
  let best = Number.POSITIVE_INFINITY;
  for (let i = 0; i < items.length; i++) best = Math.min(best, items[i] as number);
  return best;
}

export function greatest(items: List<number>): Num {
  if (items === undefined || !spend(items.length) || items.length === 0) return undefined;
  let best = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < items.length; i++) best = Math.max(best, items[i] as number);
  return best;
}

/** NaN sorts last. */
export const sorted = (items: List<number>): Maybe<number[]> =>
  items && spend(items.length) ? Array.from(Float64Array.from(items).sort()) : undefined;

export function distinct<T>(items: List<T>): Maybe<T[]> {
  if (items === undefined || !spend(items.length)) return undefined;
  const seen = new Set<T>();
  for (let i = 0; i < items.length; i++) if (i === 0 || items[i] !== items[i - 1]) seen.add(items[i] as T);
  return Array.from(seen);
}

export function flatten<T>(lists: List<ArrayLike<T>>): Maybe<T[]> {
  const items: T[] = [];
  return map(lists, (each) => append(items, each)) && items;
}

export function all<T>(items: List<T>, test: (item: T, i: number) => Bool): Bool {
  if (items === undefined) return undefined;
  let result: Bool = true;
  for (let i = 0; i < items.length; i++) {
    if (!spend(1)) return undefined;
    const holds = test(items[i] as T, i);
    if (holds === false) return false;
    if (holds === undefined) result = undefined;
  }
  return result;
}

export const exists = <T>(items: List<T>, test: (item: T) => Bool): Bool => not(all(items, (item) => not(test(item))));

export function map<T, R>(items: List<T>, convert: (item: T) => Maybe<R>): Maybe<R[]> {
  if (items === undefined) return undefined;
  const results: R[] = [];
  for (let i = 0; i < items.length; i++) {
    const result = spend(1) ? convert(items[i] as T) : undefined;
    if (result === undefined) return undefined;
    results.push(result);
  }
  return results;
}

export function filter<T>(items: List<T>, test: (item: T) => Bool): Maybe<T[]> {
  if (items === undefined) return undefined;
  const kept: T[] = [];
  for (let i = 0; i < items.length; i++) {
    const keep = spend(1) ? test(items[i] as T) : undefined;
    if (keep === undefined) return undefined;
    if (keep) kept.push(items[i] as T);
  }
  return kept;
}

// Strings

const onText = <R>(f: (a: string, b: string) => Maybe<R>): ((a: Text, b: Text) => Maybe<R>) =>
  binary((a: string, b: string) => (spend(a.length + b.length) ? f(a, b) : undefined));

/** CEL counts code points. */
export const sizeText = unary((text: string) => (spend(text.length) ? Array.from(text).length : undefined));
export const concatText = onText((a, b) => a + b);
export const startsWith = onText((text, part) => text.startsWith(part));
export const endsWith = onText((text, part) => text.endsWith(part));
export const contains = onText((text, part) => text.includes(part));
export const split = onText((text, separator) => (separator === "" ? undefined : text.split(separator)));
export const join = binary((items: ArrayLike<string>, separator: string): Text => {
  const length = sumInt(map(items, (item) => item.length + separator.length));
  return length !== undefined && spend(length) ? Array.from(items).join(separator) : undefined;
});

// Bytes

const flexValue = binary(flexLookup);

function flexNumber(bytes: Bytes, key: Text): Num {
  const value = flexValue(bytes, key);
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
}

export const flexHas = (bytes: Bytes, key: Text): Bool => ne(flexValue(bytes, key), null);
export const flexBool = (bytes: Bytes, key: Text): Bool => ne(flexNumber(bytes, key), 0);
export const flexInt = (bytes: Bytes, key: Text): Num => toInt(flexNumber(bytes, key));
export const flexFloat = (bytes: Bytes, key: Text): Num => toFloat(flexNumber(bytes, key));

export function flexString(bytes: Bytes, key: Text): Text {
  const value = flexValue(bytes, key);
  return typeof value === "string" ? value : undefined;
}

const word = binary((bytes: Uint8Array, offset: number) =>
  offset >= 0 && offset + 4 <= bytes.length ? new DataView(bytes.buffer, bytes.byteOffset + offset, 4) : undefined,
);

export const structInt = (bytes: Bytes, offset: Num): Num => word(bytes, offset)?.getInt32(0, true);
export const structFloat = (bytes: Bytes, offset: Num): Num => word(bytes, offset)?.getFloat32(0, true);
