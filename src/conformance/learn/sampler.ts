/** Makes the probes of one op, and works out what the learner needs to know of each. */
import { createHash } from "node:crypto";
import { checkGraph } from "../../engine/check.js";
import type { Graph } from "../../model/graph.js";
import { writeModel } from "../../model/tflite/write.js";
import { below, type Random, seeded, times } from "../probes/draw.js";
import type { Recipe } from "../probes/operands.js";
import type { Probe } from "../probes/probes.js";
import { express, type ProbeSpec, type Specimen } from "../probes/spec.js";
import type { Subject } from "../subject.js";
import { FeatureReader, probedIndex, probedNode, steeringInputs } from "./features/reader.js";

/** `hung`: the oracle gave no answer in time. */
export type Answer = "accepted" | "refused" | "hung";

/** What the pack that the learner starts from says of a probe. */
export interface Prior {
  /** The names of the op's rules that refuse it. */
  broken: string[];
  /** The pack gives some other reason why the backend might not run it. */
  excused: boolean;
}

/** A probe that the oracle has answered for. Only its spec is kept, since there are thousands. */
export interface Sample {
  spec: ProbeSpec;
  answer: Answer;
  prior: Prior;
  values?: Float32Array;
}

export interface Question extends Probe {
  op: string;
  /** The position of the probed node in the first subgraph. */
  node: number;
}

const NO_PRIOR: Prior = { broken: [], excused: false };
const INDEX_TYPES = ["INT16", "INT32", "INT64"];
/** Enough to show which operands may be left out, and which vary in rank. */
const SPECIMENS_FOR_FEATURES = 200;

export class Sampler {
  readonly random: Random;
  private features?: FeatureReader;
  private readonly values = new WeakMap<Specimen, Float32Array>();
  private readonly steering: number[];

  constructor(
    readonly subject: Subject,
    readonly op: string,
    private readonly recipe: Recipe,
    seed: number,
  ) {
    this.random = seeded(seed, op, "learn");
    this.steering = steeringInputs(subject, op);
  }

  /** Compiled on first use, since most ops of most backends never need it. */
  get reader(): FeatureReader {
    if (this.features) return this.features;
    const random = seeded(this.op);
    const graphs = times(SPECIMENS_FOR_FEATURES, () => this.fresh(random)?.graph ?? []).flat();
    this.features = new FeatureReader(this.subject, this.op, graphs);
    return this.features;
  }

  fresh(random: Random = this.random): Specimen | undefined {
    return this.make({ op: this.op, recipe: this.recipe, seed: below(random, 2 ** 32), mutations: [] });
  }

  /** Nothing if the probe would be too large, or if a mutation has made nonsense of an axis or the like. */
  make(spec: ProbeSpec | undefined): Specimen | undefined {
    const specimen = spec && express(spec);
    if (!specimen || probedIndex(specimen.graph, this.op) < 0) return undefined;
    const { node, tensors } = probedNode(specimen.graph, this.op);
    const steering = this.steering.flatMap((index) => tensors[node.inputs[index] ?? -1] ?? []);
    return steering.every(({ type, quantization }) => INDEX_TYPES.includes(type) && !quantization)
      ? specimen
      : undefined;
  }

  specimenOf({ spec }: Sample): Specimen {
    return express(spec) as Specimen;
  }

  valuesOf(probe: Specimen | Sample): Float32Array {
    if ("answer" in probe) {
      probe.values ??= this.reader.read(this.specimenOf(probe).graph);
      return probe.values;
    }
    if (!this.values.has(probe)) this.values.set(probe, this.reader.read(probe.graph));
    return this.values.get(probe) as Float32Array;
  }

  sampleOf(specimen: Specimen, answer: Answer): Sample {
    return { spec: specimen.spec, answer, prior: this.priorOf(specimen.graph), values: this.values.get(specimen) };
  }

  questionOf({ graph }: Specimen): Question {
    const bytes = writeModel(graph);
    const name = `${this.op}/${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.tflite`;
    return { name, bytes, op: this.op, node: probedIndex(graph, this.op) };
  }

  priorOf(graph: Graph): Prior {
    const { backend } = this.subject;
    const { rules, folds } = backend.plan(this.op);
    if (rules.length + folds.length + backend.pack.modelRules.length === 0) return NO_PRIOR;
    const result = checkGraph(backend, graph, "");
    const nodes = result.subgraphs.flatMap((subgraph) => subgraph.nodes);
    const own = nodes[probedIndex(graph, this.op)];
    const failed = (own?.violations ?? []).filter(({ undecided }) => !undecided);
    const warned = [result, ...nodes].some(({ hazards }) => hazards.length > 0);
    const runs = result.verdict === "full" && !warned;
    return {
      broken: failed.map(({ rule }) => rule.slice(rule.lastIndexOf("/") + 1)),
      excused: result.violations.length > 0 || (failed.length === 0 && !runs),
    };
  }
}
