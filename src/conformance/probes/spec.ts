/** All that decides one probe, in a form that can be changed a little at a time. */
import type { Graph, Tensor } from "../../model/graph.js";
import { floatValues, intValues } from "../../model/values.js";
import { assemble, operandsOf } from "./assemble.js";
import { below, type Choice, Draw, type Hints, oneOf, type Random, seeded } from "./draw.js";
import { RISKY, SOUND } from "./mutations.js";
import type { OperandSpec, Recipe, RecipeStep } from "./operands.js";
import { elementwise } from "./recipes/elementwise.js";
import { indexing } from "./recipes/indexing.js";
import { layers } from "./recipes/layers.js";
import { recurrent } from "./recipes/recurrent.js";
import { reductions } from "./recipes/reductions.js";
import { shapes } from "./recipes/shapes.js";
import { structures, withDecomposition } from "./recipes/structures.js";
import { UNTIDY } from "./untidy.js";

export const RECIPES: ReadonlyMap<string, Recipe> = new Map(
  [elementwise, layers, shapes, indexing, reductions, recurrent, structures]
    .flat()
    .flatMap(([ops, recipe]) => ops.split(" ").map((op) => [op, recipe] as const)),
);

const MUTATIONS = { ...SOUND, ...RISKY };
const ALL_MUTATIONS = { ...MUTATIONS, ...UNTIDY };

export interface ProbeSpec {
  op: string;
  recipe: Recipe;
  seed: number;
  /** The choices that do not follow from the seed. */
  given?: ReadonlyMap<string, number>;
  mutations: [name: string, seed: number, hints: Hints][];
}

export interface Specimen {
  spec: ProbeSpec;
  choices: Choice[];
  graph: Graph;
  /** The same model at the op version that the converter would write, if that is another. */
  usual?: Graph;
}

/** What a search may use to vary one op. */
export interface Palette {
  hints: Hints;
  /** Whether mutations that often spoil a model are allowed. */
  risky: boolean;
  /** Whether to add what real files have besides a tidy node, such as metadata, a shape chain or a stale shape. */
  untidy?: boolean;
}

const anySeed = (random: Random): number => below(random, 2 ** 32);

function anyMutation(random: Random, { risky, untidy, hints }: Palette): ProbeSpec["mutations"][number] {
  const names = Object.keys(untidy && random() < 0.2 ? UNTIDY : risky ? MUTATIONS : SOUND);
  return [random() < 0.15 ? "version" : oneOf(random, names), anySeed(random), hints];
}

export function freshSpec(op: string, recipe: Recipe, random: Random, palette: Palette): ProbeSpec {
  const seed = anySeed(random);
  const mutations = random() < 0.25 ? [anyMutation(random, palette)] : [];
  if (palette.untidy && random() < 0.3)
    mutations.push([oneOf(random, Object.keys(UNTIDY)), anySeed(random), palette.hints]);
  return { op, recipe, seed, mutations };
}

/** `telling` has the keys of choices that are known to matter, which are varied more often. */
export function mutated(
  { spec, choices }: Specimen,
  random: Random,
  palette: Palette,
  telling?: ReadonlySet<string>,
): ProbeSpec {
  const given = new Map(choices.map(({ key, value }) => [key, value]));
  const favoured = telling?.size && random() < 0.6 ? choices.filter(({ key }) => telling.has(key)) : [];
  if (favoured.length > 0) {
    const choice = oneOf(random, favoured);
    return { ...spec, given: given.set(choice.key, choice.vary(random, palette.hints, palette.risky)) };
  }
  let { mutations } = spec;
  do {
    if (choices.length > 0 && random() < 0.65) {
      const choice = oneOf(random, choices);
      given.set(choice.key, choice.vary(random, palette.hints, palette.risky));
    } else {
      const kept = mutations.filter(() => random() < 0.6).slice(-2);
      mutations = kept.length < mutations.length && random() < 0.5 ? kept : [...kept, anyMutation(random, palette)];
    }
  } while (random() < 0.35);
  return { ...spec, given, mutations };
}

export function express(spec: ProbeSpec): Specimen | undefined {
  const draw = new Draw(seeded(spec.seed), spec.given);
  const step: RecipeStep = { op: spec.op, ...spec.recipe(draw, spec.op) };
  for (const [name, seed, hints] of spec.mutations) {
    const random = seeded(seed);
    const operand = oneOf(random, operandsOf(step));
    const input = oneOf(random, step.inputs);
    const another = (): RecipeStep => ({ op: spec.op, ...spec.recipe(new Draw(random), spec.op) });
    if (input) ALL_MUTATIONS[name]?.({ step, random, hints, operand, input, another });
  }
  const graph = assemble(step);
  const usual = step.version === undefined ? undefined : assemble({ ...step, version: undefined });
  return graph && { spec, choices: draw.choices, graph, usual };
}

/** A recipe that always gives the one node of an example. */
export function recipeFrom({ subgraphs }: Graph): Recipe {
  return () => {
    const [node] = subgraphs[0]?.nodes ?? [];
    const operands = subgraphs[0]?.tensors.map(toOperand) ?? [];
    const inputs = node?.inputs.map((index) => operands[index]) ?? [];
    const outputs = node?.outputs.flatMap((index) => operands[index] ?? []) ?? [];
    return {
      inputs,
      outputs,
      options: node?.options,
      customOptions: node?.customOptions?.read(),
      ...(node?.op === "STABLEHLO_COMPOSITE" ? withDecomposition(inputs, outputs, node.options) : {}),
      version: node?.version === 1 ? undefined : node?.version,
    };
  };
}

function toOperand(tensor: Tensor): OperandSpec {
  const { type, shape, signature, quantization, variable, data } = tensor;
  const values = data && data.size <= 256 ? (intValues(tensor) ?? floatValues(tensor)) : undefined;
  return {
    type,
    shape,
    signature,
    quantization,
    variable,
    constant: Boolean(data),
    values: values && Array.from(values),
  };
}
