/** A folded node computes nothing when the model runs, so it goes wherever its output is needed. */
import type { Evaluation } from "../evaluate.js";

/** Clears `accepted` for each folded node that stays on the CPU. */
export function placeFolds({ facts, folds }: Evaluation, accepted: Uint8Array): void {
  if (folds.size === 0) return;
  // A consumer counts by its verdict, so a folded node does not follow a folded consumer to the CPU.
  const supported = accepted.slice();
  const wholeGraph = !supported.includes(0);
  for (const [index, { follows }] of folds) {
    const outputs = facts.nodes[index]?.outputs ?? [];
    const consumers = outputs.flatMap((tensor) => (tensor.present ? tensor.consumers : []));
    const taken = (consumer: { index: number }): boolean => supported[consumer.index] === 1;
    const follow = {
      "all-consumers": consumers.every(taken),
      "any-consumer": consumers.some(taken),
      "whole-graph": wholeGraph,
    };
    if (!follow[follows]) accepted[index] = 0;
  }
}
