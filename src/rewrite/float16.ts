/** Finds the tensors that a backend which computes in float16 cannot hold, by measuring them in a run. */
import type { Backend } from "../engine/backend.js";
import { checkGraph } from "../engine/check.js";
import type { Tensor } from "../model/graph.js";
import { viewOf } from "../model/source.js";
import { elementCount } from "../model/values.js";
import { isComputedMask, maskOf } from "./built-in/masks.js";
import { type Norm, normAt } from "./built-in/norms.js";
import { scaledResiduals } from "./built-in/residuals.js";
import type { Probed } from "./compare/compare.js";
import { computedIn, magnitudeProbe, type Probe, rowPeakProbe } from "./compare/runnable.js";
import { type Body, type Draft, numbered, type Operation } from "./draft.js";
import { sitesOf } from "./rewrite.js";
import type { FileRewrite } from "./search/plan.js";
import { valuesOf } from "./tensors.js";

export const LARGEST_FLOAT16 = 65504;
/** Other inputs give other ranges, so a norm is mended well before its squares reach the limit. */
const NEAR_LIMIT = LARGEST_FLOAT16 / 64;
/** Real inputs may take a tensor this large past the limit. */
const NOTABLE_PEAK = LARGEST_FLOAT16 / 4;
const LEAST_NORMAL_FLOAT16 = 2 ** -14;
/** Their outputs are no larger than their inputs, or than 1. */
const BOUNDED =
  /^(RESHAPE|TRANSPOSE|(STRIDED_)?SLICE|CONCATENATION|SPLIT(_V)?|PAD|TILE|SOFTMAX|LOGISTIC|TANH|RELU.*|ABS|MEAN|REDUCE_M..|.*_POOL_2D)$/;
/** They give the same for any large negative number as for minus infinity. */
const SATURATING = /^(SOFTMAX|EXP|LOGISTIC|TANH|RELU.*|MAX_POOL_2D|REDUCE_MAX|(NOT_)?EQUAL|LESS.*|GREATER.*)$/;
/** Through them, minus infinity stays that. */
const CARRYING =
  /^(RESHAPE|TRANSPOSE|(STRIDED_)?SLICE|CONCATENATION|PACK|GATHER(_ND)?|PAD(V2)?|TILE|BROADCAST_TO|SELECT(_V2)?|ADD|MINIMUM|MAXIMUM)$/;

export interface Peak {
  operation: Operation;
  magnitude: number;
}

/** The operations that any of the backends runs. */
export function placedOn(draft: Draft, backends: Backend[]): Set<Operation> {
  const { graph, bodies } = numbered(draft);
  const placed = new Set<Operation>();
  for (const backend of backends)
    for (const [i, { partitions }] of checkGraph(backend, graph, "").subgraphs.entries())
      for (const index of partitions.flat()) placed.add(bodies[i]?.operations[index] as Operation);
  return placed;
}

/** The measurements that one draft needs. */
export class RangeWatch {
  /** The placed SOFTMAXes whose masks are computed. */
  readonly masked: Operation[] = [];
  private readonly largest = new Map<Tensor, Probe>();
  private readonly least = new Map<Tensor, Probe>();
  private readonly norms = new Map<Operation, Norm>();
  private readonly placed: Set<Operation>;

  /** The backends are those that compute in float16. */
  constructor(
    private readonly draft: Draft,
    backends: Backend[],
  ) {
    this.placed = placedOn(draft, backends);
    for (const site of backends[0] ? sitesOf(draft, backends[0].prepare).values() : []) {
      const [norm, mask] = [normAt(site), maskOf(site)];
      if (mask && isComputedMask(mask) && this.placed.has(site.operation)) this.masked.push(site.operation);
      if (norm && [norm.square, norm.reduce, site.operation].some((each) => this.placed.has(each)))
        this.norms.set(site.operation, norm);
    }
  }

  get isNeeded(): boolean {
    return this.placed.size > 0;
  }

