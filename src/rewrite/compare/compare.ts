/** Runs drafts of one model on the same inputs, and measures how far their outputs are apart. */
import { workOf } from "../../engine/explain/shares.js";
import type { Tensor } from "../../model/graph.js";
import { decode } from "../../model/values.js";
import type { Body, Draft } from "../draft.js";
import { withoutLostValues } from "../in-place.js";
import { type Samples, SPREADS, seededInput } from "./inputs.js";
import { type Kernels, type LoadKernels, RunError } from "./kernels.js";
import { type Probe, type Runnable, runnableOf } from "./runnable.js";

/** Up to this much work, the builtin kernels run every seeded sample. Above it, the faster default delegate runs fewer. */
const LIGHT_WORK = 4e8;

/** One entry point of the original, and what it gave. */
interface Reference {
  entry: number;
  runnable: Runnable;
  samples: Map<Tensor, Uint8Array>[];
  /** How many of the samples, from the first, stand for real inputs. */
  typical: number;
  withDelegate: boolean;
  outputs: Uint8Array[][];
}

export interface Measurement {
  /** The largest relative L2 distance of any output on any sample. */
  difference: number;
  /** The largest difference of two elements. */
  largest: number;
}

/** Each probe's result for each typical sample. */
export type Probed = Map<Probe, Uint8Array[]>;

export class Comparer {
  private references?: Reference[];
  private kernels?: Kernels;
  private ownDifference?: number;

  private readonly original: Draft;

  constructor(
    original: Draft,
    private readonly given: Samples,
    private readonly load: LoadKernels,
  ) {
    this.original = { ...original, bodies: original.bodies.map(withoutLostValues) };
  }

  get hasReference(): boolean {
    return this.references !== undefined;
  }

  /** Runs the original, once. Throws a `RunError` if it cannot be run. */
  async reference(): Promise<Reference[]> {
    if (this.references) return this.references;
    const references: Reference[] = [];
    for (const entry of this.original.entries) {
      const runnable = runnableOf(this.original, entry);
      if (runnable.outputs.length > 0) references.push(await this.runOriginal(entry, runnable));
    }
    const hasNumber = ({ runnable, outputs }: Reference): boolean =>
      outputs.some((sample) =>
        runnable.outputs.some((tensor, i) => realValues(tensor, sample[i]).some(Number.isFinite)),
      );
    if (references.length === 0) throw new RunError("they have none of the model's ops");
    if (!references.every(hasNumber))
      throw new RunError("the original's outputs hold no finite number on these inputs");
    this.references = references;
    return references;
  }

  /** How far the original is from itself on the other set of kernels, which round otherwise. 0 if they cannot run it. */
  async noise(): Promise<number> {
    try {
      this.ownDifference ??= (await this.measure(this.original, true)).difference;
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      this.ownDifference = 0;
    }
    return Number.isFinite(this.ownDifference) ? this.ownDifference : 0;
  }

  /** Throws a `RunError` if the draft cannot be run. */
  async measure(draft: Draft, onOtherKernels = false): Promise<Measurement> {
    const measurement: Measurement = { difference: 0, largest: 0 };
    for (const reference of await this.reference()) {
      const runnable = runnableOf(draft, reference.entry);
      const outputs = await this.run(runnable, reference.samples, reference.withDelegate !== onOtherKernels);
      for (const [key, at] of reference.runnable.keys) {
        const [tensor, other] = [reference.runnable.outputs[at] as Tensor, runnable.keys.get(key)];
        if (other === undefined) continue;
        for (const [s, sample] of outputs.entries()) {
          const { relative, largest } = distance(
            realValues(tensor, reference.outputs[s]?.[at]),
            realValues(tensor, sample[other]),
          );
          measurement.difference = Math.max(measurement.difference, relative);
          measurement.largest = Math.max(measurement.largest, largest);
        }
      }
    }
    return measurement;
  }

