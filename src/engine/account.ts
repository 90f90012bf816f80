import type { Effect } from "../language/pack.js";
import type { Backend } from "./backend.js";
import { labelOf } from "./labels.js";
import type { Label } from "./report.js";

/** What one backend says of an op. */
export interface OpAccount {
  backend: string;
  known: boolean;
  evidence: Label;
  advice?: string;
  rules: { rule: string; message: string; fix: string; source: string; effect?: Effect }[];
  kernels: { rule: string; use: string; message: string }[];
}

export function accountOf(backend: Backend, op: string): OpAccount {
  const { id, evidence } = backend.pack;
  const plan = backend.plan(op);
  const rules = plan.granted ? plan.rules : [];
  return {
    backend: id,
    known: plan.granted,
    evidence: labelOf(evidence, backend.target, plan.op),
    advice: plan.granted ? undefined : backend.adviceFor(op),
    rules: rules.map(({ owner = plan.op, name, says, fix = "", source, effect }) => ({
      rule: `${id}/${owner}/${name}`,
      message: says,
      fix,
      source,
      effect,
    })),
    kernels: plan.kernels.map(({ name, use, says }) => ({ rule: `${id}/${plan.op}/${name}`, use, message: says })),
  };
}
