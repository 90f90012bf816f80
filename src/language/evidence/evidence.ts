/** Reads what a pack was measured against, and works out the ops for which that still holds. */
import type { Diagnostics } from "../diagnostics.js";
import { BOOL } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Layer, PackFile } from "../pack/layers.js";
import type { Evidence, Pack, PackOracle } from "../pack/pack.js";
import type { EvidenceFile } from "../schema/evidence.generated.js";
import { readValid } from "../yaml/validate.js";
import { Fingerprints } from "./fingerprint.js";

export function readOracles({ backend }: Layer, scope: Scope, diagnostics: Diagnostics): PackOracle[] {
  return diagnostics.attemptEach(backend.oracles ?? [], (spec) => ({
    name: spec.name,
    label: spec.label,
    when: spec.when === undefined ? undefined : readFormula(spec, "when", scope, BOOL),
    observes: spec.observes ?? "verdict",
    screens: spec.screens ?? false,
  }));
}

export function readEvidenceFile(files: PackFile[], diagnostics: Diagnostics): EvidenceFile | undefined {
  const file = files.find(({ name }) => name === "evidence/index");
  return file && readValid<EvidenceFile>(file, "evidence", diagnostics);
}

/** `own` is the pack's own layer: one that extends another earns its labels itself, and so does a renamed copy. */
export function readEvidence(own: Layer, pack: Omit<Pack, "evidence">, diagnostics: Diagnostics): Evidence[] {
  const index = readEvidenceFile(own.files, diagnostics);
  if (index?.backend !== pack.id) return [];
  const fingerprints = new Fingerprints(pack);
  for (const op of pack.ops.keys()) fingerprints.of(op);
  // A parameter that only placement or the build reads does not change what an op's rules say.
  const telling = Object.entries(pack.parameters).filter(
    ([name, { type }]) => type === "version" || fingerprints.parameters.has(name),
  );
  return Object.entries(index.recordings).map(([name, recording]) => {
    const measured = Object.entries(recording.ops);
    const current = measured.filter(([op, { logic }]) => logic === fingerprints.of(op));
    return {
      ...recording,
      name,
      covers: Object.fromEntries(
        telling.map(([key, parameter]) => [key, recording.parameters[key] ?? parameter.default]),
      ),
      ops: Object.fromEntries(
        current.map(([op, { agree, total, numbersChecked = 0 }]) => [op, [agree, total, numbersChecked]]),
      ),
      changed: measured.filter((entry) => !current.includes(entry)).map(([op]) => op),
    };
  });
}
