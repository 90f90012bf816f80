/** Binds a pack's helpers for one backend. Many rules call the same few, so some helpers keep their last results. */

import type { CompiledHelper, CompiledPack } from "../compiled.js";
import { type Compiled, toFunction } from "../conditions/code.js";
import type { ModelFacts, NodeFacts, TensorFacts } from "../conditions/facts.js";
import { isExhausted, spend, stepsTaken } from "../conditions/runtime.js";

/** Results kept for each helper, by the low bits of a node's or tensor's index. */
const SLOTS = 8;

interface Recent {
  subject: NodeFacts | TensorFacts | undefined;
  value: unknown;
  /** Spent again on each use, so that the allowance runs out just as it does in generated code. The meter skips them. */
  steps: number;
}

export class BoundHelpers {
  /** Printed code calls these. */
  readonly byName: Record<string, Compiled> = Object.create(null);
  private recent: (Recent | undefined)[][] = [];
  private model?: ModelFacts;

  constructor(pack: CompiledPack) {
    let kept = 0;
    for (const [name, helper] of Object.entries(pack.helpers)) {
      this.byName[name] = (...args) => {
        const compiled = toFunction(helper.code, pack);
        const bound = helper.cachedPer ? this.keeping(compiled, helper, kept++) : compiled;
        this.byName[name] = bound;
        return bound(...args);
      };
    }
  }

  private keeping(compiled: Compiled, { cachedPer, readsFolds }: CompiledHelper, id: number): Compiled {
    return (runtime, backend, node, model, tensor) => {
      const subject = (cachedPer === "node" ? node : tensor) as Recent["subject"];
      const isGiven = cachedPer === "model" ? model : subject?.present;
      if (cachedPer !== "target" && (!isGiven || (readsFolds && model?.hasFolds)))
        return compiled(runtime, backend, node, model, tensor);
      const slots = this.slotsOf(id, model);
      const slot = (subject?.index ?? 0) % SLOTS;
      const known = slots[slot];
      if (known && known.subject === subject && spend(known.steps)) {
        backend.meter.taken -= known.steps;
        return known.value;
      }
      const before = stepsTaken();
      const value = compiled(runtime, backend, node, model, tensor);
      if (!isExhausted()) slots[slot] = { subject, value, steps: stepsTaken() - before };
      return value;
    };
  }

  /** Forgets an earlier model's results, which would keep it in memory. */
  private slotsOf(id: number, model: ModelFacts | undefined): (Recent | undefined)[] {
    if (model && model !== this.model) [this.model, this.recent] = [model, []];
    this.recent[id] ??= new Array(SLOTS).fill(undefined);
    return this.recent[id];
  }
}
