import type { Effect } from "../language/pack/pack.js";
import { parseOpName } from "../model/op-pattern.js";
import type { Backend } from "./backend.js";
import type { CompiledText } from "./compiled.js";
import type { NodeFacts } from "./conditions/facts.js";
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
  const anyNode = { present: true, op: parseOpName(op).op } as NodeFacts;
  const applying = <T extends CompiledText>(list: T[]): T[] =>
    list.filter(
      ({ mayApply }) => plan.granted && (mayApply === undefined || backend.start(mayApply, anyNode) !== false),
    );
  return {
    backend: id,
    known: plan.granted,
    evidence: labelOf(evidence, backend.target, plan.op),
    advice: plan.granted ? undefined : backend.adviceFor(op),
    rules: applying(plan.rules).map((rule) => ({
      rule: ruleIdOf(backend, plan.op, rule),
      message: rule.says,
      fix: rule.fix ?? "",
      source: rule.source,
      effect: rule.effect,
    })),
    kernels: applying(plan.kernels).map((each) => ({
      rule: ruleIdOf(backend, plan.op, each),
      use: each.use,
      message: each.says,
    })),
  };
}
