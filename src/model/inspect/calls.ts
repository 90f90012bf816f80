/** Which subgraphs call which. */
import type { Graph, Node } from "../graph.js";

const NONE: readonly number[] = [];

/** The options that hold a subgraph's index, by op. */
const CALLEE_OPTIONS = new Map([
  ["IF", ["then_subgraph_index", "else_subgraph_index"]],
  ["WHILE", ["cond_subgraph_index", "body_subgraph_index"]],
  ["CALL", ["subgraph"]],
  ["CALL_ONCE", ["init_subgraph_index"]],
  ["STABLEHLO_COMPOSITE", ["decomposition_subgraph_index"]],
  ["STABLEHLO_WHILE", ["cond_subgraph_index", "body_subgraph_index"]],
  ["STABLEHLO_CASE", ["branch_subgraph_indices"]],
  ["STABLEHLO_REDUCE", ["body_subgraph_index"]],
  ["STABLEHLO_REDUCE_WINDOW", ["body_subgraph_index"]],
  ["STABLEHLO_SCATTER", ["update_computation_subgraph_index"]],
  ["STABLEHLO_SORT", ["comparator_subgraph_index"]],
  ["If", ["then_branch", "else_branch"]],
  ["StatelessIf", ["then_branch", "else_branch"]],
  ["While", ["cond", "body"]],
  ["StatelessWhile", ["cond", "body"]],
  ["Case", ["branches"]],
  ["StatelessCase", ["branches"]],
]);

export interface Call {
  /** The index of the calling node. */
  node: number;
  callee: number;
}

export interface CallGraph {
  /** By calling subgraph. A call that would close a cycle is left out. */
  calls: Call[][];
  /** Every subgraph, each after those that it calls. */
  calleesFirst: number[];
  /** The subgraphs that a signature names or that nothing calls. */
  entries: number[];
}

function calleesOf({ op, options }: Node): readonly number[] {
  return CALLEE_OPTIONS.get(op)?.flatMap((name) => (options[name] ?? NONE) as number | number[]) ?? NONE;
}

export function callGraphOf({ subgraphs, signatures }: Graph): CallGraph {
  const written = subgraphs.map(({ nodes }) => {
    const calls: Call[] = [];
    for (const [node, caller] of nodes.entries())
      for (const callee of calleesOf(caller)) if (subgraphs[callee]) calls.push({ node, callee });
    return calls;
  });
  const finished = new Set<number>();
  const started = new Set<number>();
  const calls: Call[][] = [];
  // An explicit stack, since calls may nest deeper than JavaScript's. A negative item is a subgraph's second visit.
  const stack = [...subgraphs.keys()].reverse();
  for (let item = stack.pop(); item !== undefined; item = stack.pop()) {
    if (item < 0) {
      calls[~item] = (written[~item] as Call[]).filter(({ callee }) => finished.has(callee));
      finished.add(~item);
    } else if (!started.has(item)) {
      started.add(item);
      stack.push(~item);
      for (const { callee } of written[item] as Call[]) stack.push(callee);
    }
  }
  const called = new Set(calls.flat().map(({ callee }) => callee));
  for (const { subgraph } of signatures) called.delete(subgraph);
  return { calls, calleesFirst: [...finished], entries: [...subgraphs.keys()].filter((index) => !called.has(index)) };
}
