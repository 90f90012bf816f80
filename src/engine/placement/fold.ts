/** A folded node computes nothing when the model runs, so it goes wherever its output is needed. */
import type { SubgraphFacts } from "../conditions/facts.js";

export type FoldFollows = "all-consumers" | "any-consumer" | "whole-graph";

/** Clears `accepted` for each folded node that stays on the CPU. */
export function placeFolds(
  facts: SubgraphFacts,
  folds: ReadonlyMap<number, { follows: FoldFollows }>,
  accepted: Uint8Array,
): void {
  if (folds.size === 0) return;
  // A consumer counts by its verdict, so a folded node does not follow a folded consumer to the CPU.
  const supported = accepted.slice();
  const wholeGraph = !supported.includes(0);
  folds.forEach(({ follows }, index) => {
    const outputs = facts.nodes[index]?.outputs ?? [];
    const consumers = outputs.flatMap((tensor) => (tensor.present ? tensor.consumers : []));
    const taken = (consumer: { index: number }): boolean => supported[consumer.index] === 1;
    const follow = {
      "all-consumers": consumers.every(taken),
      "any-consumer": consumers.some(taken),
      "whole-graph": wholeGraph,
    };
    if (!follow[follows]) accepted[index] = 0;
  });
}
