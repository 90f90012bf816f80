/** The temporaries of one mapping: which slot each has, and where it can be read. */
import { RuleError } from "../diagnostics.js";
import { placeOf } from "../yaml/places.js";
import type { Template } from "./api.js";
import type { ItemSpec } from "./operand.js";

/** The names of a mapping, or of one use of a template. */
export class TempScope {
  /** Cases that make a temporary of one name must agree on its slot. */
  private readonly slotsByName = new Map<string, number>();

  /** `types` has what each slot of the whole mapping may hold. `hidden` are the names in the scopes around this one. */
  constructor(
    readonly types: string[][],
    readonly hidden: string[] = [],
  ) {}

  /** The slot in which this scope makes a temporary of that name. */
  slotOf(name: string): number {
    const slot = this.slotsByName.get(name) ?? this.types.push([]) - 1;
    this.slotsByName.set(name, slot);
    return slot;
  }

  /** The scope of a template. The temporary that it returns is made in the slot of the caller's `result`. */
  enter(use: ItemSpec, { returns }: Template, made: ReadonlyMap<string, number>): TempScope {
    const inner = new TempScope(this.types, [...this.hidden, ...made.keys()]);
    if (use.result === undefined) return inner;
    const place = placeOf(use, "result");
    if (returns === undefined) throw new RuleError(place, `The template ${use.use} returns nothing. Give it returns.`);
    if (made.has(use.result)) throw new RuleError(place, `The temporary ${use.result} has been written already.`);
    inner.slotsByName.set(returns, this.slotOf(use.result));
    return inner;
  }
}
