/** Fences off the probes that no rule explains, so that a draft can answer `unknown` around them. */
import { meets, type Test } from "./hypothesis.js";
import type { Table } from "./table.js";

const MAX_REGIONS = 3;
const MAX_TESTS = 3;
/** In bits for each refusal. */
const LEAST_GAIN = 0.125;

/**
 * A few regions, each the nodes that meet all its tests, that hold all of the table's refused probes and few of its
 * accepted ones. They are coarse on purpose: the true cause is not known, and may reach past the probes that met it.
 */
export function regionsOf(table: Table): Test[][] {
  const tests = table.guards().flatMap((guard) => guard.tests);
  const regions: Test[][] = [];
  let outside = table.refused;
  while (outside.length > 0) {
    const region = narrow(tests, outside, table.accepted, regions.length === MAX_REGIONS - 1);
    if (region.length === 0) return [region];
    regions.push(region);
    outside = outside.filter((row) => !meets(region, row));
  }
  return regions;
}

/** Adds the test with the highest information gain, as FOIL does. The `last` region may leave no refusal out. */
function narrow(tests: Test[], refused: Float32Array[], accepted: Float32Array[], last: boolean): Test[] {
  const region: Test[] = [];
  const share = (inside: number, others: number): number => Math.log2(inside / (inside + others));
  while (region.length < MAX_TESTS) {
    const count = (rows: Float32Array[], extra: Test[]): number =>
      rows.filter((row) => meets(extra, row) && meets(region, row)).length;
    const [inside, others] = [count(refused, []), count(accepted, [])];
    let [best, highest] = [undefined as Test | undefined, inside * LEAST_GAIN];
    for (const test of tests) {
      const kept = count(refused, [test]);
      if (kept === 0 || (last && kept < inside)) continue;
      const gain = kept * (share(kept, count(accepted, [test])) - share(inside, others));
      if (gain > highest) [best, highest] = [test, gain];
    }
    if (!best) break;
    region.push(best);
  }
  return region;
}
