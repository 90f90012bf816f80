/** Finds the ops that a generated resolver must register. */

import type { Backend } from "../../engine/backend.js";
import type { Pack } from "../../language/pack/pack.js";
import { opName } from "../../model/op-pattern.js";
import { UsageError } from "../errors.js";
import { findFiles, forModelsInFile } from "./find.js";

export interface ResolverOps {
  ops: Set<string>;
  /** A line for each op that the pack cannot register for this target. */
  problems: string[];
}

/** `models` are paths, folders or globs. A resolver that missed a model would fail on the device, so all must be read. */
export async function resolverOps(models: string[], { id, linking }: Pack, backend: Backend): Promise<ResolverOps> {
  if (!linking.resolver) throw new UsageError(`The pack ${id} has no resolver, so --model does not apply to it.`);
  const { files, errors } = await findFiles(models);
  const firstUse = new Map<string, string>();
  for (const file of files) {
    const outcome = forModelsInFile(file, (graph, model) =>
      graph.subgraphs.flatMap(({ nodes }) => nodes.map((node) => ({ op: opName(node), model }))),
    );
    errors.push(...outcome.errors);
    for (const { op, model } of outcome.results) if (!firstUse.has(op)) firstUse.set(op, model);
  }
  if (errors.length > 0) throw new UsageError(errors.map(({ model, message }) => `${model}: ${message}`).join("\n"));
  const problems = [...firstUse].flatMap(([op, model]) => {
    if (!backend.plan(op).granted) return `${model}: ${id} has no kernel for ${op}. ${backend.adviceFor(op)}`.trim();
    return linking.registrations.has(op) ? [] : `${model}: No block of ${id} has a register entry for ${op}.`;
  });
  return { ops: new Set(firstUse.keys()), problems };
}
