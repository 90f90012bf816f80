/** The properties of a node that a learned rule may be about. */
import type { Tensor } from "../../../model/graph.js";

/** `size` is an int that may have to be a multiple of something. `choice` is an enum member or a short list. */
export type FeatureKind = "size" | "int" | "real" | "choice" | "flag";

export interface Feature {
  /** For the rule's id. */
  name: string;
  /** In the condition language. The engine evaluates it, so a draft means exactly what was learned. */
  expr: string;
  kind: FeatureKind;
  /** "the input's rank", or for a flag what holds if it is true. */
  words: string;
  /** What holds if a flag is false. */
  opposite?: string;
  /** Where this is false, the feature has no value. */
  when?: string;
  /** 1 for what backends commonly check, and more for what needs better evidence. */
  cost: number;
  /** For the largest of several values, which has only upper bounds: writes the bound for each of them. */
  forEach?: (bounded: (item: string) => string) => string;
  /** Set if this is the type of that operand. */
  typeOf?: string;
}

/** One named operand of an op, as the op's probes have it. */
export interface Operand {
  name: string;
  /** "the filter" */
  noun: string;
  tensors: Tensor[];
  /** Some probes leave it out. */
  optional: boolean;
  /** Integers that say what the op does, such as an axis, and not data that it works on. */
  steers: boolean;
  /** Set if all probes agree on it. */
  rank?: number;
}

export const allOf = (...conditions: (string | false | undefined)[]): string | undefined =>
  [...new Set(conditions.flatMap((each) => (each ? each.split(" && ") : [])))].join(" && ") || undefined;

export const presence = ({ name, optional }: Operand): string | undefined => (optional ? `${name}.present` : undefined);

/** The condition under which `dim(operand, axis)` has a value. */
export const hasAxis = ({ name, rank }: Operand, axis: number): string | undefined =>
  rank === undefined ? `${name}.rank >= ${axis < 0 ? -axis : axis + 1}` : undefined;

export const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

export function flag(name: string, expr: string, words: string, opposite: string, rest?: Partial<Feature>): Feature {
  return { name: slug(name), expr, kind: "flag", words, opposite, cost: 1.5, ...rest };
}

export function measure(
  kind: FeatureKind,
  name: string,
  expr: string,
  words: string,
  rest?: Partial<Feature>,
): Feature {
  return { name: slug(name), expr, kind, words, cost: 1, ...rest };
}
