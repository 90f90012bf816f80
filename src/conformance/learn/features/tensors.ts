/** Features of one operand, and relations between two. */
import { allOf, type Feature, flag, hasAxis, measure, type Operand, presence } from "./feature.js";

const IMAGE_AXES = ["batch size", "height", "width", "channel count"];
const FILTER_AXES = ["first dimension", "height", "width", "last dimension"];
const OTHER_AXES = new Map([
  [0, "first dimension"],
  [1, "second dimension"],
  [2, "third dimension"],
  [3, "fourth dimension"],
  [-1, "last dimension"],
  [-2, "last dimension but one"],
]);

const perTensor = ({ name }: Operand): string => `${name}.quantization == PER_TENSOR`;

/** `main` is the operand whose type is the op's. The same feature of another costs a little more. */
export function operandFeatures(operand: Operand, main: Operand): Feature[] {
  const { name, noun, steers } = operand;
  const isInput = name !== "output";
  const features = [
    measure("choice", `${name}-type`, `${name}.type`, noun, { typeOf: name, cost: 0.9 }),
    ...(isInput
      ? [flag(`constant-${name}`, `${name}.constant`, `${noun} is constant`, `${noun} is not constant`, { cost: 1 })]
      : []),
    measure("int", `${name}-rank`, `${name}.rank`, `${noun}'s rank`, { cost: steers ? 2 : 1 }),
    measure("size", `${name}-elements`, `${name}.elements`, `${noun}'s number of elements`, { cost: 1.6 }),
    ...(steers ? [] : [...shapeFeatures(operand), ...quantizationFeatures(operand)]),
  ].map((each) => ({
    ...each,
    when: allOf(presence(operand), each.when),
    cost: each.cost + (operand === main ? 0 : name === "bias" ? 0.4 : 0.1),
  }));
  return operand.optional
    ? [flag(name, `${name}.present`, `${noun} is given`, `${noun} is left out`, { cost: 1.1 }), ...features]
    : features;
}

function shapeFeatures(operand: Operand): Feature[] {
  const { name, noun, rank } = operand;
  const dim = (axis: number): string => `dim(${name}, ${axis})`;
  const names = rank === 4 ? (name === "filter" ? FILTER_AXES : IMAGE_AXES) : [];
  // The last axis is always counted from the end, so that ops of different ranks can share a rule.
  const axes = rank ? [...Array(rank - 1).keys(), -1] : [...OTHER_AXES.keys()];
  const features = axes.map((axis) => {
    const words = names.at(axis) ?? OTHER_AXES.get(axis) ?? `dimension ${axis}`;
    const cost = rank || axis === 0 || axis === -1 ? 1.1 : 1.8;
    return measure("size", `${name}-${words}`, dim(axis), `${noun}'s ${words}`, { when: hasAxis(operand, axis), cost });
  });
  features.push(
    measure("size", `${name}-dimensions`, `max(${name}.shape + [1])`, `each dimension of ${noun}`, {
      cost: 1.4,
      forEach: (bounded) => `${name}.shape.all(n, ${bounded("n")})`,
    }),
    flag(`${name}-static`, `!(-1 in ${name}.signature)`, `${noun} has a fixed shape`, `${noun} can be resized`),
  );
  if (rank !== 4) return features;
  return [
    ...features,
    measure("size", `${name}-size`, `max(${dim(1)}, ${dim(2)})`, `each of ${noun}'s height and width`, {
      cost: 1.3,
      forEach: (bounded) => `${bounded(dim(1))} && ${bounded(dim(2))}`,
    }),
    measure("size", `${name}-area`, `${dim(1)} * ${dim(2)}`, `${noun}'s height times its width`, { cost: 2 }),
    flag(`square-${name}`, `${dim(1)} == ${dim(2)}`, `${noun} is square`, `${noun} is not square`),
  ];
}

function quantizationFeatures(operand: Operand): Feature[] {
  const { name, noun } = operand;
  const when = perTensor(operand);
  return [
    measure("choice", `${name}-quantization`, `${name}.quantization`, noun, { cost: 1.3 }),
    measure("int", `${name}-zero-point`, `${name}.zeroPoint`, `${noun}'s zero point`, { when, cost: 1.5 }),
    measure("real", `${name}-scale`, `${name}.scale`, `${noun}'s scale`, { when, cost: 2 }),
  ];
}

