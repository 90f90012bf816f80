/** Finds the budgets that apply to a result. */
import fs from "node:fs";
import path from "node:path";
import type { Backend } from "../engine/backend.js";
import type { Budget } from "../report/gate/gate.js";
import type { ScopedBudget } from "./config.js";
import { UsageError, unknownChoice } from "./errors.js";
import { findFiles } from "./models/find.js";
import type { Packs } from "./packs/packs.js";
import { backendIdOf, readSpec } from "./targets.js";

export type BudgetsFor = (file: string, backend: Backend) => Budget[];

/** A budget whose models or backend do not exist is an error: it would guard nothing. */
export async function resolveBudgets(budgets: ScopedBudget[], packs: Packs, backends: Backend[]): Promise<BudgetsFor> {
  const resolved = await Promise.all(
    budgets.map(async (budget) => ({
      budget,
      files: budget.models && (await filesOf(budget.models)),
      backends: budget.targets ? await matching(budget.targets, packs, backends) : backends,
    })),
  );
  return (file, backend) =>
    resolved
      .filter((each) => each.backends.includes(backend) && (each.files?.has(path.resolve(file)) ?? true))
      .map(({ budget }) => budget);
}

async function filesOf(models: string[]): Promise<Set<string>> {
  const { files, errors } = await findFiles(models);
  const missing = errors[0]?.model ?? files.find((file) => !fs.existsSync(file));
  if (missing) throw new UsageError(`A budget in the config file names ${missing}, which matches no model.`);
  return new Set(files.map((file) => path.resolve(file)));
}

async function matching(specs: string[], packs: Packs, backends: Backend[]): Promise<Backend[]> {
  const matched: Backend[] = [];
  for (const spec of specs) {
    if (!packs.ids.includes(backendIdOf(spec)))
      throw await unknownChoice("backend in a budget:", backendIdOf(spec), packs.ids);
    for (const backend of backends.filter(({ pack }) => pack.id === backendIdOf(spec))) {
      const settings = Object.entries((await readSpec(spec, backend.pack)).values);
      if (settings.every(([name, value]) => backend.settings[name] === value)) matched.push(backend);
    }
  }
  return matched;
}
