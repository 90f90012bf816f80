import type { Effect } from "../language/pack/pack.js";
import type { Backend } from "./backend.js";
import { ruleIdOf } from "./evaluate.js";
import { labelOf } from "./labels.js";
import type { Label } from "./report.js";

/** What one backend says of an op. */
export interface OpSummary {
  backend: string;
  known: boolean;
  evidence: Label;
  advice?: string;
  rules: { rule: string; message: string; fix: string; source: string; effect?: Effect }[];
  kernels: { rule: string; use: string; message: string }[];
}

export function summarizeOp(backend: Backend, op: string): OpSummary {
  const { id, evidence } = backend.pack;
  const plan = backend.plan(op);
  const rules = plan.granted ? plan.rules : [];
  return {
    backend: id,
    known: plan.granted,
    evidence: labelOf(evidence, backend.target, plan.op),
    advice: plan.granted ? undefined : backend.adviceFor(op),
    rules: rules.map((rule) => ({
      rule: ruleIdOf(backend, plan.op, rule),
      message: rule.says,
      fix: rule.fix ?? "",
      source: rule.source,
      effect: rule.effect,
    })),
    kernels: plan.kernels.map((each) => ({
      rule: ruleIdOf(backend, plan.op, each),
      use: each.use,
      message: each.says,
    })),
  };
}
