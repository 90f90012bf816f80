/** Gives each node its verdict, with every failed check and the values found. */
import { isCatalogued, opName } from "../model/graph.js";
import type { Backend } from "./backend.js";
import type { CompiledFold, CompiledRule, CompiledText } from "./compiled.js";
import type { ModelFacts, NodeFacts, SubgraphFacts } from "./facts.js";
import type { OpPlan } from "./plan.js";
import type { Found, Hazard, NodeResult, Violation } from "./report.js";

const MAX_ITEMS_SHOWN = 16;
const MAX_TEXT_SHOWN = 200;
const NONE: readonly never[] = Object.freeze([]);

export interface Outcome {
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
  const refusals = new Map<string, Outcome>();
  const hasNewTypes = facts.subgraph.tensors.some(({ type }) => !isCatalogued(type));
  const nodes = facts.nodes.map((node): NodeResult => {
    const op = opName(node.node);
    const plan = backend.plan(op);
    if (!plan.granted && !refusals.has(op)) refusals.set(op, { violations: [missingOp(backend, op)], hazards: NONE });
    let { violations, hazards } = refusals.get(op) ?? judge(backend, plan, node, folds);
    if (hasNewTypes && plan.granted) violations = [...violations, ...newTypes(backend, node)];
    const verdict = verdictOf(violations);
    if (verdict === "unsupported") hazards = NONE;
    return { index: node.index, op, verdict, placement: "none", placementReason: "", violations, hazards };
  });
  return { facts, nodes, folds };
}

export function verdictOf(violations: readonly Violation[]): NodeResult["verdict"] {
  if (violations.length === 0) return "supported";
  return violations.every(({ undecided }) => undecided) ? "unknown" : "unsupported";
}

function judge(backend: Backend, plan: OpPlan, node: NodeFacts, folds: Evaluation["folds"]): Outcome {
  for (const fold of plan.folds) {
    if (!backend.run(fold.when, node)) continue;
    folds.set(node.index, fold);
    node.subgraph.model.hasFolds = true;
    for (const tensor of node.node.outputs) node.subgraph.folded.add(tensor);
    return { violations: NONE, hazards: NONE };
  }
  return backend.withRulesFor(node, plan, (rules) => applyRules(backend, rules, plan.op, node, node.subgraph.model));
}

/** The id of a rule or kernel case as it applies to an op. */
export const idOf = ({ pack }: Backend, op: string, { owner, name }: Pick<CompiledRule, "owner" | "name">): string =>
  `${pack.id}/${owner ?? op}/${name}`;

/** `unmet` names the earlier rules that failed, were undecided or were skipped. */
export const lacksPremise = ({ needs }: CompiledRule, unmet: Set<string>): boolean =>
  needs?.some((name) => unmet.has(name)) ?? false;

export function applyRules(
  backend: Backend,
  rules: CompiledRule[],
  op: string,
  node: NodeFacts | undefined,
  model: ModelFacts,
): Outcome {
  let violations: Violation[] | undefined;
  let hazards: Hazard[] | undefined;
  let unmet: Set<string> | undefined;
  for (const rule of rules) {
    const skipped = unmet !== undefined && lacksPremise(rule, unmet);
    const holds = skipped ? undefined : backend.run<boolean>(rule.holds, node, model);
    if (holds) continue;
    unmet = (unmet ?? new Set()).add(rule.name);
    if (skipped) continue;
    const violation: Violation = {
      rule: idOf(backend, op, rule),
      message: rule.says,
      found: valuesFound(backend, rule, node, model),
      fix: rule.fix ?? "",
      source: rule.source,
    };
    if (holds === undefined) violation.undecided = true;
    if (rule.effect) hazards = [...(hazards ?? NONE), { ...violation, effect: rule.effect }];
    else violations = [...(violations ?? NONE), violation];
  }
  return { violations: violations ?? NONE, hazards: hazards ?? NONE };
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
  if (typeof value === "number") return shortest(value);
  if (typeof value === "string" && value.length > MAX_TEXT_SHOWN) return `${value.slice(0, MAX_TEXT_SHOWN)}...`;
  if (typeof value !== "object" || value === null) return value ?? null;
  const list = value as ArrayLike<unknown>;
  const shown = Array.from({ length: Math.min(list.length, MAX_ITEMS_SHOWN) }, (_, i) => printable(list[i]));
  return list.length > MAX_ITEMS_SHOWN ? [...shown, `and ${list.length - MAX_ITEMS_SHOWN} more`] : shown;
}

/** A float32 with no more digits than it takes to name it: 0.1, not 0.10000000149011612. */
function shortest(value: number): number | string {
  if (!Number.isFinite(value)) return String(value);
  if (Number.isInteger(value) || Math.fround(value) !== value) return value;
  let digits = 6;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return Number(value.toPrecision(digits));
}

function missingOp(backend: Backend, op: string): Violation {
  if (!isCatalogued(op)) return newerThanCatalogue(backend, "op", { code: Number(op.slice(1)) });
  const { id, name, source } = backend.pack;
  return {
    rule: `${id}/${op}/op`,
    message: `${name} does not take this op.`,
    found: {},
    fix: backend.adviceFor(op),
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
    rule: `${pack.id}/all/catalogue`,
    message: `The ${what} is newer than this release's catalogue, so no rule can judge it.`,
    found,
    fix: "Upgrade oprules, or refresh its catalogue from a newer schema.",
    source: pack.source,
    undecided: true,
  };
}
