/** Ways to get from one probe to its neighbours. */
import { below, type Choice, oneOf, type Random, times } from "../probes/draw.js";
import type { ProbeSpec, Specimen } from "../probes/spec.js";

/** The mutations that leave a probe with one node, and that an example can show. */
export const SOUND_MUTATIONS = ["constant", "constant", "constant", "version", "resizable"];
export const ALL_MUTATIONS = [...SOUND_MUTATIONS, "type", "type", "types", "plain", "scale", "zeroPoint", "channels"];

const HINTS = { ints: [1, 2, 3, 4, 8], reals: [0.5, 1, 2] };
/** From far to near. A probe's tensors have limits, so the first that fits is used. */
export const FAR_SIZES = [2 ** 20, 2 ** 17, 2 ** 14, 2 ** 12, 2 ** 10, 320, 64];
/** Windows, strides and the like, whose product a backend may allocate though the probe's tensors are small. */
const MAX_SMALL_SIZE = 320;
/** A size that sets no dimension, such as a stride, is bounded by nothing else, and must fit the file's 32 bits. */
const MAX_SIZE = 2 ** 22;

export const isSize = ({ key }: Choice): boolean => key.startsWith("size ");
export const isReal = ({ key }: Choice): boolean => key.startsWith("real ");
/** A size's key has the highest value that recipes usually give it. */
const isDimension = (choice: Choice): boolean => isSize(choice) && Number.parseInt(choice.key.slice(5), 10) > 4;

function mostOf(choice: Choice): number {
  if (!isSize(choice)) return Number.POSITIVE_INFINITY;
  return isDimension(choice) ? MAX_SIZE : MAX_SMALL_SIZE;
}

export function withChoices({ spec, choices }: Specimen, changes: [Choice, number][]): ProbeSpec {
  const given = new Map(choices.map(({ key, value }) => [key, value]));
  for (const [choice, value] of changes) given.set(choice.key, Math.min(value, mostOf(choice)));
  return { ...spec, given };
}

const withChoice = (specimen: Specimen, choice: Choice, value: number): ProbeSpec =>
  withChoices(specimen, [[choice, value]]);

function withMutation(specimen: Specimen, name: string, random: Random): ProbeSpec {
  const spec = withChoices(specimen, []);
  return { ...spec, mutations: [...spec.mutations.slice(-1), [name, below(random, 2 ** 32), HINTS]] };
}

function alternativesOf(choice: Choice, random: Random): number[] {
  return [...new Set(times(60, () => choice.vary(random, HINTS, false)))].filter((value) => value !== choice.value);
}

/** For each size, probes with that size ever nearer. */
export const stretched = (specimen: Specimen): ProbeSpec[][] =>
  specimen.choices.filter(isSize).map((choice) => FAR_SIZES.map((size) => withChoice(specimen, choice, size)));

/** Every probe that differs in one thing, short of the far sizes. */
export function neighbours(specimen: Specimen, random: Random, mutations: string[]): ProbeSpec[] {
  const changed = specimen.choices.flatMap((choice) => {
    const { value } = choice;
    if (isSize(choice)) return [1, value + 1, 2 * value, 32].map((size) => withChoice(specimen, choice, size));
    if (isReal(choice)) return [2 ** -20, 0.3, 3, 2 ** 10].map((real) => withChoice(specimen, choice, real));
    return alternativesOf(choice, random).map((other) => withChoice(specimen, choice, other));
  });
  return [...changed, ...mutations.flatMap((name) => times(3, () => withMutation(specimen, name, random)))];
}

/** Probes that differ in one thing and may be smaller. */
export function simpler(specimen: Specimen, random: Random): ProbeSpec[] {
  const same = withChoices(specimen, []);
  const unmutated = same.mutations.map((_, index) => ({ ...same, mutations: same.mutations.toSpliced(index, 1) }));
  const changed = specimen.choices.flatMap((choice) => {
    const { value } = choice;
    const sizes = [1, 2, 3, 4, 8, 16, 32, Math.ceil(value / 2), value - 1].filter((size) => size > 0 && size < value);
    const others = isSize(choice) ? sizes : isReal(choice) ? [0.5, 1] : alternativesOf(choice, random);
    return [...new Set(others)].map((other) => withChoice(specimen, choice, other));
  });
  return [...unmutated, ...changed];
}

function anySize(random: Random, value: number): number {
  const power = 2 ** below(random, random() < 0.8 ? 8 : 17);
  const near = [value - 1, value + 1, 2 * value, Math.ceil(value / 2), Math.ceil(1.5 * value)];
  const sizes = [1, 1 + below(random, 4), 1 + below(random, 8), 1 + below(random, 40), power, power + 1, 3 * power];
  return Math.max(1, oneOf(random, random() < 0.35 ? near : sizes));
}

/** A few random changes. */
export function wander(specimen: Specimen, random: Random, mutations: string[]): ProbeSpec {
  const { choices } = specimen;
  const kind = random();
  if (kind < 0.15 || choices.length === 0) return withMutation(specimen, oneOf(random, mutations), random);
  const changes = times(oneOf(random, [1, 1, 2, 2, 3, 5]), (): [Choice, number] => {
    const choice = oneOf(random, choices);
    return [choice, isSize(choice) ? anySize(random, choice.value) : choice.vary(random, HINTS, false)];
  });
  const spec = withChoices(specimen, changes);
  return kind < 0.6 ? { ...spec, mutations: [] } : spec;
}

/** With the round sizes and plain windows that the strictest backend would still take. */
export function aligned(specimen: Specimen, random: Random): ProbeSpec {
  const unit = oneOf(random, [4, 8, 16, 16, 32, 32, 64]);
  const changes = specimen.choices.filter(isSize).flatMap((choice): [Choice, number][] => {
    if (isDimension(choice)) return [[choice, choice.key.startsWith("size 6") && random() < 0.35 ? 1 : unit]];
    return random() < 0.6 ? [[choice, 1]] : [];
  });
  return withChoices(specimen, changes);
}

/** One size doubled or more. */
export function enlarged(specimen: Specimen, random: Random, factors = [2, 4, 16]): ProbeSpec | undefined {
  const choice = oneOf(random, specimen.choices.filter(isSize)) as Choice | undefined;
  return choice && withChoice(specimen, choice, choice.value * oneOf(random, factors));
}
