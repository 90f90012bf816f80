/** Runs the ordinary cases through the engine, for each op and recipe on each target of a backend. */
import { Backend } from "../../../engine/backend.js";
import { builtInRuleId } from "../../../engine/built-in-rules.js";
import { checkGraph } from "../../../engine/check.js";
import type { CompiledPack } from "../../../engine/compiled.js";
import { availabilityBlockers } from "../../../engine/placement/blockers.js";
import type { Result } from "../../../engine/report.js";
import type * as Data from "../../../language/schema/matrix.generated.js";
import type { Graph } from "../../../model/graph.js";
import { type Answer, Answers, answerOf, untried } from "./answer.js";
import type { OpCases } from "./cases.js";

const NO_CASE = "No common layer becomes this op, so only its conditions can tell.";
const CHECKS_NOTHING = "This target checks nothing: it passes every model, whether or not that runs.";

const hasNoRules = ({ status, rules }: Data.Cell): boolean => status === "supported" && rules.length === 0;

/** The answer to every question, on a target that lacks the backend or that has no rules. */
export function answerOfTarget(backend: Backend, { ops }: Data.Backend, target: number): Answer | undefined {
  const { violation } = availabilityBlockers(backend)[0] ?? {};
  if (violation) return untried("no", { rule: violation.rule, says: violation.message, fix: violation.fix });
  const checksNothing = Object.values(ops).every(({ cells }) => hasNoRules(cells[target] as Data.Cell));
  return checksNothing ? untried("unknown", { says: CHECKS_NOTHING }) : undefined;
}

function withoutCases(cell: Data.Cell, { rules }: Data.Backend): Answer {
  if (hasNoRules(cell)) return { status: "yes", nodes: 0, failed: [] };
  if (cell.status !== "unsupported") return untried("unknown", { says: NO_CASE });
  const fatal = cell.rules.map((index) => rules[index] as Data.Rule);
  const {
    id: rule,
    says = "No node can meet its conditions.",
    fix,
    effect,
    types,
  } = fatal.find((each) => !each.effect) ?? fatal[0] ?? {};
  // The backend may take a node for all that it is bound to go wrong.
  if (effect) return { ...untried("unknown", { says: NO_CASE }), hazard: { rule, says, fix, effect } };
  return untried("no", { rule, says: types ? "No row of its type table applies to this target." : says, fix });
}

/** `byRecipe` has the cases of each op. */
export function answerOps(pack: CompiledPack, column: Data.Backend, byRecipe: Map<string, OpCases>[]): Answers {
  const answers = new Answers();
  for (const [i, { parameters }] of column.targets.entries()) {
    const backend = new Backend(pack, parameters, { brief: true });
    const outcomes = Object.entries(column.ops).map(([op, { cells }]) => [op, cells[i] as Data.Cell] as const);
    const ofTarget = answerOfTarget(backend, column, i);
    const results = new Map<Graph, Result>();
    const resultOf = (graph: Graph): Result =>
      results.get(graph) ?? (results.set(graph, checkGraph(backend, graph, "")).get(graph) as Result);

    const answer = (op: string, cell: Data.Cell, { cases = [] }: Partial<OpCases> = {}): Answer => {
      if (ofTarget) return ofTarget;
      if (!backend.plan(op).granted) {
        const [rule, fix] = [builtInRuleId(pack.id, "op", op), backend.adviceFor(op) || undefined];
        return untried("no", { rule, says: `${pack.name} does not take this op.`, fix });
      }
      if (cases.length === 0) return withoutCases(cell, column);
      return answerOf(backend, cases, resultOf);
    };
    for (const [op, cell] of outcomes)
      answers.add(
        op,
        byRecipe.map((cases) => answer(op, cell, cases.get(op))),
      );
  }
  return answers;
}
