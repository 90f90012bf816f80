import { loadAllFunctions } from "./precompiled.js";

/** Checks of a model on a backend, from which tuning gains more time than it takes. */
const WORTH_TUNING = 100;

/**
 * Suits V8 to a run with many checks. Such a run has thousands of functions that are warm and few that are hot, and
 * optimizing each with all that it calls takes more processor time than the whole run. A young generation that grows
 * at once lets a model's data die there.
 */
export function tuneFor(checks: number): void {
  if (checks < WORTH_TUNING) return;
  // V8 ignores what was compiled under other flags.
  loadAllFunctions();
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inlining --semi-space-growth-factor=16");
}
