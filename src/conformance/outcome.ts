/** What `rules verify --format json` prints for each verification. */

import type { Target } from "../language/pack/pack.js";
import type { Agreement } from "../language/schema/evidence.generated.js";
import type { Coverage } from "./evidence/coverage.js";
import type { Proposal } from "./learn/proposals.js";
import type { Disagreement } from "./verification.js";

export interface Outcome {
  backend: string;
  parameters: Target;
  against: string;
  /** Of generated probes. */
  seed?: number;
  /** Of a replay: the recording's name, and the measures that agree less than when it was saved. */
  recording?: string;
  fallen?: string[];
  models: {
    compared: number;
    /** The backend could not load them, or said nothing of them. */
    unobserved: number;
    /** The reference interpreter rejected them. */
    discarded: number;
  };
  agreement: Agreement;
  /** For each op whose numbers were checked, on how many models. */
  numbersChecked: Record<string, number>;
  coverage: Coverage;
  disagreements: Disagreement[];
  /** The causes that looking further found. */
  proposals?: Proposal[];
  /** The models on which the oracle crashed or hung. */
  failures: { model: string; message: string }[];
  /** The lines of the oracle's output that answered for no model. */
  ignoredLines: number;
}
