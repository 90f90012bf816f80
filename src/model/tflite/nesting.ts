/** Bounds how deep subgraphs call each other, so that code may follow calls by recursion. */
import { enforce } from "../limits.js";

/** `calls` has the subgraphs that each one calls. A call back to a subgraph that is under way adds no level. */
export function enforceNesting(calls: readonly (readonly number[])[]): void {
  const levelsBelow: number[] = new Array(calls.length);
  const visit = (subgraph: number, depth: number): number => {
    enforce("levels of nested subgraphs", depth + Math.max(0, levelsBelow[subgraph] ?? 0));
    if (levelsBelow[subgraph] !== undefined) return levelsBelow[subgraph];
    levelsBelow[subgraph] = -1;
    let levels = 0;
    for (const callee of calls[subgraph] ?? []) levels = Math.max(levels, 1 + visit(callee, depth + 1));
    levelsBelow[subgraph] = levels;
    return levels;
  };
  for (const subgraph of calls.keys()) visit(subgraph, 0);
}
