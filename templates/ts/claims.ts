/** Applies a pack's generated mappings to the nodes that pass its rules. */
import { builtInRuleId } from "../../src/engine/built-in-rules.js";
import type { NodeFacts, SubgraphFacts } from "../../src/engine/conditions/facts.js";
import { begin, type Maybe } from "../../src/engine/conditions/runtime.js";
import { type MappingTrial, settleClaims } from "../../src/engine/mapping/claims.js";
import { UNKNOWN_VALUE } from "../../src/engine/mapping/form.js";
import type { FoldFollows } from "../../src/engine/placement/fold.js";
import type { Grouping } from "../../src/engine/placement/partition.js";
import { closestPattern, fullOpName } from "../../src/model/op-pattern.js";
import type { Judgement } from "./judge.js";
import { Lowering } from "./lowering.js";

export interface PackMappings {
  map(node: NodeFacts, out: Lowering): void;
  fusions: {
    id: string;
    members(node: NodeFacts): Maybe<ArrayLike<{ index?: number }>>;
    map(node: NodeFacts, out: Lowering): void;
  }[];
}

function tryMapping(steps: (out: Lowering) => void): MappingTrial {
  const outcome = Lowering.run<Record<"inputs" | "outputs", { tensor?: number }[]>>(steps);
  if (!outcome.ok) return { message: outcome.error, undecided: outcome.error === UNKNOWN_VALUE };
  const tensorsAmong = (side: "inputs" | "outputs"): number[] =>
    outcome.operations.flatMap((operation) => operation[side].flatMap(({ tensor }) => tensor ?? []));
  return { read: tensorsAmong("inputs"), written: tensorsAmong("outputs") };
}

/** Marks the nodes that are fused, and refuses those that cannot be mapped. `named` has the pack's named ops. */
export function applyMappings(
  pack: { id: string; grouping?: Grouping; named: Record<string, unknown> },
  subgraph: SubgraphFacts,
  nodes: Judgement[],
  mappings: PackMappings,
): void {
  const folds = new Map<number, { follows: FoldFollows }>();
  nodes.forEach(({ fold }, index) => {
    if (fold) folds.set(index, { follows: fold });
  });
  const passes = Uint8Array.from(nodes, ({ verdict }) => Number(verdict === "supported"));
  const { fusions, failures } = settleClaims(subgraph, passes, folds, {
    grouping: pack.grouping,
    run: (node) => tryMapping((out) => mappings.map(node, out)),
    fusions: mappings.fusions.map(({ members, map }) => ({
      members: (node) => {
        begin();
        return members(node);
      },
      run: (node) => tryMapping((out) => map(node, out)),
    })),
  });
  fusions.forEach(({ which, root }, index) => {
    (nodes[index] as Judgement).fusion = { id: mappings.fusions[which]?.id as string, root };
  });
  failures.forEach(({ message, undecided }, index) => {
    const judgement = nodes[index] as Judgement;
    // The pack itself says that the real backend claims such a node, and then fails.
    if (judgement.hazards.some((hazard) => hazard.effect === "aborts-setup" && !hazard.undecided)) return;
    const { node } = subgraph.nodes[index] as NodeFacts;
    const rule = builtInRuleId(pack.id, "mapping", closestPattern(fullOpName(node), pack.named) ?? node.op);
    judgement.violations = [{ rule, message, undecided }];
    judgement.verdict = undecided ? "unknown" : "unsupported";
    if (!undecided) judgement.hazards = [];
  });
}
