/** Reads a project's config file. */

import path from "node:path";
import { Diagnostics, RuleError } from "../language/diagnostics.js";
import { checkOpName } from "../language/pack/selection.js";
import type { BudgetSpec, ConfigFile } from "../language/schema/config.generated.js";
import { namesIn, placeOf } from "../language/yaml/places.js";
import { readValid } from "../language/yaml/validate.js";
import { TFLITE } from "../model/tflite/catalogue.js";
import type { Budget } from "../report/gate/gate.js";
import { PLAIN } from "../report/style.js";
import { formatDiagnostics } from "../report/text/diagnostics.js";
import { UsageError } from "./errors.js";
import { readText } from "./files.js";

/** A budget with what it applies to; all, where a list is left out. */
export interface ScopedBudget extends Budget {
  models?: string[];
  targets?: string[];
}

/** The file's settings, with its paths made relative to the working folder. */
export interface Config extends Pick<ConfigFile, "baseline" | "failOn" | "site"> {
  file?: string;
  models?: string[];
  targets?: string[];
  rules?: string[];
  budgets?: ScopedBudget[];
}

const MAX_MIB = 1;

const listOf = (value: string | string[] | undefined): string[] | undefined =>
  typeof value === "string" ? [value] : value;

export function readConfig(file: string): Config {
  const diagnostics = new Diagnostics();
  const written = readValid<ConfigFile>({ file, text: readText(file, MAX_MIB) }, "config", diagnostics);
  const resolve = (name: string): string => (path.isAbsolute(name) ? name : path.join(path.dirname(file), name));
  const readBudget = (spec: BudgetSpec): ScopedBudget => {
    diagnostics.attemptEach(namesIn(spec, "allowFallback"), (op) => checkOpName(op, TFLITE));
    if (typeof spec.minDelegated === "number")
      throw new RuleError(
        placeOf(spec, "minDelegated"),
        "A bare number could be a fraction or a percentage. Write the share with its sign, as 90%.",
      );
    const minDelegated = spec.minDelegated === undefined ? undefined : Number.parseFloat(spec.minDelegated);
    return { ...spec, minDelegated, models: listOf(spec.models)?.map(resolve), targets: listOf(spec.targets) };
  };
  const budgets = diagnostics.attemptEach(written?.budgets ?? [], readBudget);
  if (!written || diagnostics.hasErrors)
    throw new UsageError(`The config file has mistakes.\n${formatDiagnostics(diagnostics.list(), PLAIN).trimEnd()}`);
  return {
    ...written,
    file,
    models: listOf(written.models)?.map(resolve),
    targets: listOf(written.targets),
    rules: listOf(written.rules)?.map(resolve),
    baseline: written.baseline && resolve(written.baseline),
    budgets,
  };
}
