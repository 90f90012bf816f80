/** A test of a feature as a condition, and in words. */
import { shortestFloat32 } from "../../../model/float.js";
import type { Feature } from "../features/feature.js";
import type { FeatureReader } from "../features/reader.js";
import type { Test } from "../hypothesis.js";

const QUANTIZATIONS: Record<string, string> = {
  UNQUANTIZED: "not quantized",
  PER_TENSOR: "quantized per tensor",
  PER_CHANNEL: "quantized per channel",
  PER_BLOCK: "quantized per block",
};

export const featureOf = ({ features }: FeatureReader, { feature }: Test): Feature => features[feature] as Feature;

export function literalsOf(reader: FeatureReader, test: Test): string[] {
  const { kind } = featureOf(reader, test);
  if (kind === "choice") return test.values.map((value) => reader.spell(value)).sort();
  if (kind !== "real") return test.values.map(String);
  return test.values.map((value) => `${shortestFloat32(value)}`.replace(/^(-?\d+)(e|$)/, "$1.0$2"));
}

function negated(expr: string): string {
  if (/^[\w.]+$/.test(expr)) return `!${expr}`;
  if (expr.startsWith("!(")) return expr.slice(2, -1);
  return / == /.test(expr) && !expr.includes(".all(") ? expr.replace(" == ", " != ") : `!(${expr})`;
}

export function conditionOf(reader: FeatureReader, test: Test): string {
  const { expr, kind, forEach } = featureOf(reader, test);
  if (kind === "flag") return test.values[0] === 1 ? expr : negated(expr);
  const literals = literalsOf(reader, test);
  const [first, list] = [literals[0], `[${literals.join(", ")}]`];
  switch (test.form) {
    case "atMost":
      return forEach?.((item) => `${item} <= ${first}`) ?? `${expr} <= ${first}`;
    case "atLeast":
      return `${expr} >= ${first}`;
    case "oneOf":
      return literals.length === 1 ? `${expr} == ${first}` : `${expr} in ${list}`;
    case "noneOf":
      return literals.length === 1 ? `${expr} != ${first}` : `!(${expr} in ${list})`;
    case "multipleOf":
      return `${operand(expr)} % ${first} == 0`;
    case "odd":
      return `${operand(expr)} % 2 == 1`;
    case "powerOfTwo":
      return `bitAnd(${expr}, ${expr} - 1) == 0`;
  }
}

const operand = (expr: string): string => (/ [-+*/] /.test(expr) ? `(${expr})` : expr);

export const series = (words: string[], last: string): string =>
  [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(` ${last} `);

export function wordsOf(reader: FeatureReader, test: Test): string {
  const { words, opposite = "", kind } = featureOf(reader, test);
  if (kind === "flag") return test.values[0] === 1 ? words : opposite;
  const literals = literalsOf(reader, test).map((literal) => QUANTIZATIONS[literal] ?? literal.replace(/\.0$/, ""));
  const [first] = literals;
  const predicate = {
    atMost: `at most ${first}`,
    atLeast: `at least ${first}`,
    oneOf: series(literals, "or"),
    noneOf: literals.length === 1 ? `not ${first}`.replace("not not ", "") : `other than ${series(literals, "or")}`,
    multipleOf: first === "2" ? "even" : `a multiple of ${first}`,
    odd: "odd",
    powerOfTwo: "a power of two",
  }[test.form];
  return `${words} is ${predicate}`;
}

export const sentence = (words: string): string => `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

/** What a model's author can try. The vendor knows better, and should say so. */
export function fixFor({ expr, kind, typeOf }: Feature, { form }: Test): string {
  if (typeOf || /\.type\b/.test(expr)) return "Convert or quantize the model so that this op gets such types.";
  if (/uantization|scale|zeroPoint/.test(expr))
    return "Quantize the model so that this holds, or keep the op in float.";
  if (/\.constant\b/.test(expr)) return "Export the model so that this operand is fixed or computed, as the rule asks.";
  if (expr.includes("signature")) return "Export the model with fixed input shapes.";
  if (/\.rank\)*$/.test(expr) && form === "atMost") return "Reshape to fewer dimensions around this op.";
  if (form === "multipleOf") return "Pad this size up to the next multiple.";
  if (kind === "size" && form === "atMost" && !expr.includes("options.")) return "Split the layer into smaller ones.";
  return "Change the layer so that this holds.";
}
