/** What `rules fix --format json` prints. */
import { Backend } from "../engine/backend.js";
import { checkGraph } from "../engine/check.js";
import type { Hazard, Result, Summary, Violation } from "../engine/report.js";
import type { Target } from "../language/pack/pack.js";
import type { Graph } from "../model/graph.js";
import { layerReader } from "../model/inspect/layers.js";
import { originOf } from "./draft.js";
import { LARGEST_FLOAT16, type Peak } from "./float16.js";
import type { Described } from "./rewrite.js";
import { harmfulHazards } from "./search/cost.js";
import { type Outcome, rewritesOf } from "./search/plan.js";

export interface FixReport {
  format: 1;
  model: string;
  /** Whether the new model differs from the old. */
  changed: boolean;
  targets: TargetReport[];
  rewrites: AppliedRewrite[];
  /** Those that would have helped, but changed the results. */
  dropped: { id: string; reason: string }[];
  comparison: Comparison;
  /** Only for a target that computes in float16. */
  float16?: Float16Report;
  /**
   * Only where a target computes dynamic-range layers in floats, as the CPU does not. `difference` is the relative L2
   * distance from the original that this causes, if it could be measured.
   */
  dynamicRange?: { layers: number; difference?: number };
  /** The inputs whose open dimensions keep most rewrites from applying, each as `name [dims]`. */
  openInputs: string[];
}

export interface TargetReport {
  backend: string;
  parameters: Target;
  before: Standing;
  after: Standing;
  /** What still keeps nodes from the backend, or puts them at risk. */
  left: Leftover[];
}

export interface Standing extends Summary {
  verdict: Result["verdict"];
  /** The hazards that are known to end in an abort or in wrong results. */
  hazards: number;
}

export interface Leftover extends Pick<Violation, "rule" | "message" | "fix" | "undecided"> {
  effect?: Hazard["effect"];
  /** 0 for a rule about the whole model. */
  nodes: number;
  layers: string[];
}

export interface AppliedRewrite extends Described {
  /** The model's own nodes that it was applied to or within; 0 for the file as a whole. */
  nodes: number;
  layers: string[];
}

export interface Comparison {
  /** Only `equal` is a proof. `approximate` is a measured error, and with `unchanged` there is nothing to compare. */
  status: "equal" | "approximate" | "not-run" | "unchanged";
  /** Why it was not run. */
  reason?: string;
  /** The largest relative L2 distance of any output on any sample. */
  difference?: number;
  /** The largest difference of two elements. */
  largest?: number;
  samples?: number;
  kernels?: "builtin" | "default-delegate";
  /** The ops that the kernels lack. Both models were compared up to them, and from made-up values after them. */
  skippedOps?: string[];
}

export interface Float16Report {
  measured: boolean;
  overflows: OverflowReport[];
  /** If nothing overflows, the largest result, provided that it is near the limit. */
  nearLimit?: OverflowReport;
}

export interface OverflowReport {
  op: string;
  layer: string;
  /** `null` for infinity. */
  magnitude: number | null;
}

/** Gives the layer of the model's own node that an operation stems from. */
export function layerFinder({ subgraphs }: Graph): (id: string) => string {
  const readers = subgraphs.map(layerReader);
  return (id) => {
    const [subgraph = 0, index = 0] = originOf(id).split(":").map(Number);
    const node = subgraphs[subgraph]?.nodes[index];
    return (node && readers[subgraph]?.(node).path) ?? "";
  };
}

const distinct = (layers: string[]): string[] => [...new Set(layers)].filter((layer) => layer !== "");

export function appliedRewrites(outcome: Outcome, layerOf: (id: string) => string): AppliedRewrite[] {
  const byId = new Map(rewritesOf(outcome).map((rewrite) => [rewrite.id, rewrite]));
  return [...byId.values()].map(({ id, says, accuracy }) => {
    const origins = new Set(
      outcome.choices.flatMap(({ rewrite, at }) => (rewrite.id === id && at ? [originOf(at)] : [])),
    );
    return { id, says, accuracy, nodes: origins.size, layers: distinct([...origins].map(layerOf)) };
  });
}

/** `peaks` is `undefined` if nothing was measured. */
export function float16Report(peaks: Peak[] | undefined, layerOf: (id: string) => string): Float16Report {
  const describe = ({ operation, magnitude }: Peak): OverflowReport => ({
    op: operation.node.op,
    layer: layerOf(operation.id),
    magnitude: Number.isFinite(magnitude) ? magnitude : null,
  });
  const overflows = peaks?.filter(({ magnitude }) => magnitude > LARGEST_FLOAT16).map(describe) ?? [];
  const largest = overflows.length > 0 ? undefined : peaks?.toSorted((a, b) => b.magnitude - a.magnitude)[0];
  return { measured: peaks !== undefined, overflows, nearLimit: largest && describe(largest) };
}

export function targetReport({ pack, settings: target }: Backend, before: Graph, after: Graph): TargetReport {
  const backend = new Backend(pack, target);
  const standing = (result: Result): Standing => ({
    verdict: result.verdict,
    ...result.summary,
    hazards: harmfulHazards(result).length,
  });
  const [was, is] = [checkGraph(backend, before, ""), checkGraph(backend, after, "")];
  return { backend: pack.id, parameters: target, before: standing(was), after: standing(is), left: leftovers(is) };
}

function leftovers({ violations, hazards, subgraphs }: Result): Leftover[] {
  const byRule = new Map<string, Leftover>();
  const add = ({ rule, message, fix, undecided, effect }: Violation & Partial<Hazard>, layer?: string): void => {
    const leftover = byRule.get(rule) ?? { rule, message, fix, undecided, effect, nodes: 0, layers: [] };
    byRule.set(rule, leftover);
    if (layer !== undefined) leftover.nodes = leftover.layers.push(layer);
  };
  for (const each of [...violations, ...hazards]) add(each);
  for (const node of subgraphs.flatMap(({ nodes }) => nodes))
    for (const each of [...node.violations, ...node.hazards]) add(each, node.layer ?? "");
  return [...byRule.values()].map((leftover) => ({ ...leftover, layers: distinct(leftover.layers) }));
}
