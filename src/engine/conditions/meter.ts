/** Bounds all the work that one pack's rules do on one model. `docs/editing.md` states the same numbers. */
import type { Graph } from "../../model/graph.js";
import { MAX_VALUES } from "../../model/limits.js";
import type { ModelFacts } from "./facts.js";

export const BASE_STEPS = 10_000_000;
const STEPS_PER_NODE = 10_000;
const STEPS_PER_TENSOR = 1000;
const STEPS_PER_BYTE = 4;
const STEPS_PER_CHANNEL = 100;
/** When a rule reads the values of a constant. */
const BYTES_PER_STEP = 16;

export class Meter {
  taken = 0;
  private limit = BASE_STEPS;
  private graph?: Graph;

  constructor(private readonly refusal: (limit: number) => Error) {}

  /** Starts again from zero if this is another model. */
  turnTo(model: ModelFacts): void {
    if (model.graph !== this.graph) [this.taken, this.limit, this.graph] = [0, BASE_STEPS, model.graph];
    model.onRead = this.onRead;
  }

  private readonly onRead = (bytes: number): void => this.take(Math.ceil(bytes / BYTES_PER_STEP));

  take(steps: number): void {
    this.taken += steps;
    if (this.taken <= this.limit) return;
    // What the model adds is worked out only now, since few runs get this far.
    if (this.graph && this.limit === BASE_STEPS) this.limit += stepsFor(this.graph);
    if (this.taken > this.limit) throw this.refusal(this.limit);
  }
}

function stepsFor({ subgraphs }: Graph): number {
  let steps = 0;
  for (const { nodes, tensors } of subgraphs) {
    const ofTensors = tensors.map(
      ({ data, quantization }) =>
        STEPS_PER_BYTE * Math.min(data?.size ?? 0, MAX_VALUES) + STEPS_PER_CHANNEL * (quantization?.scales.length ?? 0),
    );
    for (const own of ofTensors) steps += STEPS_PER_TENSOR + own;
    // Each reader of a shared weight may check it against its own operands.
    for (const { inputs } of nodes) steps += inputs.reduce((sum, i) => sum + (ofTensors[i] ?? 0), STEPS_PER_NODE);
  }
  return steps;
}
