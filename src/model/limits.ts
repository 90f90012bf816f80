import { ModelError } from "./error.js";

/** The most of each thing in one model. `docs/models.md` states the same numbers. */
export const MODEL_LIMITS = {
  subgraphs: 100_000,
  "operator codes": 100_000,
  nodes: 1_000_000,
  tensors: 2_000_000,
  "dimensions in a tensor": 64,
  "channels in a tensor": 5_000_000,
  "bytes in a name": 1 << 20,
  "bytes of graph structure": 1 << 28,
  "bytes of control edges": 1 << 20,
  "levels of nested subgraphs": 64,
  "bytes of C source": 1 << 28,
  "files in a bundle": 10_000,
  "levels of nested bundles": 4,
  "bytes of compressed models in a bundle": 1 << 28,
} as const;

/** The most elements of a constant that are decoded for a rule, or made for an example. */
export const MAX_VALUES = 5_000_000;

export function enforce(what: keyof typeof MODEL_LIMITS, count: number): void {
  if (count > MODEL_LIMITS[what]) throw new ModelError(`The file exceeds the limit of ${MODEL_LIMITS[what]} ${what}.`);
}
