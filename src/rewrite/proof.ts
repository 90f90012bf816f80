/** Decides whether an outcome computes what the original does, and if not, which rewrite is at fault. */
import type { Comparer, Measurement } from "./compare/compare.js";
import { RunError } from "./compare/kernels.js";
import type { Draft, Operation } from "./draft.js";
import type { Comparison } from "./report.js";
import type { Described } from "./rewrite.js";
import { type Choice, type Outcome, rewritesOf } from "./search/plan.js";

/** Relative L2 distances. Where activations are quantized, another rounding moves a value by a whole step. */
export const TOLERANCES = { float: 1e-4, quantized: 0.05, approximate: 0.1 };

/** However noisy a model is, it gets no more than this many times the tolerance. */
const MOST_NOISE_FACTOR = 4;

export interface Fault {
  rewrite: Described;
  reason: string;
}

const isApproximate = ({ rewrite }: Choice): boolean => rewrite.accuracy === "approximate";

/** Whether any activation is quantized, if only within an op whose weights are. */
const quantizes = ({ bodies }: Draft): boolean =>
  bodies.some(({ operations }) =>
    operations.some(
      ({ node, inputs }) =>
        !/^(DEQUANTIZE|EMBEDDING_LOOKUP)$/.test(node.op) && inputs.some((input) => input?.quantization),
    ),
  );

export class Proof {
  /** `replay` gives the outcome of only some of another's choices. */
  constructor(
    private readonly comparer: Comparer,
    private readonly replay: (outcome: Outcome, isKept: (choice: Choice) => boolean) => Outcome,
  ) {}

  /** The original has been run. */
  async examine(outcome: Outcome): Promise<Measurement | Fault> {
    const measured = await this.judge(outcome);
    // An approximation must not hide a fault of an exact rewrite.
    const exact = outcome.choices.some(isApproximate) && this.replay(outcome, (choice) => !isApproximate(choice));
    const ofExact = exact && (await this.judge(exact));
    if (exact && typeof ofExact === "string") return this.blame(exact, ofExact);
    return typeof measured === "string" ? this.blame(outcome, measured) : measured;
  }

  async comparison(outcome: Outcome, { difference, largest }: Measurement): Promise<Comparison> {
    const references = await this.comparer.reference();
    const skipped = references.flatMap(({ runnable }) => runnable.skipped);
    const namesOf = (operations: Operation[]): string[] => [
      ...new Set(operations.map(({ node }) => node.customName || node.op)),
    ];
    const rewritten = new Set(outcome.choices.map(({ at }) => at));
    const unproven = namesOf(skipped.filter(({ id }) => rewritten.has(id)));
    if (unproven.length > 0)
      return { status: "not-run", reason: `they lack ${unproven.join(", ")}, which was rewritten` };
    return {
      status: outcome.choices.some(isApproximate) ? "approximate" : "equal",
      difference,
      largest,
      samples: Math.min(...references.map(({ samples }) => samples.length)),
      kernels: references.some(({ withDelegate }) => withDelegate) ? "default-delegate" : "builtin",
      skippedOps: namesOf(skipped),
    };
  }

  /** Gives a sentence if the outcome differs. */
  private async judge(outcome: Outcome): Promise<Measurement | string> {
    try {
      const measurement = await this.comparer.measure(outcome.draft);
      const { difference } = measurement;
      const tolerance = await this.tolerance(outcome);
      if (difference <= tolerance) return measurement;
      // A deep model may amplify any other rounding. The rewrites then need be no closer than other kernels are.
      const mayBeNoise = difference <= MOST_NOISE_FACTOR * tolerance && (await this.rounds(outcome));
      if (mayBeNoise && difference <= 2 * (await this.comparer.noise())) return measurement;
      return Number.isFinite(difference)
        ? `The outputs differed by ${difference.toPrecision(2)}.`
        : "The outputs differed in their sizes, infinities or NaNs.";
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      return `The model no longer ran: ${error.message}.`;
    }
  }

  /** The delegate rounds otherwise than the builtin kernels, and a rewrite may move a node between them. */
  private async rounds({ choices }: Outcome): Promise<boolean> {
    const isDelegated = (await this.comparer.reference()).some(({ withDelegate }) => withDelegate);
    return isDelegated || choices.some(({ rewrite }) => rewrite.accuracy !== "identical");
  }

  private async tolerance(outcome: Outcome): Promise<number> {
    if (outcome.choices.some(isApproximate)) return TOLERANCES.approximate;
    return quantizes(outcome.draft) && (await this.rounds(outcome)) ? TOLERANCES.quantized : TOLERANCES.float;
  }

  /** Bisects the rewrites, in the order of their first use, for the first with which the outcome differs. */
  private async blame(outcome: Outcome, why: string): Promise<Fault> {
    const rewrites = rewritesOf(outcome);
    let [good, bad, reason] = [0, rewrites.length, why];
    while (bad - good > 1) {
      const middle = (good + bad) >> 1;
      const verdict = await this.judge(
        this.replay(outcome, ({ rewrite }) => rewrites.slice(0, middle).includes(rewrite)),
      );
      if (typeof verdict === "string") [bad, reason] = [middle, verdict];
      else good = middle;
    }
    return { rewrite: rewrites[bad - 1] as Described, reason };
  }
}
