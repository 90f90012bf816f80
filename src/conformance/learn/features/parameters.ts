/** Features of what steers an op: its options, and operands such as an axis or paddings. */
import type { OptionInfo } from "../../../model/catalogue.js";
import { allOf, type Feature, flag, measure, type Operand, presence } from "./feature.js";

const KINDS = { int: "size", float: "real", enum: "choice" } as const;

export function optionFeatures(options: readonly OptionInfo[], main: Operand): Feature[] {
  return options.flatMap(({ name, kind, list }): Feature[] => {
    const expr = `options.${name}`;
    if (list || kind === "string" || kind === "bytes") return [];
    if (kind === "bool")
      return [flag(name, expr, `the option ${name} is set`, `the option ${name} is off`, { cost: 1 })];
    if (name === "axis") return axisFeatures(expr, main);
    const own =
      name === "fused_activation_function"
        ? measure("choice", "activation", expr, "the fused activation")
        : measure(name.endsWith("mask") ? "int" : KINDS[kind], name, expr, `the option ${name}`);
    const width = name.replace(/_h(_|$)/, "_w$1").replace("_height", "_width");
    return width === name ? [own] : [own, ...pairFeatures(name, expr, `options.${width}`)];
  });
}

/** Of an option that is given for the height and for the width. */
function pairFeatures(name: string, height: string, width: string): Feature[] {
  const what = name.startsWith("filter") ? "window size" : (name.split("_")[0] as string);
  return [
    measure("size", what, `max(${height}, ${width})`, `each ${what}`, {
      cost: 1.2,
      forEach: (bounded) => `${bounded(height)} && ${bounded(width)}`,
    }),
    measure("size", `${what}-product`, `${height} * ${width}`, `the product of the two ${what}s`, { cost: 2.2 }),
    flag(`equal-${what}s`, `${height} == ${width}`, `the two ${what}s are equal`, `the two ${what}s differ`),
  ];
}

function axisFeatures(axis: string, { name }: Operand, when?: string): Feature[] {
  const counted = `fromStart(${axis}, ${name}.rank)`;
  return [
    flag("last-axis", `${counted} == ${name}.rank - 1`, "the axis is the last", "the axis is not the last", { when }),
    measure("int", "axis", counted, "the axis, counted from the start,", { when, cost: 1.3 }),
    measure("int", "written-axis", axis, "the axis as the file gives it", { when, cost: 1.4 }),
    measure("int", "axis-from-end", `${name}.rank - ${counted}`, "the axis's place from the end", { when, cost: 2 }),
  ];
}

export function steeringFeatures(operand: Operand, main: Operand): Feature[] {
  const { name, noun, tensors } = operand;
  const values = `${name}.values`;
  const when = allOf(presence(operand), `${name}.constant`);
  const filled = allOf(when, `${name}.elements > 0`);
  const single = tensors.every(({ shape }) => shape.every((size) => size === 1));
  if (single && name === "axis") return axisFeatures(`${values}[0]`, main, when);
  if (single) return [measure("size", name, `${values}[0]`, noun, { when })];
  const item = (at: string, words: string): Feature =>
    measure("int", `${name}-${words}`, `${values}[${at}]`, `the ${words} value of ${noun}`, {
      when: filled,
      cost: 1.8,
    });
  return [
    measure("size", `${name}-values`, `max(${values})`, `each value of ${noun}`, {
      when: filled,
      cost: 1.3,
      forEach: (bounded) => `${values}.all(n, ${bounded("n")})`,
    }),
    measure("int", `${name}-least`, `min(${values})`, `the least value of ${noun}`, { when: filled, cost: 1.6 }),
    item("0", "first"),
    item(`${name}.elements - 1`, "last"),
    ...(BY_NAME[name]?.(values, main.name) ?? []).map((each) => ({ ...each, when: filled })),
  ];
}

