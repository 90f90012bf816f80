/**
 * The choices that a recipe makes. Running the recipe again with one of them changed gives a neighbouring model that
 * is still well formed, because the recipe works out everything that follows from the choice.
 */

/** A seeded stream of numbers in [0, 1). */
export type Random = () => number;

export function seeded(...parts: (string | number)[]): Random {
  let state = 0x811c9dc5;
  for (const char of parts.join("/")) state = Math.imul(state ^ char.charCodeAt(0), 0x01000193);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

export const below = (random: Random, end: number): number => Math.floor(random() * end);
export const oneOf = <T>(random: Random, items: readonly T[]): T => items[below(random, items.length)] as T;

/** The numbers that a pack's conditions mention, with their neighbours. */
export interface Hints {
  ints: number[];
  reals: number[];
}

export interface Choice {
  /** The kind of choice and how many of that kind came before, which survives a change in the number of others. */
  key: string;
  value: number;
  /** A `risky` value may leave a model that no kernel takes. */
  vary(random: Random, hints: Hints, risky: boolean): number;
}

const SCALES = [1 / 128, 1 / 64, 0.02, 0.05, 0.1, 0.25];

export class Draw {
  readonly choices: Choice[] = [];
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly random: Random,
    private readonly given?: ReadonlyMap<string, number>,
  ) {}

  private choose(kind: string, fresh: number, vary: Choice["vary"]): number {
    const count = this.counts.get(kind) ?? 0;
    this.counts.set(kind, count + 1);
    const key = `${kind}#${count}`;
    const value = this.given?.get(key) ?? fresh;
    this.choices.push({ key, value, vary });
    return value;
  }

  /** From `low` to `high`, both included. */
  int(low: number, high: number): number {
    const count = Math.max(high - low + 1, 1);
    return low + (this.choose("int", below(this.random, count), (random) => below(random, count)) % count);
  }

  pick<T>(items: readonly T[]): T {
    const any = (random: Random): number => below(random, items.length);
    return items[this.choose(`pick ${items.length} ${items[0]}`, any(this.random), any)] as T;
  }

  chance(odds: number): boolean {
    const value: number = this.choose(`chance ${odds}`, Number(this.random() < odds), () => 1 - value);
    return value === 1;
  }

  /** One of `usual`, and now and then one of `rare`. A search tries both alike. */
  mostly<T>(usual: readonly T[], rare: readonly T[]): T {
    const fresh =
      this.random() < 0.9 ? below(this.random, usual.length) : usual.length + below(this.random, rare.length);
    const kind = `mostly ${usual.length} ${rare.length} ${usual[0]}`;
    const index = this.choose(kind, fresh, (random) => below(random, usual.length + rare.length));
    return (index < usual.length ? usual[index] : rare[index - usual.length]) as T;
  }

  /** A small positive number, which a search may stretch to the limits that a pack names, or to 0. */
  size(high = 6): number {
    const small = (random: Random): number => 1 + below(random, high);
    const value: number = this.choose(`size ${high}`, small(this.random), (random, hints, risky) => {
      const kind = random();
      if (kind < 0.08 && risky) return 0;
      if (kind < 0.2) return small(random);
      return Math.max(1, kind < 0.4 ? value + oneOf(random, [-1, 1, value]) : oneOf(random, hints.ints));
    });
    return value;
  }

  /** One of `usual`, which a search may replace with any positive number. */
  real(usual: readonly number[]): number {
    const value = this.choose(`real ${usual[0]}`, oneOf(this.random, usual), (random, hints) => {
      const factor = random() < 0.5 ? oneOf(random, hints.reals) : 2 ** (below(random, 41) - 24);
      return random() < 0.5 ? factor : factor * (Math.abs(oneOf(random, usual)) || 1);
    });
    return Math.fround(value);
  }

  scale(): number {
    return this.real(SCALES);
  }

  shape(rank: number = this.rank()): number[] {
    return times(rank, (axis) => (axis === 0 && rank > 2 && this.chance(0.7) ? 1 : this.size()));
  }

  rank(least = 0): number {
    return Math.max(least, this.mostly([4, 4, 4, 3, 2, 1], [0, 5, 5, 6, 7, 8, 9]));
  }

  /** An axis of a tensor of this rank, and the same as a model may write it: counted from either end. */
  axis(rank: number): [axis: number, written: number] {
    const axis = this.int(0, rank - 1);
    return [axis, this.chance(0.2) ? axis - rank : axis];
  }
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}
