import { loadAllFunctions } from "./precompiled.js";

/** Checks of a model on a backend, from which tuning gains more time than it takes. */
const WORTH_TUNING = 100;

const FLAGS = [
  // Thousands of functions get warm and few hot. Optimizing each with all that it calls outlasts the run.
  "--no-turbo-inlining",
  // With these two a model's data dies young. Otherwise V8 may take it for lasting, which doubles the peak memory.
  "--semi-space-growth-factor=16",
  "--no-allocation-site-pretenuring",
];

/** Suits V8 to a run with many checks. */
export function tuneFor(checks: number): void {
  if (checks < WORTH_TUNING) return;
  // V8 ignores what was compiled under other flags.
  loadAllFunctions();
  process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS.join(" "));
}