function paddingFeatures(values: string): Feature[] {
  const unpadded = (which: string, pair: string): Feature =>
    flag(
      `${which}-axis-padding`,
      `${pair} == [0, 0]`,
      `the ${which} axis is left as it is`,
      `the ${which} axis is changed`,
    );
  return [
    unpadded("first", `slice(${values}, 0, 2)`),
    unpadded("last", `slice(${values}, size(${values}) - 2, size(${values}))`),
  ];
}

const BY_NAME: Record<string, (values: string, main: string) => Feature[]> = {
  axis: (values, main) => {
    const axes = `${values}.map(a, fromStart(a, ${main}.rank))`;
    const has = (which: string, axis: string): Feature =>
      flag(`${which}-axis`, `${axis} in ${axes}`, `the axes include the ${which}`, `the axes leave out the ${which}`);
    return [
      measure("choice", "axes", `sorted(distinct(${axes}))`, "the set of axes", { cost: 1.6 }),
      has("first", "0"),
      has("last", `${main}.rank - 1`),
      flag(
        "only-last-axis",
        `${axes}.all(a, a == ${main}.rank - 1)`,
        "the only axis is the last",
        "some axis is not the last",
      ),
    ];
  },
  perm: (values, main) => {
    const order = `${values}.map(a, fromStart(a, ${main}.rank))`;
    const stays = (which: string, axis: string): Feature =>
      flag(
        `${which}-axis-stays`,
        `${order}[${axis}] == ${axis}`,
        `the ${which} axis stays in place`,
        `the ${which} axis moves`,
        { cost: 1.9 },
      );
    return [
      measure("choice", "permutation", order, "the permutation", { cost: 1.8 }),
      stays("first", "0"),
      stays("last", `${main}.rank - 1`),
    ];
  },
  paddings: paddingFeatures,
};

/** Relations that only an op with a window, or one that resizes an image, has. */
export function imageFeatures(operands: Operand[], options: readonly OptionInfo[]): Feature[] {
  const isImage = (name: string): boolean => operands.some((each) => each.name === name && each.rank === 4);
  const has = (name: string): boolean => options.some((each) => each.name === name);
  if (!isImage("input") || !isImage("output")) return [];
  const features = [
    measure("size", "channel-multiplier", "dim(output, 3) / dim(input, 3)", "the output's channels per input channel", {
      cost: 2,
    }),
  ];
  for (const [axis, side] of [[1, "height"] as const, [2, "width"] as const]) {
    const [from, to, letter] = [`dim(input, ${axis})`, `dim(output, ${axis})`, side.charAt(0)];
    const window = isImage("filter") ? `dim(filter, ${axis})` : has(`filter_${side}`) && `options.filter_${side}`;
    const atMost = (name: string, small: string, large: string, words: string): Feature =>
      flag(`${name}-${side}`, `${small} <= ${large}`, `${words} in ${side}`, `it is not so that ${words} in ${side}`, {
        cost: 2.2,
      });
    if (window) {
      features.push(
        atMost("stride-within", `options.stride_${letter}`, window, "the stride is at most the window"),
        atMost("window-within", window, from, "the window is at most the input"),
      );
    } else {
      features.push(
        atMost("growing", from, to, "the output is at least the input"),
        flag(
          `whole-${side}-factor`,
          `${to} % ${from} == 0`,
          `the ${side} grows by a whole factor`,
          `the ${side} does not grow by a whole factor`,
          { cost: 2 },
        ),
        measure("real", `${side}-factor`, `float(${to}) / float(${from})`, `the factor by which the ${side} grows`, {
          cost: 2,
        }),
      );
    }
    if (has(`dilation_${letter}_factor`)) {
      const reach = `(${window} - 1) * options.dilation_${letter}_factor + 1`;
      features.push(measure("size", `dilated-${side}`, reach, `the dilated filter's ${side}`, { cost: 2.2 }));
    }
  }
  return features;
}