/** How another operand compares with the main one. */
export function relationFeatures(main: Operand, other: Operand): Feature[] {
  const [a, b] = [main.name, other.name];
  const both = `${main.noun} and ${other.noun}`;
  const same = (what: string, expr: string, rest?: Partial<Feature>): Feature =>
    flag(`${b}-same-${what}`, expr, `${both} have the same ${what}`, `${both} differ in ${what}`, rest);
  const quantized = { when: allOf(perTensor(main), perTensor(other)) };
  return [
    same("type", `${a}.type == ${b}.type`),
    same("shape", `${a}.shape == ${b}.shape`, { cost: 1.3 }),
    same("rank", `${a}.rank == ${b}.rank`),
    same("last dimension", `dim(${a}, -1) == dim(${b}, -1)`, {
      when: allOf(hasAxis(main, -1), hasAxis(other, -1)),
      cost: 1.9,
    }),
    same("first dimension", `dim(${a}, 0) == dim(${b}, 0)`, {
      when: allOf(hasAxis(main, 0), hasAxis(other, 0)),
      cost: 2,
    }),
    same("scale and zero point", `sameQuantization(${a}, ${b})`, { name: `${b}-same-quantization` }),
    same("scale and zero point", `sameQuantization(${a}, ${b})`, {
      ...quantized,
      name: `${b}-same-quantization`,
      cost: 1.55,
    }),
    same("scale", `${a}.scale == ${b}.scale`, { ...quantized, cost: 1.6 }),
    same("zero point", `${a}.zeroPoint == ${b}.zeroPoint`, { ...quantized, cost: 1.6 }),
    flag(
      `${b}-lower-rank`,
      `${b}.rank <= ${a}.rank`,
      `${other.noun}'s rank is at most ${main.noun}'s`,
      `${other.noun}'s rank is above ${main.noun}'s`,
      { cost: 2 },
    ),
    measure("real", `${b}-scale-ratio`, `${a}.scale / ${b}.scale`, `${main.noun}'s scale over ${other.noun}'s`, {
      when: allOf(quantized.when, `${b}.scale > 0.0`),
      cost: 2.5,
    }),
  ].map((each) => ({ ...each, when: allOf(presence(other), each.when) }));
}

/** What a rule may ask of all operands alike. */
export function nodeFeatures(): Feature[] {
  const largest = (name: string, words: string, item: string, each: (bounded: (item: string) => string) => string) =>
    measure("size", name, `max(operands.map(t, ${item}))`, words, {
      cost: name === "rank" ? 1.5 : 1.8,
      forEach: (bounded) => `operands.all(t, ${each(bounded)})`,
    });
  return [
    measure("int", "op-version", "node.version", "the op's version", {
      cost: 1.7,
      forEach: (bounded) => bounded("node.version"),
    }),
    largest("rank", "each operand's rank", "t.rank", (bounded) => bounded("t.rank")),
    largest("elements", "each operand's number of elements", "t.elements", (bounded) => bounded("t.elements")),
    largest(
      "dimensions",
      "each dimension of each operand",
      "max(t.shape + [1])",
      (bounded) => `t.shape.all(n, ${bounded("n")})`,
    ),
  ];
}

/** For an op that takes or gives any number of tensors. */
export function listFeatures(side: "inputs" | "outputs", other: Operand): Feature[] {
  const one = side.slice(0, -1);
  const every = (name: string, test: string, words: string, opposite: string): Feature =>
    flag(`${side}-${name}`, `${side}.all(t, ${test})`, `each ${one} ${words}`, `some ${one} ${opposite}`, {
      cost: 1.8,
    });
  const { name, noun } = other;
  return [
    measure("size", `${one}-count`, `size(${side})`, `the number of ${side}`),
    every("same-type", `t.type == ${name}.type`, `has ${noun}'s type`, `differs from ${noun} in type`),
    every(
      "same-quantization",
      `sameQuantization(t, ${name})`,
      `has ${noun}'s scale and zero point`,
      `is quantized unlike ${noun}`,
    ),
    every("computed", "!t.constant", "is computed", "is constant"),
  ];
}
