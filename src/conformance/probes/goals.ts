/** What the probes of a pack should show: each check from both sides, and each row of a `types` table. */
import { checkGraph, factsOf } from "../../engine/check.js";
import type { NodeFacts } from "../../engine/conditions/facts.js";
import type { Result } from "../../engine/report.js";
import { descendants } from "../../language/expression/expr.js";
import type { Place, Rule, TypeRow } from "../../language/pack/pack.js";
import type { Graph } from "../../model/graph.js";
import { appliesToTarget, type Subject } from "../subject.js";
import { allOf, type Distance, distanceTo, edgesOf } from "./distance.js";

export interface Goal {
  /** The same for all the ops that share the rule. */
  key: string;
  /** `fails` is the rule failing alone; `beside` is that with one operand's type off a row; `edge` is at a limit. */
  side: "fails" | "passes" | "row" | "beside" | "edge";
  rule: Rule;
  place: Place;
  distance: NonNullable<Distance>;
}

const MAX_EDGES = 8;

/** A model with the pack's verdict on it. */
export interface Trial {
  graph: Graph;
  result: Result;
}

export const trialOf = ({ backend }: Subject, graph: Graph, name = ""): Trial => ({
  graph,
  result: checkGraph(backend, graph, name),
});

/** The goals of each op that the pack grants on this target. A check that no node could fail there has none. */
export function goalsOf(subject: Subject, wanted: (op: string) => boolean): Map<string, Goal[]> {
  const granted = [...subject.pack.ops.values()].filter(({ op }) => wanted(op) && subject.backend.plan(op).granted);
  return new Map(
    granted.map(({ op, rules }) => [
      op,
      [...rules, ...subject.pack.modelRules.filter(({ ofLoader }) => !ofLoader)].flatMap((rule) =>
        ruleGoals(subject, rule),
      ),
    ]),
  );
}

function ruleGoals(subject: Subject, rule: Rule): Goal[] {
  // No oracle sees a driver's choice.
  if (!appliesToTarget(subject, rule) || rule.effect === "driver-decides") return [];
  const applies = distanceTo(subject, rule.when?.expr);
  const fails = allOf(applies, distanceTo(subject, rule.check.expr, false));
  if (!fails) return [];
  const goal = (side: Goal["side"], place: Place, distance: Distance): Goal[] =>
    distance ? [{ key: `${rule.id} ${side} ${place.line}:${place.column}`, side, rule, place, distance }] : [];
  const rows = (rule.types ?? []).flatMap((row) => {
    const [when, misfits] = [distanceTo(subject, row.when?.expr), misfitsOf(rule, row)];
    const beside = when && ((node: NodeFacts): number => Math.max(misfits(node) - 1, 0));
    return [
      ...goal("row", row.place, allOf(applies, when, misfits)),
      ...goal("beside", row.place, allOf(fails, beside)),
    ];
  });
  const edges = edgesOf(subject, rule.check.expr)
    .slice(0, MAX_EDGES)
    .flatMap((edge, i) => goal("edge", { ...rule.place, column: i }, allOf(applies, distanceTo(subject, edge))));
  const passes = allOf(applies, distanceTo(subject, rule.check.expr));
  return [...goal("fails", rule.place, fails), ...goal("passes", rule.place, passes), ...rows, ...edges];
}

/** Counts the entries of a row that a node's types do not fit. */
function misfitsOf({ check }: Rule, row: TypeRow): (node: NodeFacts) => number {
  const named = descendants(check.expr).filter((expr) => expr.kind === "operand");
  const entries = Object.entries(row.operands).map(([name, types]) => {
    const { side = name as "inputs" | "outputs", index } = named.find((expr) => expr.name === name) ?? {};
    return { side, index, types };
  });
  return (node) =>
    entries.filter(({ side, index, types }) =>
      node[side].some((tensor, i) => (index ?? i) === i && tensor.present && !types.includes(tensor.type ?? "")),
    ).length;
}

/** 0 if this node of the first subgraph shows the goal, with nothing else in the way of what an oracle would see. */
export function shortfall(
  { backend }: Subject,
  { side, rule, distance }: Goal,
  { graph, result }: Trial,
  index: number,
): number {
  const node = factsOf(graph, backend).subgraphs[0]?.nodes[index];
  const nodes = result.subgraphs[0]?.nodes ?? [];
  const own = nodes[index];
  if (!node || !own) return Number.POSITIVE_INFINITY;
  // One refusal fails a whole model, and one hazard a whole delegate.
  const refusals = (result.placement === "partition" ? [own] : nodes).flatMap((each) => each.violations);
  const hazards = [...result.hazards, ...nodes.flatMap((each) => each.hazards)].filter(
    ({ effect }) => effect === rule.effect,
  );
  const findings = [...result.violations, ...refusals, ...hazards];
  const others = findings.filter((each) => each.rule !== rule.id).length;
  const failed = findings.some((each) => each.rule === rule.id && !each.undecided);
  const folded = backend.plan(own.op).folds.some(({ when }) => backend.run(when, node));
  const passed = findings.length === others;
  const met = !folded && { fails: failed, beside: failed, passes: passed, row: passed, edge: failed || passed }[side];
  return others + Math.max(distance(node), met ? 0 : 0.5);
}
