/** Gives each node its verdict, with every failed check and the values found. */

import { shortestFloat32 } from "../model/float.js";
import { isCatalogued } from "../model/graph.js";
import { ANY_COMPOSITE, closestPattern, fullOpName, isCompositeOp, ownName } from "../model/op-pattern.js";
import type { Backend } from "./backend.js";
import { builtInRuleId } from "./built-in-rules.js";
import type { CompiledFold, CompiledRule, CompiledText } from "./compiled.js";
import type { ModelFacts, NodeFacts, SubgraphFacts } from "./conditions/facts.js";
import type { Maybe } from "./conditions/runtime.js";
import type { OpPlan } from "./plan.js";
import type { Found, Hazard, NodeResult, Violation } from "./report.js";

const MAX_ITEMS_SHOWN = 16;
const MAX_TEXT_SHOWN = 200;
const NONE: readonly never[] = Object.freeze([]);

export interface RuleResults {
  violations: readonly Violation[];
  hazards: readonly Hazard[];
}

/** A subgraph's verdicts, before any node is placed. */
export interface Evaluation {
  facts: SubgraphFacts;
  nodes: NodeResult[];
  /** By node index. */
  folds: Map<number, CompiledFold>;
}

export function evaluate(backend: Backend, model: ModelFacts): Evaluation[] {
  model.hasFolds = false;
  for (const { folded } of model.subgraphs) if (folded.size > 0) folded.clear();
  return model.subgraphs.map((subgraph) => evaluateSubgraph(backend, subgraph));
}

function evaluateSubgraph(backend: Backend, facts: SubgraphFacts): Evaluation {
  const folds = new Map<number, CompiledFold>();
  // Nodes of one unknown op share an outcome, since a huge model may have very many.
  const refusals = new Map<string, RuleResults>();
  const hasNewTypes = facts.subgraph.tensors.some(({ type }) => !isCatalogued(type));
  const nodes = facts.nodes.map((node): NodeResult => {
    const op = backend.opOf(node);
    const name = fullOpName(node.node);
    const plan = backend.plan(op);
    if (!plan.granted && !refusals.has(name))
      refusals.set(name, { violations: [missingOp(backend, name)], hazards: NONE });
    let { violations, hazards } = refusals.get(name) ?? judge(backend, plan, node, folds);
    if (hasNewTypes && plan.granted) violations = [...violations, ...newTypes(backend, node)];
    const verdict = verdictOf(violations);
    const { index } = node;
    const result: NodeResult = {
      index,
      op,
      layer: "",
      verdict,
      placement: "none",
      placementReason: "",
      violations,
      hazards,
    };
    if (verdict === "unsupported") deferHazards(result);
    return result;
  });
  return { facts, nodes, folds };
}

/** The hazards of a node that the backend does not run cannot strike yet. */
export function deferHazards(node: NodeResult): void {
  if (node.hazards.length === 0) return;
  const certain = node.hazards.filter(({ undecided, effect }) => !undecided && effect !== "driver-decides");
  if (certain.length > 0) node.latentHazards = certain;
  node.hazards = NONE;
}

export function verdictOf(violations: readonly Violation[]): NodeResult["verdict"] {
  if (violations.length === 0) return "supported";
  return violations.every(({ undecided }) => undecided) ? "unknown" : "unsupported";
}

function judge(backend: Backend, plan: OpPlan, node: NodeFacts, folds: Evaluation["folds"]): RuleResults {
  for (const fold of plan.folds) {
    if (!backend.run(fold.when, node)) continue;
    folds.set(node.index, fold);
    node.subgraph.model.hasFolds = true;
    for (const tensor of node.node.outputs) node.subgraph.folded.add(tensor);
    return { violations: NONE, hazards: NONE };
  }
  return applyRules(backend, plan.rules, plan.op, node, node.subgraph.model);
}

/** The id of a rule or kernel case as it applies to an op. */
export const ruleIdOf = (
  { pack }: Backend,
  op: string,
  { owner, name }: Pick<CompiledRule, "owner" | "name">,
): string => `${pack.id}/${owner ?? op}/${name}`;

/** `skipped`: a rule that it needs did not pass. */
export type RuleOutcome = "passed" | "failed" | "undecided" | "skipped";

