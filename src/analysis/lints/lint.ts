/** What every lint is given, and the question that most of them ask. */
import type { CompiledPack } from "../../engine/compiled.js";
import type { Diagnostic, Formula, Pack, Place } from "../../language/pack/pack.js";
import { MAX_TARGETS, targetsFor } from "../../language/pack/sample-targets.js";
import type { Logic } from "../logic.js";
import { Simplifier } from "../simplify.js";

export interface LintInput {
  pack: Pack;
  compiled: CompiledPack;
  logic: Logic;
}

export type Lint = (subject: LintInput) => Diagnostic[];

export const warning = (place: Place, message: string): Diagnostic => ({ ...place, severity: "warning", message });
export const error = (place: Place, message: string): Diagnostic => ({ ...place, severity: "error", message });
const placeKey = ({ file, line, column }: Place): string => `${file}:${line}:${column}`;

/** Past this, nothing more is proved of a pack, so the lints that need a proof report nothing. */
const MAX_EFFORT = 1_000_000;

/** Whether `claim` is proved for every setting of the parameters that the formulas read. */
export function onEveryTarget(
  { pack, logic }: LintInput,
  formulas: (Formula | undefined)[],
  claim: (simplifier: Simplifier) => boolean,
  op?: string,
): boolean {
  if (logic.effort > MAX_EFFORT) return false;
  const targets = targetsFor(
    formulas.flatMap((formula) => formula?.expr ?? []),
    pack,
  );
  return (
    targets.length < MAX_TARGETS &&
    targets.every((target) => logic.effort <= MAX_EFFORT && claim(new Simplifier(logic, pack, target, op)))
  );
}

/** A block is read once for each of its ops. This gathers those readings again, by where they were written. */
export function byPlace<T>(items: T[], placeOf: (item: T) => Place): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = placeKey(placeOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
