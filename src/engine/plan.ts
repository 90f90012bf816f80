/** Gathers what a pack states about one op on one target. */
import { closestPattern } from "../model/op-pattern.js";
import type { Backend } from "./backend.js";
import type { CompiledDemand, CompiledFold, CompiledKernel, CompiledRule, Statement } from "./compiled.js";

export interface OpPlan {
  /** The key in the pack, which for a custom op may be a prefix. */
  op: string;
  granted: boolean;
  rules: CompiledRule[];
  kernels: CompiledKernel[];
  folds: CompiledFold[];
  demands: CompiledDemand[];
}

/** A statement is parsed once for all the ops and packs that have it. */
const statements = new Map<string, Statement>();

function parse(text: string): Statement {
  let statement = statements.get(text);
  if (!statement) {
    statement = JSON.parse(text) as Statement;
    statements.set(text, statement);
  }
  return statement;
}

export function makePlan(backend: Backend, op: string): OpPlan {
  const { pack } = backend;
  const key = closestPattern(op, pack.ops);
  const plan: OpPlan = { op: key ?? op, granted: false, rules: [], kernels: [], folds: [], demands: [] };
  for (const index of (key && pack.ops[key]) || []) {
    const statement = parse(pack.statements[index] as string);
    if (statement.targetCondition !== undefined && !backend.run(statement.targetCondition)) continue;
    if (statement.kind === "grant") plan.granted = true;
    else if (statement.kind === "rule") plan.rules.push(worded(backend, statement));
    else if (statement.kind === "kernel") plan.kernels.push(statement);
    else if (statement.kind === "fold") plan.folds.push(statement);
    else plan.demands.push(statement);
  }
  return plan;
}

function worded(backend: Backend, rule: CompiledRule): CompiledRule {
  if (rule.saysOnTarget === undefined || backend.brief) return rule;
  return { ...rule, says: backend.run<string>(rule.saysOnTarget) ?? rule.says };
}
