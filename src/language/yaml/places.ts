/** Remembers where each value of a parsed file was written, so that later stages can work on plain data. */
import type { Place } from "../pack/pack.js";

export interface Span {
  /** Where the key starts, or the value if it is an item of a list. */
  key: number;
  start: number;
  end: number;
}

export interface Origin {
  text: string;
  placeAt(offset: number): Place;
  start: number;
  members: Map<string, Span>;
}

const origins = new WeakMap<object, Origin>();

export function setOrigin(container: object, origin: Origin): void {
  origins.set(container, origin);
}

function originOf(container: object): Origin {
  const origin = origins.get(container);
  if (!origin) throw new Error("a value that came from no rule file was asked for its place");
  return origin;
}

/** Where the value `container[key]` starts; without such a key, where the container does. */
export function placeOf(container: object, key?: string | number): Place {
  const origin = originOf(container);
  return origin.placeAt(origin.members.get(String(key))?.start ?? origin.start);
}

export function placeOfKey(container: object, key: string | number): Place {
  const origin = originOf(container);
  return origin.placeAt(origin.members.get(String(key))?.key ?? origin.start);
}

/** The value `container[key]` as it is spelled in the file. */
export function spellingOf(container: object, key: string | number): string {
  const origin = originOf(container);
  const span = origin.members.get(String(key));
  return span ? origin.text.slice(span.start, span.end) : "";
}

/** Where the character at `offset` of the string `container[key]` was written. */
export function placeWithin(container: object, key: string | number, offset: number): Place {
  const origin = originOf(container);
  const span = origin.members.get(String(key));
  if (!span) return origin.placeAt(origin.start);
  const spelling = spellingOf(container, key);
  const value = String((container as Record<string, unknown>)[key]);
  // Quoting and folding add characters and change white space, but keep the visible characters in order.
  let at = /^[|>].*\n|^["']/.exec(spelling)?.[0].length ?? 0;
  for (const char of value.slice(0, offset + 1).replace(/\s/g, "")) at = spelling.indexOf(char, at) + 1 || at;
  return origin.placeAt(span.start + Math.max(0, offset < value.length ? at - 1 : at));
}

/** The entries of a map or list that may be absent, each with its container, which knows the entry's place. */
export function entriesOf<T>(map: Record<string, T> | undefined): [key: string, value: T, map: Record<string, T>][] {
  return map ? Object.entries(map).map(([key, value]) => [key, value, map]) : [];
}

/** The items of a value that may be written as one string or as a list, with their places. */
export function namesIn<K extends string>(
  container: Partial<Record<K, string | string[]>>,
  key: K,
): { name: string; place: Place }[] {
  const value = container[key];
  if (typeof value === "string") return [{ name: value, place: placeOf(container, key) }];
  return value?.map((name, i) => ({ name, place: placeOf(value, i) })) ?? [];
}

/** Whether the file has this key, even if its value was refused and has been cut out. */
export function wasWritten(container: object, key: string): boolean {
  return originOf(container).members.has(key);
}