  readonly probesFor = (entry: number): Probe[] => {
    const body = this.draft.bodies[entry] as Body;
    const [computed, masks] = [new Set(computedIn(body)), masksIn(body)];
    const probes: Probe[] = [];
    const watch = (tensor: Tensor | undefined, into: Map<Tensor, Probe>, op: "REDUCE_MAX" | "REDUCE_MIN"): void => {
      if (tensor?.type !== "FLOAT32" || !computed.has(tensor)) return;
      const probe = magnitudeProbe(tensor, op, masks.has(tensor) ? "RELU" : "ABS");
      into.set(tensor, probe);
      probes.push(probe);
    };
    for (const operation of body.operations) {
      const isComputed = operation.inputs.some((input) => input && !input.data);
      if (this.placed.has(operation) && isComputed && !BOUNDED.test(operation.node.op))
        for (const output of operation.outputs) watch(output, this.largest, "REDUCE_MAX");
      // A row that is all masked becomes minus infinity, and its SOFTMAX NaN.
      const [scores, [result]] = [operation.inputs[0] as Tensor, operation.outputs];
      if (
        this.placed.has(operation) &&
        operation.node.op === "SOFTMAX" &&
        scores.type === "FLOAT32" &&
        computed.has(scores)
      ) {
        probes.push(rowPeakProbe(scores));
        this.largest.set(result as Tensor, probes.at(-1) as Probe);
      }
      if (this.norms.has(operation)) watch(operation.inputs[0], this.least, "REDUCE_MIN");
    }
    return probes;
  };

  /** The last operation of each norm that comes near a limit. One that was not measured counts too. */
  normsAtRisk(probed: Probed | undefined): Operation[] {
    const isAtRisk = ([root, { square, reduce }]: [Operation, Norm]): boolean => {
      const variances = valuesFor(this.least, root.inputs[0], probed);
      const squares = [square, reduce].flatMap(({ outputs }) => valuesFor(this.largest, outputs[0], probed));
      return (
        variances.length === 0 || Math.min(...variances) < LEAST_NORMAL_FLOAT16 || Math.max(...squares) > NEAR_LIMIT
      );
    };
    return [...this.norms].filter(isAtRisk).map(([root]) => root);
  }

  /** Brings the large sums down to half of what is notable. The squares of norms are left to `normsAtRisk`. */
  residualScaling(probed: Probed | undefined): FileRewrite | undefined {
    const sums = this.peaks(probed, this.draft).filter(
      ({ operation, magnitude }) => /^(ADD|SUB)$/.test(operation.node.op) && Number.isFinite(magnitude),
    );
    const offsets = new Set([...this.norms.values()].flatMap(({ offsets }) => offsets));
    const large = sums.filter(({ operation }) => !offsets.has(operation));
    const largest = Math.max(NOTABLE_PEAK, ...large.map(({ magnitude }) => magnitude));
    const factor = 2 ** -Math.ceil(Math.log2((2 * largest) / NOTABLE_PEAK));
    return scaledResiduals(this.draft.bodies, new Set(large.map(({ operation }) => operation.id)), factor);
  }

  /** The large results of the operations that are still in `mended`, a later draft. */
  peaks(probed: Probed | undefined, mended: Draft): Peak[] {
    const kept = new Set(mended.bodies.flatMap(({ operations }) => operations.map(({ id }) => id)));
    return [...this.placed]
      .filter(({ id }) => kept.has(id))
      .flatMap((operation) => {
        const magnitude = Math.max(
          0,
          ...operation.outputs.flatMap((output) => valuesFor(this.largest, output, probed)),
        );
        return magnitude > NOTABLE_PEAK ? [{ operation, magnitude }] : [];
      });
  }
}

function valuesFor(probes: Map<Tensor, Probe>, tensor: Tensor | undefined, probed?: Probed): number[] {
  const results = probed?.get(probes.get(tensor as Tensor) as Probe) ?? [];
  return results.map((bytes) => viewOf(bytes).getFloat32(0, true)).filter((value) => !Number.isNaN(value));
}

/** The tensors, such as masks and masked scores, that lose nothing if a large negative number becomes minus infinity. */
function masksIn({ operations, outputs: results }: Body): Set<Tensor> {
  const exact = new Set<Tensor | undefined>(results);
  const masks = new Set<Tensor>();
  const isFactor = (tensor: Tensor | undefined): boolean =>
    tensor?.data !== undefined && elementCount(tensor.shape) === 1 && valuesOf(tensor)?.[0] !== 0;
  for (const { node, inputs, outputs } of operations.toReversed()) {
    for (const output of outputs) if (!exact.has(output)) masks.add(output);
    const carries = CARRYING.test(node.op) || (node.op === "MUL" && inputs.some(isFactor));
    if (!SATURATING.test(node.op) && !(carries && outputs.every((output) => masks.has(output))))
      for (const input of inputs) exact.add(input);
  }
  return masks;
}
