/** Ordered choices in a mapping. */
import type { Diagnostics } from "../diagnostics.js";
import type { Place } from "../pack/pack.js";
import type { Step } from "./mapping.js";

/** An item that may not apply. `otherwise` are the steps to take instead. */
export interface Alternative {
  place: Place;
  /** The text of its `when`. */
  when?: string;
  steps(otherwise: Step[]): Step[];
}

/** The steps that take the first case that applies. */
export function firstOf(cases: Alternative[]): Step[] {
  const none: Step = { kind: "fail", message: "No alternative of the mapping applies.", place: cases.at(-1)?.place };
  return cases.reduceRight<Step[]>((otherwise, each) => each.steps(otherwise), [none]);
}

export function reportUnreachable(cases: Alternative[], diagnostics: Diagnostics): void {
  const earlier = new Map<string | undefined, Place>();
  for (const { place, when } of cases) {
    const cover = earlier.get(undefined) ?? earlier.get("true") ?? earlier.get(when);
    if (cover)
      diagnostics.error(
        place,
        `This alternative is never reached: the one at ${cover.file}:${cover.line} comes first.`,
      );
    else earlier.set(when, place);
  }
}