  /** A run of its own, since probes change which buffers the runtime shares. `undefined` if it fails. */
  async probe(draft: Draft, probesFor: (entry: number) => Probe[]): Promise<Probed | undefined> {
    const probed: Probed = new Map();
    try {
      for (const { entry, samples, typical, withDelegate } of await this.reference()) {
        const probes = probesFor(entry);
        if (probes.length === 0) continue;
        const outputs = await this.run(
          runnableOf(draft, entry, probes, false),
          samples.slice(0, typical),
          withDelegate,
        );
        for (const [i, probe] of probes.entries())
          probed.set(
            probe,
            outputs.map((sample) => sample[i] as Uint8Array),
          );
      }
      return probed;
    } catch (error) {
      if (error instanceof RunError) return undefined;
      throw error;
    }
  }

  private async runOriginal(entry: number, runnable: Runnable): Promise<Reference> {
    const body = this.original.bodies[entry] as Body;
    const isLight = isLightWork(runnable);
    const own = Math.max(0, ...runnable.inputs.map((input) => this.given.get(input)?.length ?? 0));
    const sampleOf = (bytes: (input: Tensor, position: number) => Uint8Array): Map<Tensor, Uint8Array> =>
      new Map(runnable.inputs.map((input, position) => [input, bytes(input, position)]));
    const users = Array.from({ length: own }, (_, s) =>
      sampleOf((input, position) => {
        const list = this.given.get(input);
        return list?.[s % list.length] ?? seededInput(input, body, position, 0);
      }),
    );
    // The second sample has padding in its masks.
    const mayHaveMask = runnable.inputs.some(({ type }) => /^(BOOL|INT32|INT64)$/.test(type));
    const seeded = SPREADS.slice(0, isLight ? undefined : own > 0 ? 0 : 1 + Number(mayHaveMask)).map((_, s) =>
      sampleOf((input, position) => seededInput(input, body, position, s)),
    );
    // Made-up values may be out of an op's bounds, and either set of kernels has ops that it lacks.
    const attempts = [[...users, ...seeded], users].filter(({ length }) => length > 0);
    let failure: unknown;
    for (const samples of attempts)
      for (const withDelegate of [!isLight, isLight]) {
        try {
          const outputs = await this.run(runnable, samples, withDelegate);
          return { entry, runnable, samples, typical: Math.max(1, own), withDelegate, outputs };
        } catch (error) {
          if (!(error instanceof RunError)) throw error;
          failure ??= error;
        }
      }
    throw failure;
  }

  private async run(runnable: Runnable, samples: Reference["samples"], withDelegate: boolean): Promise<Uint8Array[][]> {
    if (!this.kernels || this.kernels.isBroken) this.kernels = await this.load();
    const inputsOf = (sample: Map<Tensor, Uint8Array>): Uint8Array[] =>
      runnable.inputs.map((input) => {
        const bytes = sample.get(input);
        if (!bytes) throw new RunError(`the original does not read ${input.name}`);
        return bytes;
      });
    return this.kernels.run(runnable.graph, samples.map(inputsOf), withDelegate);
  }
}

export const isLightWork = ({ graph }: Runnable): boolean => (workOf(graph).ofSubgraphs[0] as number) <= LIGHT_WORK;

function realValues({ type, quantization }: Tensor, bytes: Uint8Array = new Uint8Array()): Float64Array {
  const stored =
    type === "FLOAT64" ? new Float64Array(bytes.buffer) : decode(type === "COMPLEX64" ? "FLOAT32" : type, bytes);
  const [scale, zeroPoint] = [quantization?.scales[0] ?? 1, quantization?.zeroPoints[0] ?? 0];
  return new Float64Array(stored).map((value) => scale * (value - zeroPoint));
}

/** Infinities and NaNs must be in the same places. */
function distance(expected: Float64Array, actual: Float64Array): { relative: number; largest: number } {
  let [squares, norm, largest] = [0, 0, expected.length === actual.length ? 0 : Number.POSITIVE_INFINITY];
  for (let i = 0; i < expected.length; i++) {
    const [a, b] = [expected[i] as number, actual[i] as number];
    const gap = a === b || (Number.isNaN(a) && Number.isNaN(b)) ? 0 : Math.abs(a - b);
    largest = Math.max(largest, Number.isNaN(gap) ? Number.POSITIVE_INFINITY : gap);
    squares += gap * gap;
    if (Number.isFinite(a)) norm += a * a;
  }
  // Outputs that are all zero give no scale.
  return { relative: Number.isFinite(largest) ? Math.sqrt(squares / (norm || 1)) : largest, largest };
}
