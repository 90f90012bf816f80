/** The features of an op's probes by column, for finding quickly which checks its accepted probes all pass. */
import type { Feature } from "./features/feature.js";
import { type Hypothesis, holds, meets, type Test, tightestChecks } from "./hypothesis.js";

/** A hypothesis that no accepted probe contradicts, and the refused ones that it explains, by position. */
export interface Explanation extends Hypothesis {
  guard: Guard;
  explained: number[];
}

export interface Guard {
  tests: Test[];
  cost: number;
}

interface Column {
  feature: number;
  /** The values that occur, in rising order. The cells hold positions in it, or -1 for no value. */
  values: number[];
  accepted: Int32Array;
  refused: Int32Array;
}

/** Features that cost more are too remote to be what a rule depends on. */
const MAX_GUARD_COST = 1.65;
const MAX_GUARD_VALUES = 8;

export class Table {
  private readonly columns: Column[];

  constructor(
    private readonly features: Feature[],
    readonly accepted: Float32Array[],
    readonly refused: Float32Array[],
  ) {
    this.columns = features.map((_, feature) => this.columnOf(feature)).filter(({ values }) => values.length > 1);
  }

  /** The tests that a rule may be conditional on. Of those that pick the same probes, the cheapest stands for all. */
  guards(): Guard[] {
    const all = this.columns.flatMap((column) => this.guardsOf(column)).sort((a, b) => a.cost - b.cost);
    const rows = [...this.accepted, ...this.refused];
    const seen = new Set([fingerprint(rows, [])]);
    return all.filter(({ tests }) => seen.size < seen.add(fingerprint(rows, tests)).size);
  }

  explanations(guard: Guard): Explanation[] {
    const guards = guard.tests;
    const under = (rows: Float32Array[]): number[] => rows.flatMap((row, index) => (meets(guards, row) ? index : []));
    const [accepted, refused] = [under(this.accepted), under(this.refused)];
    if (accepted.length === 0 || refused.length === 0) return [];
    return this.columns.flatMap((column) => {
      const feature = this.features[column.feature] as Feature;
      const occurs = new Uint8Array(column.values.length + 1);
      for (const row of accepted) occurs[(column.accepted[row] as number) + 1] = 1;
      const strangers = refused.filter((row) => column.refused[row] !== -1 && !occurs[(column.refused[row] ?? 0) + 1]);
      if (strangers.length === 0) return [];
      const passing = column.values.filter((_, index) => occurs[index + 1]);
      return (passing.length > 0 ? tightestChecks(feature, passing) : []).flatMap(([form, values, cost]) => {
        const check = { feature: column.feature, form, values };
        const explained = strangers.filter((row) => !holds(check, column.values[column.refused[row] ?? 0] ?? 0));
        return explained.length > 0
          ? [{ guard, guards, check, cost: guard.cost + feature.cost + cost, explained }]
          : [];
      });
    });
  }

  private columnOf(feature: number): Column {
    const distinct = new Set<number>();
    for (const rows of [this.accepted, this.refused]) for (const row of rows) distinct.add(row[feature] as number);
    distinct.delete(Number.NaN);
    const values = [...distinct].sort((a, b) => a - b);
    const positions = new Map(values.map((value, index) => [value, index]));
    const cells = (rows: Float32Array[]): Int32Array =>
      Int32Array.from(rows, (row) => positions.get(row[feature] as number) ?? -1);
    return { feature, values, accepted: cells(this.accepted), refused: cells(this.refused) };
  }

  private guardsOf({ feature, values }: Column): Guard[] {
    const { kind, cost, typeOf, forEach, name } = this.features[feature] as Feature;
    if (cost > MAX_GUARD_COST + (name.endsWith("elements") ? 0.1 : 0) || kind === "real") return [];
    const guard = (form: Test["form"], value: number, extra: number): Guard => ({
      tests: [{ feature, form, values: [value] }],
      cost: cost + extra,
    });
    if (kind === "flag") return values.map((value) => guard("oneOf", value, 0));
    const isRank = name.endsWith("rank") && !forEach;
    if (kind !== "choice" && !isRank) {
      const usual = kind === "size" ? 1 : 0;
      return [guard(forEach ? "atMost" : "oneOf", usual, 0.4), ...(forEach ? [] : [guard("noneOf", usual, 0.4)])];
    }
    const counts = new Map<number, number>();
    for (const row of this.accepted) counts.set(row[feature] as number, (counts.get(row[feature] as number) ?? 0) + 1);
    const common = values
      .filter((value) => counts.has(value))
      .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
    return common.slice(0, typeOf && feature === 0 ? undefined : MAX_GUARD_VALUES).flatMap((value) => {
      if (isRank) return [guard("oneOf", value, 0.3), guard("atLeast", value, 0.4), guard("atMost", value, 0.5)];
      return [guard("oneOf", value, typeOf ? -0.2 : 0), guard("noneOf", value, 0.2)];
    });
  }
}

function fingerprint(rows: Float32Array[], tests: Test[]): number {
  let hash = 0;
  for (const row of rows) hash = Math.imul(hash ^ (meets(tests, row) ? 1 : 2), 0x01000193) ^ (hash >>> 15);
  return hash;
}
