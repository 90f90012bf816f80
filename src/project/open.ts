/** Finds the project in the working folder: its config file and its packs. */
import fs from "node:fs";
import type { Config } from "./config.js";
import { UsageError } from "./errors.js";
import { Packs } from "./packs/packs.js";

const CONFIG_NAMES = ["oprules.yaml", "oprules.yml", "oprules.json"];

export async function loadConfig(named?: string): Promise<Config> {
  const found = named === undefined ? CONFIG_NAMES.filter((name) => fs.existsSync(name)) : [named];
  if (found.length > 1) throw new UsageError(`Keep only one of ${found.join(" and ")}, or name one with --config.`);
  return found[0] === undefined ? {} : (await import("./config.js")).readConfig(found[0]);
}

/** The packs for any command: those that `--rules` names, or else the config file. */
export async function openPacks(rules: string[] | undefined): Promise<Packs> {
  return Packs.open(rules ?? (await loadConfig()).rules);
}
