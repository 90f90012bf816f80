/** Picks, of many probes, those that show most pairs of feature values which no earlier one has shown. */
import type { Feature } from "./features/feature.js";

const SLOTS = 1 << 19;
/** Costlier features are too remote to be what a rule depends on. */
const MAX_CONTEXT_COST = 1.35;

function bucketOf({ kind }: Feature, value: number): number {
  if (Number.isNaN(value)) return -1;
  if (kind === "real") return value > 0 ? Math.round(Math.log2(value) / 4) : -99;
  if (kind !== "size" || value <= 4) return value;
  return 8 + 2 * Math.floor(Math.log2(value)) + (value % 4 === 0 ? 1 : 0);
}

export class Novelty {
  private readonly seen = new Uint8Array(SLOTS);
  private readonly contexts: number[];

  constructor(private readonly features: Feature[]) {
    const isContext = ({ kind, cost, expr }: Feature): boolean =>
      cost <= MAX_CONTEXT_COST && (kind !== "size" || expr.startsWith("options."));
    this.contexts = features.flatMap((feature, index) => (isContext(feature) ? index : []));
  }

  /** `topic` keeps the probes of one rule apart from those of another. With 0, for accepted ones, pairs count. */
  pick<T>(items: T[], count: number, topic: number, valuesOf: (item: T) => Float32Array): T[] {
    const scored = items.map((item) => {
      const slots = this.slotsOf(valuesOf(item), topic);
      return { item, slots, score: this.unseen(slots) };
    });
    const picked: T[] = [];
    // Picking one can only lower the scores of the others, so only the leader's need be worked out again.
    while (picked.length < count && scored.length > 0) {
      const leader = scored.sort((a, b) => a.score - b.score).at(-1) as (typeof scored)[number];
      const score = this.unseen(leader.slots);
      if (score < 0.8 * leader.score) {
        leader.score = score;
        continue;
      }
      for (const slot of leader.slots) this.seen[slot] = 1;
      picked.push(leader.item);
      scored.pop();
    }
    return picked;
  }

  private unseen(slots: Int32Array): number {
    let count = 0;
    for (const slot of slots) count += 1 - (this.seen[slot] as number);
    return count;
  }

  private slotsOf(values: Float32Array, topic: number): Int32Array {
    const mix = (a: number, b: number): number =>
      Math.imul(a ^ Math.imul(b + 0x7f4a7c15, 0x85ebca6b), 0x9e3779b1) >>> 3;
    const own = this.features.map((feature, index) => mix(index << 12, bucketOf(feature, values[index] as number)));
    const contexts = topic === 0 ? this.contexts.map((index) => own[index] as number) : [topic];
    const slots = new Int32Array(own.length * contexts.length);
    let at = 0;
    for (const context of contexts) for (const value of own) slots[at++] = (mix(context, value) >>> 9) % SLOTS;
    return slots;
  }
}
