/** What printed conditions need beside the engine's runtime. */
import { ABSENT } from "../../src/engine/conditions/facts.js";
import { and, type Maybe, or } from "../../src/engine/conditions/runtime.js";

/** A value that may be costly is passed as a function, and is evaluated only if it matters. */
export type Lazy<T> = Maybe<T> | (() => Maybe<T>);

export function force<T>(value: Lazy<T>): Maybe<T> {
  return typeof value === "function" ? (value as () => Maybe<T>)() : value;
}

export function allOf(...terms: Lazy<boolean>[]): Maybe<boolean> {
  return terms.reduce<Maybe<boolean>>((result, term) => (result === false ? false : and(result, force(term))), true);
}

export function anyOf(...terms: Lazy<boolean>[]): Maybe<boolean> {
  return terms.reduce<Maybe<boolean>>((result, term) => (result === true ? true : or(result, force(term))), false);
}

export function choose<T>(test: Maybe<boolean>, yes: Lazy<T>, no: Lazy<T>): Maybe<T> {
  return test === undefined ? undefined : force(test ? yes : no);
}

export function holds(condition: Maybe<boolean>): boolean {
  return condition === true;
}

export function inputAt<T>(node: { inputs?: ArrayLike<T> }, i: number): T {
  return node.inputs?.[i] ?? (ABSENT as T);
}

export function outputAt<T>(node: { outputs?: ArrayLike<T> }, i: number): T {
  return node.outputs?.[i] ?? (ABSENT as T);
}

export function option<T>(node: Maybe<{ options?: Readonly<Record<string, unknown>> }>, name: string): Maybe<T> {
  return node?.options?.[name] as Maybe<T>;
}
