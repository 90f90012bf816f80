/** `rules fix` without files: search, prove, and give the new model's bytes. */
import type { CompiledRewrites } from "../compile/rewrites.js";
import { Backend } from "../engine/backend.js";
import { precisionOf } from "../engine/precision.js";
import { bundleKind } from "../model/bundles/identify.js";
import { ModelError } from "../model/error.js";
import type { Graph } from "../model/graph.js";
import { type ByteSource, chunksOf } from "../model/source.js";
import { modelChunks, readEditableGraph } from "../model/tflite/write.js";
import { Folder } from "./built-in/constants.js";
import { FINITE_MASK } from "./built-in/masks.js";
import { SAFE_NORMS } from "./built-in/norms.js";
import { SCALED_RESIDUALS } from "./built-in/residuals.js";
import { Comparer, type Probed } from "./compare/compare.js";
import { assignSamples, listInputs, namedInputs } from "./compare/inputs.js";
import { type LoadKernels, RunError } from "./compare/kernels.js";
import type { NamedArray } from "./compare/npy.js";
import { computeWith } from "./compare/runnable.js";
import { type Draft, draftOf, numbered, type Operation } from "./draft.js";
import { withFloatLayers } from "./dynamic-range.js";
import { RangeWatch } from "./float16.js";
import { type InputShapes, withInputShapes } from "./input-shapes.js";
import { type FixTarget, type Library, libraryOf, restricted } from "./library.js";
import { type Fault, Proof } from "./proof.js";
import {
  appliedRewrites,
  type Comparison,
  type FixReport,
  float16Report,
  layerFinder,
  targetReport,
} from "./report.js";
import type { Described } from "./rewrite.js";
import { type Cost, countWorse, isGain } from "./search/cost.js";
import { keeping, type Outcome, unchanged } from "./search/plan.js";
import { Search } from "./search/search.js";
import { isOpen } from "./tensors.js";

export interface FixSettings {
  targets: FixTarget[];
  /** The dialect's rewrites. */
  rewrites: CompiledRewrites;
  loadKernels: LoadKernels;
  approximate?: boolean;
  /** With `false`, neither model is run, and nothing is proven. */
  compare?: boolean;
  inputShapes?: InputShapes;
  samples?: NamedArray[];
  /** Is told each stage as it starts, in words for the user. */
  onProgress?(stage: string): void;
}

export interface Fixed {
  report: FixReport;
  /** The new file, in pieces. They are read from the source as they are taken. */
  chunks(): Iterable<Uint8Array>;
}

/** It holds a place in memory for each tensor, by its number. */
const MEMORY_PLAN = "OfflineMemoryAllocation";

const FIXED_SHAPES: Described = {
  id: "fix-input-shapes",
  says: "The inputs have the shapes that were asked for, and every shape that follows from them is fixed.",
  accuracy: "identical",
};

/** Throws a `ModelError` if the model cannot be rewritten, or the settings do not fit it. */
export async function fixModel(source: ByteSource, name: string, settings: FixSettings): Promise<Fixed> {
  const graph = readRewritable(source);
  const { targets, loadKernels, inputShapes = {} } = settings;
  const backends = targets.map(({ backend }) => new Backend(backend.pack, backend.settings, { brief: true }));
  const kernels = await loadKernels();
  const folder = new Folder(computeWith(kernels));
  const [{ prepare }] = backends as [Backend];
  const { base, folded, isChanged } = withInputShapes(draftOf(graph), inputShapes, { kernels, folder, prepare });
  const run = new FixRun(base, backends as [Backend], libraryOf(settings.rewrites, targets, folder), settings);
  const { outcome, comparison, watch, probed } = await run.finish(folded);
  const changed = isChanged || outcome.choices.length > 0;
  const fixed = changed ? numbered(outcome.draft).graph : graph;
  const layerOf = layerFinder(graph);
  const report: FixReport = {
    format: 1,
    model: name,
    changed,
    targets: targets.map(({ backend }) => targetReport(backend, graph, fixed)),
    rewrites: [...(isChanged ? [{ ...FIXED_SHAPES, nodes: 0, layers: [] }] : []), ...appliedRewrites(outcome, layerOf)],
    dropped: run.faults.map(({ rewrite, reason }) => ({ id: rewrite.id, reason })),
    comparison: changed ? comparison : { status: "unchanged" },
    float16: watch.isNeeded ? float16Report(probed && watch.peaks(probed, outcome.draft), layerOf) : undefined,
    dynamicRange: await run.dynamicRangeGap(outcome),
    openInputs: namedInputs(base)
      .filter(({ tensor }) => isOpen(tensor))
      .map((input) => listInputs([input])),
  };
  return { report, chunks: () => (changed ? modelChunks(fixed) : chunksOf(source)) };
}

