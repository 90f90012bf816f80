/** What the search has chosen, in a form that can be applied again with some choices left out. */
import type { Prepare } from "../../engine/conditions/facts.js";
import type { Draft } from "../draft.js";
import type { Replacement } from "../replacement.js";
import { type Described, propose, type Rewrite, replaced, sitesOf } from "../rewrite.js";
import { tidy } from "../tidy.js";

/** A change to the file as a whole. */
export interface FileRewrite extends Described {
  apply(draft: Draft): Draft;
}

/** Rewrites by the id of their operation, which may be one that another of them emits. */
export type Round = ReadonlyMap<string, Rewrite>;

export type Plan = readonly (Round | FileRewrite)[];

export interface Choice {
  rewrite: Described;
  /** The operation's id, or nothing for the whole file. */
  at?: string;
}

export interface Outcome {
  plan: Plan;
  draft: Draft;
  /** Those of the plan that still applied, in order. */
  choices: Choice[];
}

export const unchanged = (draft: Draft): Outcome => ({ plan: [], draft, choices: [] });

/** Applies more steps to an outcome. A choice whose operation is gone, or no longer matches, is skipped. */
export function extended(from: Outcome, steps: Plan, prepare: Prepare): Outcome {
  let { draft } = from;
  const choices = [...from.choices];
  for (const step of steps) {
    if ("apply" in step) {
      draft = step.apply(draft);
      choices.push({ rewrite: step });
      continue;
    }
    const [before, waiting] = [draft, new Map(step)];
    while (waiting.size > 0) {
      const replacements = new Map<string, Replacement>();
      for (const [at, site] of sitesOf(draft, prepare)) {
        const rewrite = waiting.get(at);
        const replacement = rewrite && waiting.delete(at) && propose(rewrite, site);
        if (!rewrite || !replacement) continue;
        replacements.set(at, replacement);
        choices.push({ rewrite, at });
      }
      if (replacements.size === 0) break;
      draft = replaced(draft, replacements);
    }
    if (draft !== before) draft = tidy(draft);
  }
  return { plan: [...from.plan, ...steps], draft, choices };
}

export function keeping(plan: Plan, isKept: (choice: Choice) => boolean): Plan {
  return plan.flatMap((step): Plan => {
    if ("apply" in step) return isKept({ rewrite: step }) ? [step] : [];
    return [new Map([...step].filter(([at, rewrite]) => isKept({ rewrite, at })))];
  });
}

/** Each rewrite once, in the order of first use. */
export const rewritesOf = ({ choices }: Outcome): Described[] => [...new Set(choices.map(({ rewrite }) => rewrite))];
