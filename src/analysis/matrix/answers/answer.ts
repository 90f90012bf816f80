/** Yes, Limits or No: what a backend makes of some nodes, with the rule that matters most. */
import type { Backend } from "../../../engine/backend.js";
import { parseRuleId } from "../../../engine/built-in-rules.js";
import type { Hazard, NodeResult, Result, Violation } from "../../../engine/report.js";
import type { Graph, Tensor } from "../../../model/graph.js";
import type { Case } from "./cases.js";

export interface Note {
  rule?: string;
  says: string;
  fix?: string;
  /** A layer that meets it. */
  layer?: string;
}

export interface Answer {
  status: "yes" | "limits" | "no" | "unknown";
  /** How many nodes were judged, and the places among them of those that did not pass. */
  nodes: number;
  failed: number[];
  /** Why it is not `yes`: the rule that most of the nodes fail. */
  limit?: Note;
  hazard?: Note & Pick<Hazard, "effect">;
  /** Where the pack picks kernels. */
  kernel?: "optimized" | "mixed" | "reference";
  /** Only of a layer: whether the backend takes all of it, without a hazard, after `rules fix`. */
  fixable?: boolean;
}

/** One backend's answers, each distinct one once. */
export class Answers {
  readonly list: Answer[] = [];
  /** By an op's or a layer's name, then by target and recipe, an index into `list`. */
  readonly rows: Record<string, number[][]> = {};
  readonly #indices = new Map<string, number>();

  /** Adds a row's answers on its next target. */
  add(row: string, byRecipe: Answer[]): void {
    const indices = byRecipe.map((answer) => {
      const key = JSON.stringify(answer);
      if (!this.#indices.has(key)) this.#indices.set(key, this.list.push(answer) - 1);
      return this.#indices.get(key) as number;
    });
    this.rows[row] ??= [];
    this.rows[row].push(indices);
  }
}

/** A node's result, with the operands and the layer that it came from. */
type Trial = Case & { result: NodeResult };

export const untried = (status: "no" | "unknown", limit: Note): Answer => ({ status, nodes: 0, failed: [], limit });

export function answerOf(backend: Backend, cases: Case[], resultOf: (graph: Graph) => Result): Answer {
  const trials = cases.map((each) => ({
    ...each,
    result: resultOf(each.graph).subgraphs[each.subgraph]?.nodes[each.node] as NodeResult,
  }));
  const failed = trials.flatMap(({ result }, i) => (result.verdict === "supported" ? [] : [i]));
  const passed = trials.filter(({ result }) => result.verdict === "supported");
  const isOpen = trials.some(({ result }) => result.verdict === "unknown");
  const limit = commonest(trials, ({ violations }) => violations);
  // What a driver may refuse matters less than what is known to go wrong.
  const hazard =
    commonest(passed, ({ hazards }) => hazards.filter(({ effect }) => effect !== "driver-decides")) ??
    commonest(passed, ({ hazards }) => hazards);
  const optimized = passed.filter(({ result }) => result.placement === "optimized").length;
  const kernel = optimized === 0 ? "reference" : optimized === passed.length ? "optimized" : "mixed";
  return {
    status: failed.length === 0 ? "yes" : passed.length > 0 ? "limits" : isOpen ? "unknown" : "no",
    nodes: trials.length,
    failed,
    limit: limit && noteOf(backend, ...limit),
    hazard: hazard && { ...noteOf(backend, ...hazard), effect: hazard[0].effect },
    kernel: backend.pack.placement.kind === "kernel" && passed.length > 0 ? kernel : undefined,
  };
}

/** The rule that most of the nodes have, with the first of them. */
function commonest<T extends Violation>(
  trials: Trial[],
  listOf: (result: NodeResult) => readonly T[],
): [T, Trial] | undefined {
  const all = trials.flatMap((trial) => listOf(trial.result).map((each): [T, Trial] => [each, trial]));
  const counts = new Map<string, number>();
  for (const [{ rule }] of all) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return all.find(([{ rule }]) => counts.get(rule) === most);
}

/** A type table's sentence lists every row, so the refused types stand in its place. */
function noteOf(backend: Backend, { rule, message, fix }: Violation, trial: Trial): Note {
  const { name } = parseRuleId(rule);
  const typesOf = (tensors: Tensor[]): string => [...new Set(tensors.map(({ type }) => type))].join(" and ");
  const isTable =
    name === "types" || backend.plan(trial.result.op).rules.some((each) => each.name === name && each.saysOnTarget);
  const says = isTable
    ? `Its type table has no row for a node like this, from ${typesOf(trial.inputs)} to ${typesOf(trial.outputs)}.`
    : name === "version"
      ? `${message} The converter writes version ${trial.version}.`
      : message;
  return { rule, says, fix: fix || undefined, layer: name === "op" ? undefined : trial.layer.name };
}
