/**
 * Decides, of the nodes that pass the rules, which are fused and which cannot be mapped. Generated TypeScript has this
 * code too, and `oprules_claims.cc` mirrors it.
 */
import type { NodeFacts, SubgraphFacts } from "../conditions/facts.js";
import type { Maybe } from "../conditions/runtime.js";
import { type FoldFollows, placeFolds } from "../placement/fold.js";
import { type Grouping, partition } from "../placement/partition.js";

export interface MappingFailure {
  message: string;
  undecided: boolean;
}

/** How a mapping came out: the tensors of the model that it reads and writes, unless it failed. */
export type MappingTrial = { read: number[]; written: number[] } | MappingFailure;

export interface TrialMapper {
  /** Left out if the backend takes a model whole. */
  grouping?: Grouping;
  run(node: NodeFacts): MappingTrial;
  fusions: {
    /** The other nodes of the fusion that ends in this one, if it matches. */
    members(node: NodeFacts): Maybe<ArrayLike<{ index?: number }>>;
    run(node: NodeFacts): MappingTrial;
  }[];
}

export interface TakenFusion {
  /** Its place in the pack's list. */
  which: number;
  /** The last node, which carries the operations. */
  root: number;
  nodes: number[];
}

export interface Claims {
  /** Both by node. A folded node has neither. */
  fusions: Map<number, TakenFusion>;
  failures: Map<number, MappingFailure>;
}

/** Giving up a fusion can split others. Past this many rounds of that, all are given up. */
const MAX_FUSION_ROUNDS = 16;

/** `passes` has 1 for each node that passes the rules. */
export function settleClaims(
  subgraph: SubgraphFacts,
  passes: Uint8Array,
  folds: ReadonlyMap<number, { follows: FoldFollows }>,
  mapper: TrialMapper,
): Claims {
  const claims: Claims = { fusions: new Map(), failures: new Map() };
  const { fusions, failures } = claims;
  const isFree = (node: number): boolean => passes[node] === 1 && !folds.has(node) && !fusions.has(node);
  const failureOf = (trial: MappingTrial): Maybe<MappingFailure> => {
    if ("message" in trial) return trial;
    const strays = trial.written.some((tensor) => passes[subgraph.links.producers[tensor]?.index ?? -1] === 0);
    return strays ? { message: "The mapping writes the output of a refused node.", undecided: false } : undefined;
  };
  const mapAlone = (node: number): void => {
    const failure = isFree(node) && failureOf(mapper.run(subgraph.nodes[node] as NodeFacts));
    if (failure) failures.set(node, failure);
  };

  // One tensor may feed a fusion twice, and the mapping may expect the second from outside.
  const computesAll = (trial: MappingTrial, nodes: number[]): boolean => {
    if ("message" in trial || failureOf(trial)) return false;
    const isInner = (tensor: number): boolean => nodes.includes(subgraph.links.producers[tensor]?.index ?? -1);
    return trial.read.every((tensor) => !isInner(tensor) || trial.written.includes(tensor));
  };

  let taken: TakenFusion[] = [];
  // From the end, so that a fusion comes before those that end in one of its nodes.
  for (let root = passes.length - 1; root >= 0; root--) {
    const node = subgraph.nodes[root] as NodeFacts;
    for (let which = 0; which < mapper.fusions.length && isFree(root); which++) {
      const fusion = mapper.fusions[which];
      const others = fusion?.members(node);
      const nodes = Array.from(others ?? [], ({ index }) => index ?? -1).concat(root);
      if (!fusion || !others || !nodes.every(isFree) || !isSealed(subgraph, nodes)) continue;
      if (!computesAll(fusion.run(node), nodes)) continue;
      const match = { which, root, nodes };
      taken.push(match);
      for (const member of nodes) fusions.set(member, match);
    }
  }
  for (let node = 0; node < passes.length; node++) mapAlone(node);

  for (let round = 1; mapper.grouping && taken.length > 0; round++) {
    const accepted = passes.map((flag, node) => (failures.has(node) ? 0 : flag));
    placeFolds(subgraph, folds, accepted);
    const homes = new Int32Array(passes.length);
    partition(subgraph, accepted, mapper.grouping).forEach((nodes, home) => {
      for (const node of nodes) homes[node] = home;
    });
    const isSplit = ({ root, nodes }: TakenFusion): boolean => nodes.some((node) => homes[node] !== homes[root]);
    if (!taken.some(isSplit)) break;
    const lost = round < MAX_FUSION_ROUNDS ? taken.filter(isSplit) : taken;
    for (const node of lost.flatMap(({ nodes }) => nodes)) {
      fusions.delete(node);
      mapAlone(node);
    }
    taken = taken.filter(({ root }) => fusions.has(root));
  }
  return claims;
}

/** Whether the nodes differ, and nothing outside them needs what any but the last computes. */
function isSealed(subgraph: SubgraphFacts, nodes: number[]): boolean {
  const isInner = (node: number): boolean =>
    (subgraph.nodes[node] as NodeFacts).outputs.every(
      (tensor) => !tensor.present || (!tensor.isOutput && tensor.consumers.every(({ index }) => nodes.includes(index))),
    );
  return new Set(nodes).size === nodes.length && nodes.slice(0, -1).every(isInner);
}
