/** The rules that the learner can think of: one test of one feature, under up to two others. */
import type { Feature, FeatureKind } from "./features/feature.js";

export type Form = "atMost" | "atLeast" | "oneOf" | "noneOf" | "multipleOf" | "odd" | "powerOfTwo";

export interface Test {
  /** A position in the op's features. */
  feature: number;
  form: Form;
  values: number[];
}

export interface Hypothesis {
  guards: Test[];
  check: Test;
  /** How much it takes to state. The learner prefers what explains most refusals for its cost. */
  cost: number;
}

export function holds({ form, values }: Test, value: number): boolean {
  const first = values[0] as number;
  switch (form) {
    case "atMost":
      return value <= first;
    case "atLeast":
      return value >= first;
    case "oneOf":
      return values.includes(value);
    case "noneOf":
      return !values.includes(value);
    case "multipleOf":
      return value % first === 0;
    case "odd":
      return value % 2 === 1;
    case "powerOfTwo":
      return isPowerOfTwo(value);
  }
}

/** A feature without a value meets no guard. */
export function meets(guards: Test[], values: Float32Array): boolean {
  return guards.every((guard) => {
    const value = values[guard.feature] as number;
    return !Number.isNaN(value) && holds(guard, value);
  });
}

/** A feature without a value passes every check. */
export function refuses({ guards, check }: Hypothesis, values: Float32Array): boolean {
  const value = values[check.feature] as number;
  return !Number.isNaN(value) && !holds(check, value) && meets(guards, values);
}

/** The test that holds where this one fails, if there is a form for it. */
export function negation(test: Test, features: Feature[]): Test | undefined {
  const { kind } = features[test.feature] as Feature;
  const first = test.values[0] as number;
  const step = kind === "real" ? Math.max(Math.abs(first) * 2 ** -23, 2 ** -126) : 1;
  if (test.form === "atMost") return { ...test, form: "atLeast", values: [Math.fround(first + step)] };
  if (test.form === "atLeast") return { ...test, form: "atMost", values: [Math.fround(first - step)] };
  if (test.form !== "oneOf") return undefined;
  return kind === "flag" ? { ...test, values: [1 - first] } : { ...test, form: "noneOf" };
}

const keyOfTest = ({ feature, form, values }: Test): string => `${feature} ${form} ${values}`;

/** The same for two hypotheses that differ only in the values of their check. */
export const outlineOf = ({ guards, check }: Hypothesis): string =>
  `${guards.map(keyOfTest).join(" & ")} > ${check.feature} ${check.form}`;

export const keyOf = (hypothesis: Hypothesis): string => `${outlineOf(hypothesis)} ${hypothesis.check.values}`;

const isPowerOfTwo = (value: number): boolean => value > 0 && (value & (value - 1)) === 0;
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
const MOST_LISTED: Record<FeatureKind, number> = { size: 4, int: 4, real: 1, choice: 24, flag: 1 };

/** The strictest check of each form that all these values pass, with what it adds to the feature's cost. */
export function tightestChecks(
  { kind, forEach, typeOf }: Feature,
  sorted: number[],
): [form: Form, values: number[], cost: number][] {
  const [least = 0, most = least] = [sorted[0], sorted.at(-1)];
  const checks: ReturnType<typeof tightestChecks> = [];
  if (forEach) return [["atMost", [most], 0]];
  const isOrdered = kind !== "choice" && kind !== "flag";
  if (isOrdered && least < most) checks.push(["atMost", [most], 0], ["atLeast", [least], 0.3]);
  if (sorted.length <= MOST_LISTED[kind]) {
    const perValue = typeOf ? 0 : isOrdered ? 0.4 : 0.1;
    checks.push(["oneOf", sorted, perValue * (sorted.length - 1)]);
  }
  if (kind !== "size" || least < 1 || least === most) return checks;
  const divisor = sorted.reduce(gcd);
  if (divisor > 1) checks.push(["multipleOf", [divisor], 0.2]);
  if (sorted.every((value) => value % 2 === 1)) checks.push(["odd", [], 0.6]);
  if (sorted.every(isPowerOfTwo)) checks.push(["powerOfTwo", [], 0.8]);
  return checks;
}
