/** Suits V8 to a run with many checks, a check being one model on one backend. */
import { loadAllFunctions } from "../project/packs/prebuilt.js";

/** With fewer, tuning takes more time than it gains. */
const MANY_CHECKS = 100;
/** With these a model's data dies young. Otherwise V8 may take it for lasting, which doubles the peak memory. */
const COLLECTION = "--semi-space-growth-factor=16 --no-allocation-site-pretenuring";
/** Up to here, optimizing each of a thousand warm functions with all that it calls would outlast the run. */
const LONG_RUN = 5000;

export function tuneFor(checks: number): void {
  if (checks < MANY_CHECKS) return;
  // V8 ignores what was compiled under other flags.
  loadAllFunctions();
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString(checks < LONG_RUN ? `${COLLECTION} --no-turbo-inlining` : COLLECTION);
}