export function readRewritable(source: ByteSource): Graph {
  if (bundleKind(source)) throw new ModelError("This is a bundle. Unpack it, and fix each of its .tflite files.");
  const graph = readEditableGraph(source);
  if (graph.subgraphs.length === 0) throw new ModelError("The model has no subgraph.");
  if (graph.metadata.includes(MEMORY_PLAN))
    throw new ModelError(
      `The model has a memory plan (${MEMORY_PLAN}) that a rewrite would spoil. Fix the model that it was made from.`,
    );
  return graph;
}

/** The search's outcome, with the ranges of its tensors. */
interface Measured {
  found: Outcome;
  watch: RangeWatch;
  probed?: Probed;
}

interface Finished extends Omit<Measured, "found"> {
  outcome: Outcome;
  comparison: Comparison;
}

class FixRun {
  readonly faults: Fault[] = [];
  private readonly comparer: Comparer;
  private readonly proof: Proof;
  private readonly inFloat16: Backend[];
  /** Why the models are not run, once that is known. */
  private notRun?: string;

  constructor(
    private readonly base: Draft,
    private readonly backends: [Backend, ...Backend[]],
    private readonly library: Library,
    private readonly settings: FixSettings,
  ) {
    const { samples = [], loadKernels, compare = true } = settings;
    this.comparer = new Comparer(base, assignSamples(base, samples), loadKernels);
    this.proof = new Proof(this.comparer, ({ plan }, isKept) =>
      this.search().apply(unchanged(base), keeping(plan, isKept)),
    );
    this.inFloat16 = backends.filter((backend) => precisionOf(backend) === "float16");
    if (!compare) this.notRun = "the comparison was turned off";
  }

  /** Each fault rules one rewrite out, so this ends. */
  async finish(start: Outcome): Promise<Finished> {
    for (;;) {
      this.settings.onProgress?.("Searching for rewrites");
      const search = this.search();
      const from = search.apply(
        unchanged(this.base),
        keeping(start.plan, ({ rewrite }) => this.isAllowed(rewrite)),
      );
      const { found, watch, probed } = await this.withScaledResiduals(search, await this.measure(search.improve(from)));
      const masked = this.withFiniteMasks(search, found, watch);
      const outcome = this.withSafeNorms(search, masked, watch.normsAtRisk(probed)) ?? masked;
      const result = await this.compare(outcome);
      if ("status" in result) return { outcome, comparison: result, watch, probed };
      if (!result.rewrite) throw new ModelError(`The original gives other results on each run. ${result.reason}`);
      this.faults.push(result);
    }
  }

  async dynamicRangeGap({ draft }: Outcome): Promise<FixReport["dynamicRange"]> {
    const floats = withFloatLayers(draft, this.backends);
    if (!floats) return undefined;
    const { layers } = floats;
    if (!(await this.runOriginal())) return { layers };
    this.settings.onProgress?.("Running the dynamic-range layers in floats");
    try {
      const { difference } = await this.comparer.measure(floats.draft);
      return Number.isFinite(difference) ? { layers, difference } : { layers };
    } catch (error) {
      if (error instanceof RunError) return { layers };
      throw error;
    }
  }