/** Runs rules in order on a node, or on the model alone, and tells `report` how each came out. */
export function runRules(
  backend: Backend,
  rules: CompiledRule[],
  node: NodeFacts | undefined,
  model: ModelFacts,
  report: (rule: CompiledRule, outcome: RuleOutcome) => void,
): void {
  let unmet: string[] | undefined;
  for (const rule of rules) {
    const skipped = unmet?.some((name) => rule.needs?.includes(name));
    const holds = skipped ? undefined : outcomeOf(backend, rule, node, model);
    if (!holds) unmet = [...(unmet ?? NONE), rule.name];
    report(rule, holds ? "passed" : skipped ? "skipped" : holds === false ? "failed" : "undecided");
  }
}

function outcomeOf(
  backend: Backend,
  rule: CompiledRule,
  node: NodeFacts | undefined,
  model: ModelFacts,
): Maybe<boolean> {
  const verdict = backend.judgeFlex(rule, node)?.verdict;
  if (!verdict) return backend.run<boolean>(rule.holds, node, model);
  return verdict === "unknown" ? undefined : verdict === "supported";
}

/** A rule as a report shows it. */
export function describeRule(backend: Backend, op: string, rule: CompiledText, found: Found): Violation {
  const { says: message, fix = "", advice, source } = rule;
  return { rule: ruleIdOf(backend, op, rule), message, found, fix, ...(advice && { advice }), source };
}

export function applyRules(
  backend: Backend,
  rules: CompiledRule[],
  op: string,
  node: NodeFacts | undefined,
  model: ModelFacts,
): RuleResults {
  const results: RuleResults = { violations: NONE, hazards: NONE };
  runRules(backend, rules, node, model, (rule, outcome) => {
    const lifted = outcome === "skipped" ? undefined : backend.judgeFlex(rule, node);
    if (lifted) {
      results.violations = [...results.violations, ...lifted.violations];
      results.hazards = [...results.hazards, ...lifted.hazards];
    }
    if (lifted || outcome === "passed" || outcome === "skipped") return;
    const violation = describeRule(backend, op, rule, valuesFound(backend, rule, node, model));
    if (outcome === "undecided") violation.undecided = true;
    if (rule.effect) results.hazards = [...results.hazards, { ...violation, effect: rule.effect }];
    else results.violations = [...results.violations, violation];
  });
  return results;
}

export function valuesFound(
  backend: Backend,
  { found }: CompiledText,
  node: NodeFacts | undefined,
  model?: ModelFacts,
): Found {
  const values: Found = {};
  if (backend.brief) return values;
  for (const [label, code] of found) values[label] = printable(backend.run(code, node, model));
  return values;
}

function printable(value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "number") return Number.isInteger(value) ? value : shortestFloat32(value);
  if (typeof value === "string" && value.length > MAX_TEXT_SHOWN) return `${value.slice(0, MAX_TEXT_SHOWN)}...`;
  if (typeof value !== "object" || value === null) return value ?? null;
  const list = value as ArrayLike<unknown>;
  const shown = Array.from({ length: Math.min(list.length, MAX_ITEMS_SHOWN) }, (_, i) => printable(list[i]));
  return list.length > MAX_ITEMS_SHOWN ? [...shown, `and ${list.length - MAX_ITEMS_SHOWN} more`] : shown;
}

function missingOp(backend: Backend, op: string): Violation {
  if (!isCatalogued(op)) return newerThanCatalogue(backend, "op", { code: Number(op.slice(1)) });
  const { id, name, source, advice, opTopics } = backend.pack;
  const topic = opTopics[closestPattern(op, advice) ?? "all"];
  return {
    rule: builtInRuleId(id, "op", isCompositeOp(op) ? ANY_COMPOSITE : op),
    message: `${name} does not take this op.`,
    found: isCompositeOp(op) ? { name: printable(ownName(op)) } : {},
    fix: backend.adviceFor(op),
    ...(topic && { advice: topic }),
    source,
  };
}

function newTypes(backend: Backend, { inputs, outputs }: NodeFacts): Violation[] {
  const newer = [...inputs, ...outputs].find((operand) => operand.present && operand.type === undefined);
  return newer?.present
    ? [newerThanCatalogue(backend, "tensor type", { code: Number(newer.tensor.type.slice(1)) })]
    : [];
}

function newerThanCatalogue({ pack }: Backend, what: string, found: Found): Violation {
  return {
    rule: builtInRuleId(pack.id, "catalogue"),
    message: `The ${what} is newer than this release's catalogue, so no rule can judge it.`,
    found,
    fix: "Upgrade oprules, or refresh its catalogue from a newer schema.",
    source: pack.source,
    undecided: true,
  };
}
