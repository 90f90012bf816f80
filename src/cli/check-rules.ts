/** Checks rule files in full: loads each pack and runs its examples. */
import { failingExamples } from "../conformance/examples.js";
import type { Packs } from "./packs.js";

export interface PackTally {
  id: string;
  ops: number;
  rules: number;
  examples: number;
}

/** Leaves what it finds in `packs.diagnostics`, and tallies the packs that have no error. */
export async function checkRules(packs: Packs, ids: readonly string[]): Promise<PackTally[]> {
  const tallies: PackTally[] = [];
  for (const id of ids) {
    const { pack, compiled } = await packs.load(id);
    if (!pack || !compiled) continue;
    const found = failingExamples(pack, compiled);
    packs.report(found);
    if (found.some(({ severity }) => severity === "error")) continue;
    const ops = [...pack.ops.values()].filter(({ grants }) => grants.length > 0);
    const rules = new Set([...pack.modelRules, ...ops.flatMap((op) => op.rules)].map((rule) => rule.id));
    tallies.push({ id, ops: ops.length, rules: rules.size, examples: ops.flatMap((op) => op.examples).length });
  }
  return tallies;
}
