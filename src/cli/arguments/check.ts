/** What one run of `rules check` is to do: its flags, laid over the config file. */

import type { BaselineFile } from "../../project/baseline-file.js";
import type { ScopedBudget } from "../../project/config.js";
import { UsageError } from "../../project/errors.js";
import { loadConfig } from "../../project/open.js";
import { GATES, type Policy } from "../../report/gate/gate.js";
import { type Destination, readDestinations } from "../outputs.js";
import { choice, PACK_FLAGS, parseArguments } from "./parse.js";

const FLAGS = {
  ...PACK_FLAGS,
  format: { type: "string", default: "text" },
  output: { type: "string", multiple: true },
  "fail-on": { type: "string" },
  baseline: { type: "string" },
  "update-baseline": { type: "boolean", default: false },
  config: { type: "string" },
  "no-config": { type: "boolean" },
  site: { type: "string" },
  watch: { type: "boolean", default: false },
} as const;

export interface Settings {
  /** The config file that was read. */
  config?: string;
  models: string[];
  targets: string[];
  rules: string[];
  /** Whether the rule files get their full check, with lints and examples. */
  lint: boolean;
  destinations: Destination[];
  /** Left out for the default of a named backend, which a budget replaces. */
  failOn: Policy["failOn"];
  budgets: ScopedBudget[];
  baseline?: BaselineFile;
  updating: boolean;
  site?: string;
  watch: boolean;
}

export async function readSettings(args: string[]): Promise<Settings> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const config = values["no-config"] ? {} : await loadConfig(values.config);
  const updating = values["update-baseline"];
  const baselineFile = values.baseline ?? config.baseline;
  const gate = values["fail-on"] === undefined ? config.failOn : await choice("gate", values["fail-on"], GATES);
  if (baselineFile === undefined && (updating || gate === "regression"))
    throw new UsageError(
      `${updating ? "--update-baseline" : "The regression gate"} needs a file: add --baseline FILE.`,
    );
  if (values.site !== undefined && !/^(https?|file):\/\//.test(values.site))
    throw new UsageError("--site takes an address that starts with https://, http:// or file://.");
  const baseline =
    baselineFile === undefined
      ? undefined
      : new (await import("../../project/baseline-file.js")).BaselineFile(baselineFile, updating);
  const models = positionals.length > 0 ? positionals : (config.models ?? baseline?.models ?? []);
  if (baseline && models.length === 0)
    throw new UsageError("A baseline is about models. Name them, here or in the config file.");
  const targets = values.backend ?? config.targets ?? baseline?.targets ?? [];
  const budgets = config.budgets ?? [];
  if (budgets.length > 0 && targets.length === 0) throw new UsageError("The config file has budgets but no targets.");
  return {
    config: config.file,
    models,
    targets,
    rules: values.rules ?? config.rules ?? [],
    lint: positionals.length === 0,
    destinations: await readDestinations(values.format, values.output ?? []),
    failOn: updating ? "never" : (gate ?? (baseline ? "regression" : targets.length > 0 ? undefined : "never")),
    budgets,
    baseline,
    updating,
    site: values.site ?? config.site,
    watch: values.watch,
  };
}