  private isAllowed({ id, accuracy }: Described): boolean {
    return (
      (this.settings.approximate || accuracy !== "approximate") && !this.faults.some(({ rewrite }) => rewrite.id === id)
    );
  }

  private search(): Search {
    return new Search(
      this.backends,
      restricted(this.library, (rewrite) => this.isAllowed(rewrite)),
    );
  }

  private async measure(found: Outcome): Promise<Measured> {
    const watch = new RangeWatch(found.draft, this.inFloat16);
    if (!watch.isNeeded || !(await this.runOriginal())) return { found, watch };
    this.settings.onProgress?.("Measuring the tensors' ranges");
    return { found, watch, probed: await this.comparer.probe(found.draft, watch.probesFor) };
  }

  private async withScaledResiduals(search: Search, measured: Measured): Promise<Measured> {
    const { found, watch, probed } = measured;
    const rewrite = this.isAllowed(SCALED_RESIDUALS) && watch.residualScaling(probed);
    if (!rewrite) return measured;
    const scaled = search.improve(search.apply(found, [rewrite]));
    return countWorse(search.costs(scaled.draft), search.costs(found.draft)) === 0 ? this.measure(scaled) : measured;
  }

  private withFiniteMasks(search: Search, outcome: Outcome, { masked }: RangeWatch): Outcome {
    const round = new Map(this.isAllowed(FINITE_MASK) ? masked.map(({ id }) => [id, FINITE_MASK]) : []);
    if (round.size === 0) return outcome;
    const mended = search.apply(outcome, [round]);
    return countWorse(search.costs(mended.draft), search.costs(outcome.draft)) === 0 ? mended : outcome;
  }

  /** `undefined` if no norm needs it, or if a target would lose by it. */
  private withSafeNorms(search: Search, outcome: Outcome, roots: Operation[]): Outcome | undefined {
    if (roots.length === 0) return undefined;
    this.settings.onProgress?.("Making norms safe for float16");
    const before = search.costs(outcome.draft);
    const ways = SAFE_NORMS.filter((rewrite) => this.isAllowed(rewrite));
    // A right answer comes before the share of the work, but not on a target that had the right one already.
    const matters = (costs: Cost[]): Cost[] =>
      costs.map((cost, i) => cost.slice(0, this.inFloat16.includes(this.backends[i] as Backend) ? 1 : 2));
    let best: { outcome: Outcome; costs: Cost[] } | undefined;
    for (const rewrite of ways) {
      const mended = search.apply(outcome, [new Map(roots.map(({ id }) => [id, rewrite]))]);
      if (mended.choices.length === outcome.choices.length) continue;
      const improved = search.improve(mended);
      const costs = search.costs(improved.draft);
      if (countWorse(costs, before) === 0) return improved;
      if (countWorse(matters(costs), matters(before)) === 0 && (!best || isGain(costs, best.costs)))
        best = { outcome: improved, costs };
    }
    return best?.outcome;
  }

  private async compare(outcome: Outcome): Promise<Comparison | Fault> {
    if (outcome.choices.length === 0 && Object.keys(this.settings.inputShapes ?? {}).length === 0)
      return { status: "unchanged" };
    if (!(await this.runOriginal())) return { status: "not-run", reason: this.notRun };
    this.settings.onProgress?.("Running the new model");
    const measurement = await this.proof.examine(outcome);
    return "reason" in measurement ? measurement : this.proof.comparison(outcome, measurement);
  }

  /** Gives whether it runs. */
  private async runOriginal(): Promise<boolean> {
    if (this.notRun) return false;
    if (!this.comparer.hasReference) this.settings.onProgress?.("Running the original");
    try {
      await this.comparer.reference();
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      this.notRun = error.message;
    }
    return !this.notRun;
  }
}
