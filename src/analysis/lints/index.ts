import type { CompiledPack } from "../../engine/compiled.js";
import type { Diagnostic, Pack } from "../../language/pack/pack.js";
import { Logic } from "../logic.js";
import { constantConditions } from "./constant-conditions.js";
import { duplicateIds } from "./duplicate-ids.js";
import { failingExamples } from "./failing-examples.js";
import type { Lint } from "./lint.js";
import { missingFixes } from "./missing-fixes.js";
import { missingMappings, undeclaredFusions } from "./missing-mappings.js";
import { shadowedAlternatives } from "./shadowed-alternatives.js";
import { typeRows } from "./type-rows.js";
import { unusedHelpers } from "./unused-helpers.js";

const LINTS: Lint[] = [
  constantConditions,
  shadowedAlternatives,
  typeRows,
  duplicateIds,
  unusedHelpers,
  missingMappings,
  undeclaredFusions,
  failingExamples,
];

export function lint(pack: Pack, compiled: CompiledPack, { isShipped = false } = {}): Diagnostic[] {
  const subject = { pack, compiled, logic: new Logic() };
  return [...LINTS, ...(isShipped ? [missingFixes] : [])].flatMap((each) => each(subject));
}
