/** Fixes the open dimensions of inputs. A run of the model then tells every other tensor's shape. */
import type { Prepare } from "../engine/conditions/facts.js";
import { ModelError } from "../model/error.js";
import type { Tensor } from "../model/graph.js";
import { decode } from "../model/values.js";
import { type Folder, foldingRewrites } from "./built-in/constants.js";
import { isLightWork } from "./compare/compare.js";
import { listInputs, type NamedInput, namedInputs, seededInput } from "./compare/inputs.js";
import { type Kernels, RunError } from "./compare/kernels.js";
import { computedIn, runnableOf, shapeProbe } from "./compare/runnable.js";
import { type Body, type Draft, mapTensors } from "./draft.js";
import { sitesOf } from "./rewrite.js";
import { extended, type Outcome, type Round, unchanged } from "./search/plan.js";
import { hasShape, isOpen } from "./tensors.js";

/** By an input's name in a signature, or its tensor's name. */
export type InputShapes = Readonly<Record<string, readonly number[]>>;

/** A folded shape may fix a tensor whose own shape is then folded, and so on. */
const MOST_FOLDS = 1000;

function wantedShapes(inputs: NamedInput[], shapes: InputShapes): Map<Tensor, number[]> {
  const wanted = new Map<Tensor, number[]>();
  for (const [name, shape] of Object.entries(shapes)) {
    const named = inputs.filter(({ names }) => names.includes(name));
    if (named.length === 0) throw new ModelError(`The model has no input ${name}. It has ${listInputs(inputs)}.`);
    const fits = ({ tensor: { signature, shape: stated } }: NamedInput): boolean =>
      stated.length === shape.length && (signature ?? stated).every((size, i) => size === -1 || size === shape[i]);
    if (!named.some(fits))
      throw new ModelError(
        `The shape [${shape}] does not fit the input ${listInputs(named)}. Only a dimension of -1 can be set.`,
      );
    for (const { tensor } of named.filter(fits)) wanted.set(tensor, [...shape]);
  }
  const entries = new Set(inputs.filter(({ tensor }) => wanted.has(tensor)).map(({ entry }) => entry));
  const open = inputs.filter(({ entry, tensor }) => entries.has(entry) && isOpen(tensor) && !wanted.has(tensor));
  if (open.length > 0)
    throw new ModelError(`Give a shape for each input that has an open dimension, also for ${listInputs(open)}.`);
  return wanted;
}

/** Each tensor that is open in the file, by its copy with the shape that it had in the run. */
function resized(
  draft: Draft,
  entry: number,
  wanted: Map<Tensor, number[]>,
  kernels: Kernels,
  was: Map<Tensor, Tensor>,
): Body {
  const fixed = (tensor: Tensor, shape: number[] | undefined): Tensor =>
    shape && (isOpen(tensor) || !hasShape(tensor, shape)) ? { ...tensor, shape, signature: undefined } : tensor;
  const body = mapTensors(draft.bodies[entry] as Body, (tensor) => fixed(tensor, wanted.get(tensor)));
  const probes = computedIn(body)
    .filter(({ shape }) => shape.length > 0)
    .map(shapeProbe);
  const runnable = runnableOf({ ...draft, bodies: draft.bodies.with(entry, body) }, entry, probes, false);
  const inputs = runnable.inputs.map((input, position) => seededInput(input, body, position, 0));
  const [results = []] = kernels.run(runnable.graph, [inputs], !isLightWork(runnable));
  const shapes = new Map(probes.map(({ of }, i) => [of, [...decode("INT32", results[i] as Uint8Array)]]));
  return mapTensors(body, (tensor) => {
    const copy = fixed(tensor, shapes.get(tensor));
    if (copy !== tensor) was.set(copy, tensor);
    return copy;
  });
}

/** Folds SHAPE and what follows from it, as long as that fixes more shapes. */
function withShapesFolded(draft: Draft, folder: Folder, prepare: Prepare): Outcome {
  const { small } = foldingRewrites(folder);
  let outcome = unchanged(draft);
  for (let fold = 0; fold < MOST_FOLDS; fold++) {
    const sites = [...sitesOf(outcome.draft, prepare)].filter(([, site]) => small.matches(site));
    const round: Round = new Map(sites.map(([id]) => [id, small]));
    const next = extended(outcome, [round], prepare);
    if (next.choices.length === outcome.choices.length) break;
    outcome = next;
  }
  return outcome;
}

/** `base` is the model as it would run on such inputs, and `folded` the start of any plan for it. */
export function withInputShapes(
  draft: Draft,
  shapes: InputShapes,
  { kernels, folder, prepare }: { kernels: Kernels; folder: Folder; prepare: Prepare },
): { base: Draft; folded: Outcome; isChanged: boolean } {
  const inputs = namedInputs(draft);
  const wanted = wantedShapes(inputs, shapes);
  const entries = new Set(
    inputs.filter(({ tensor }) => wanted.has(tensor) && isOpen(tensor)).map(({ entry }) => entry),
  );
  if (entries.size === 0) return { base: draft, folded: unchanged(draft), isChanged: false };
  const was = new Map<Tensor, Tensor>();
  let bodies: Body[];
  try {
    bodies = draft.bodies.map((body, entry) =>
      entries.has(entry) ? resized(draft, entry, wanted, kernels, was) : body,
    );
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    throw new ModelError(`The model does not run on LiteRT's kernels with these input shapes: ${error.message}.`);
  }
  // A shape that depends on the data, such as that of WHERE's output, stays open.
  const open = new Set<Tensor>();
  const trial = withShapesFolded({ ...draft, bodies }, folder, prepare);
  for (const { facts, operation } of sitesOf(trial.draft, prepare).values())
    for (const [i, output] of facts.outputs.entries())
      if (output.present && output.dynamic !== false) open.add(operation.outputs[i] as Tensor);
  const reopen = (tensor: Tensor): Tensor =>
    open.has(tensor) && was.has(tensor) ? { ...tensor, signature: was.get(tensor)?.signature } : tensor;
  const base = { ...draft, bodies: bodies.map((body) => mapTensors(body, reopen)) };
  return { base, folded: withShapesFolded(base, folder, prepare), isChanged: true };
}
