/** Infers the shapes of a node's outputs, and the elements of small ones. */
import { MODEL_LIMITS } from "../../limits.js";
import type { Attributes } from "../node-def.js";
import type { Step } from "../subgraph.js";
import { ELEMENTWISE } from "./elementwise.js";
import { LAYERS } from "./layers.js";
import { LAYOUT } from "./layout.js";
import { SLICING } from "./slicing.js";
import { type Inferred, type Inputs, type Item, sizeOf, UNDETERMINED, type Value } from "./value.js";

const BY_OP = new Map(
  [ELEMENTWISE, LAYERS, LAYOUT, SLICING]
    .flatMap(Object.entries)
    .flatMap(([ops, shapeFunction]) => ops.split(/\s+/).map((op) => [op, shapeFunction])),
);

export const INFERRED_OPS: readonly string[] = [...BY_OP.keys()];

const PASS_HANDLES = ["Identity", "IdentityN", "Enter", "Switch"];

/** How each type whose elements are followed stores a number. */
const STORE: Record<string, (item: number) => Item> = {
  INT32: (item) => item | 0,
  INT64: (item) => (Number.isSafeInteger(Math.trunc(item)) ? Math.trunc(item) : undefined),
  BOOL: (item) => Number(item !== 0),
  FLOAT32: Math.fround,
  FLOAT64: (item) => item,
};

/** An output of which nothing can be inferred keeps the shape that the file suggests for it, if any. */
export function infer(step: Step, attributes: Attributes): void {
  let results: Inferred | Inferred[] | undefined;
  try {
    results = BY_OP.get(step.op)?.(step.inputs as Inputs, step, attributes);
  } catch (error) {
    if (error !== UNDETERMINED) throw error;
  }
  for (const [index, output] of step.outputs.entries()) {
    const result = Array.isArray(results) ? results[index] : results;
    if (result) accept(output, result);
    if (PASS_HANDLES.includes(step.op)) output.held = step.inputs[step.op === "IdentityN" ? index : 0]?.held;
  }
}

function accept(output: Value, { dims, items, data, held }: Inferred): void {
  const isSize = (size: number): boolean => Number.isSafeInteger(size) && size >= -1;
  if (!dims || dims.length > MODEL_LIMITS["dimensions in a tensor"] || !dims.every(isSize)) return;
  output.dims = dims;
  output.data = data;
  output.held = held;
  const store = STORE[output.type ?? ""];
  if (store && items?.length === sizeOf(dims))
    output.items = items.map((item) => (item === undefined ? undefined : store(item)));
}
