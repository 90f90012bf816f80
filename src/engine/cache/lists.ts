/**
 * Keeps what conditions work out from long lists, such as a tensor's readers or a model's nodes. A rule that runs for
 * each of those nodes then walks the list once, not once for each.
 */
import type { ModelFacts } from "../conditions/facts.js";
import type { Meter } from "../conditions/meter.js";
import { filter, isExhausted, type Maybe, map, SHORT, spend, stepsTaken } from "../conditions/runtime.js";

type List = Maybe<ArrayLike<unknown>>;
type Lambda = (item: unknown) => unknown;
/** A function of the runtime. `argument` is a loop's body, or a second list. */
type Walk = (list: List, argument?: unknown) => unknown;

/** Past this size, counted in list items, all is forgotten. */
const MAX_KEPT = 8_000_000;
const ENTRY_SIZE = 32;

/** Has one level for each part of a key. */
interface Entry {
  next?: Map<unknown, Entry>;
  /** Set once the value is. They are spent again on each use, as `BoundHelpers` does. */
  steps?: number;
  value?: unknown;
}

const isLong = (list: unknown): boolean => typeof list === "object" && (list as ArrayLike<unknown>).length > SHORT;

export class ListCache {
  /** A list that a condition made for one use takes its entries with it. */
  private byList = new WeakMap<object, Entry>();
  private kept = 0;
  private model?: ModelFacts;

  constructor(private readonly meter: Meter) {}

  /** Gives `walk(list, argument)`. `inputs` are all else that a loop's body reads, or false to keep nothing. */
  walk(model: Maybe<ModelFacts>, walk: Walk, list: List, argument?: unknown, inputs?: unknown[] | false): unknown {
    if (!list || inputs === false || !(isLong(list) || isLong(argument))) return walk(list, argument);
    // A body is a new function each time, so it is known by its source. A map takes -0 for 0, and a condition may not.
    const parts = inputs?.map((input) => (Object.is(input, -0) ? "-0" : input)) ?? [];
    const key = [walk, typeof argument === "function" ? String(argument) : argument, ...parts];
    return this.keep(model, list, key, () => walk(list, argument));
  }

  /** The items whose key is `value`, as `filter` would give them. */
  lookUp(model: Maybe<ModelFacts>, list: List, keyOf: Lambda, value: unknown): unknown {
    if (!list || !isLong(list) || value === undefined)
      return filter(list, (item) => {
        const key = keyOf(item);
        return key === undefined || value === undefined ? undefined : key === value;
      });
    const index = this.keep(model, list, [String(keyOf)], () => indexOf(list, keyOf));
    return index && (index.get(value) ?? []);
  }

  private keep<T>(model: Maybe<ModelFacts>, list: object, key: unknown[], work: () => T): T {
    if (model !== this.model || this.kept > MAX_KEPT) [this.model, this.byList, this.kept] = [model, new WeakMap(), 0];
    let entry = this.byList.get(list) ?? {};
    this.byList.set(list, entry);
    for (const part of key) {
      entry.next ??= new Map();
      if (!entry.next.has(part)) {
        entry.next.set(part, {});
        this.kept += ENTRY_SIZE;
      }
      entry = entry.next.get(part) as Entry;
    }
    if (entry.steps !== undefined && spend(entry.steps)) {
      this.meter.taken -= entry.steps;
      return entry.value as T;
    }
    const before = stepsTaken();
    const value = work();
    if (isExhausted()) return value;
    Object.assign(entry, { value, steps: stepsTaken() - before });
    this.kept += Array.isArray(value) ? value.length : 0;
    return value;
  }
}

/** Undecided if a key is. */
function indexOf(list: ArrayLike<unknown>, keyOf: Lambda): Maybe<Map<unknown, unknown[]>> {
  const keys = map(list, keyOf);
  const index = new Map<unknown, unknown[]>();
  for (const [i, key] of keys?.entries() ?? []) {
    if (!index.has(key)) index.set(key, []);
    index.get(key)?.push(list[i]);
  }
  return keys && index;
}
