/** Says how far an op's rules have been tested against the real backend. */
import type { Target } from "../language/pack/pack.js";
import type { Backend } from "./backend.js";
import type { CompiledPack } from "./compiled.js";
import type { Evaluation } from "./evaluate.js";
import type { Label } from "./report.js";

export function labelsOf(backend: Backend, evaluations: Evaluation[]): Label[] {
  // No recording is of a release between known ones.
  const evidence = backend.older.length > 0 ? [] : backend.pack.evidence;
  const ops = new Set<string>();
  for (const { nodes } of evaluations) for (const { op } of nodes) ops.add(op);
  return [...ops].map((op) => ({ ...labelOf(evidence, backend.target, backend.plan(op).op), op }));
}

/** `op` is a key of the pack's ops, or an op that it omits. Of several recordings, the largest is used. */
export function labelOf(evidence: CompiledPack["evidence"], target: Target, op: string): Label {
  let label: Label = { op, probes: 0, agreed: 0, against: "" };
  let numbersChecked = 0;
  for (const { against, covers, ops } of evidence) {
    if (!Object.entries(covers).every(([name, value]) => target[name] === value)) continue;
    const [agreed = 0, probes = 0, computed = 0] = (Object.hasOwn(ops, op) && ops[op]) || [];
    if (probes > label.probes) label = { op, probes, agreed, against };
    numbersChecked = Math.max(numbersChecked, computed);
  }
  return numbersChecked > 0 ? { ...label, numbersChecked } : label;
}
