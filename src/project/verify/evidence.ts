/** A pack's evidence/ folder. */
import fs from "node:fs";
import path from "node:path";
import { type Archive, MAX_MODEL_BYTES, packArchive, unpackArchive } from "../../conformance/evidence/archive.js";
import type { Subject } from "../../conformance/subject.js";
import { type ObservedModel, type Terms, verify } from "../../conformance/verification.js";
import { Diagnostics } from "../../language/diagnostics.js";
import { readEvidenceFile } from "../../language/evidence/evidence.js";
import { Fingerprints } from "../../language/evidence/fingerprint.js";
import type { EvidenceFile, RecordingSummary } from "../../language/schema/evidence.generated.js";
import { UsageError } from "../errors.js";
import { writeAtomically } from "../files.js";
import { type Folder, readFiles } from "../packs/files.js";

const ARCHIVE = "evidence/probes.br";

export function readArchive({ dir, shown }: Folder): Archive {
  const file = path.join(dir, ARCHIVE);
  return fs.existsSync(file) ? unpackArchive(fs.readFileSync(file), `${shown}/${ARCHIVE}`) : new Map();
}

/** Adds a recording, or replaces the one of its name. A recording that is gone from the index leaves the archive too. */
export function saveEvidence(
  folder: Folder,
  subject: Subject,
  name: string,
  cases: ObservedModel[],
  { against, method, ...terms }: Terms & Pick<RecordingSummary, "against" | "method">,
): void {
  const large = cases.find(({ bytes }) => bytes.length > MAX_MODEL_BYTES);
  if (large)
    throw new UsageError(
      `Evidence holds whole models, of at most ${MAX_MODEL_BYTES >> 20} MiB each. ${large.name} is larger.`,
    );
  if (cases.length === 0) throw new UsageError("No model was compared, so there is no evidence to save.");
  const { pack, backend } = subject;
  const old = readEvidenceFile(readFiles(folder), new Diagnostics());
  const others = old?.backend === pack.id ? old.recordings : {};
  const kept = [...readArchive(folder)].filter(([each]) => Object.hasOwn(others, each));
  const packed = packArchive(new Map(kept).set(name, cases));

  // The figures come from the archive as it will be replayed, in which equal models are one.
  const { compared, agreement, coverage, ops, computed } = verify(
    subject,
    unpackArchive(packed, ARCHIVE).get(name) ?? [],
    terms,
  );
  const fingerprints = new Fingerprints(pack);
  const summary: RecordingSummary = {
    against,
    method,
    parameters: backend.target,
    observes: terms.observes,
    models: compared.length,
    agreement,
    checks: coverage.checks,
    ops: Object.fromEntries(
      [...ops.keys()]
        .sort()
        .map((op) => [
          op,
          { agree: 0, total: 0, ...ops.get(op), numbersChecked: computed.get(op), logic: fingerprints.of(op) },
        ]),
    ),
  };
  const index: EvidenceFile = { format: 1, backend: pack.id, recordings: { ...others, [name]: summary } };
  // One line for each op keeps diffs readable.
  const text = JSON.stringify(index, null, 2).replace(/\{\n\s+"agree"[^}]*\}/g, (tally) => tally.replace(/\s+/g, " "));
  writeAtomically(path.join(folder.dir, ARCHIVE), packed);
  writeAtomically(path.join(folder.dir, "evidence/index.json"), `${text}\n`);
}
