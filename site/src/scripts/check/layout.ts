/** Lays a subgraph out from top to bottom, in time linear in its size. */
import type { Subgraph } from "#oprules";

export interface Layout {
  /** The nodes of each row, from the left. */
  rows: number[][];
  /** Pairs of a producer and a consumer. */
  edges: [from: number, to: number][];
}

/** Wider layers wrap, so that a graph only ever scrolls far in one direction. */
const MAX_COLUMNS = 4;

export function layOut({ nodes }: Subgraph): Layout {
  const producers = new Map<number, number>();
  const edges: Layout["edges"] = [];
  const rows: number[][] = [];
  const rowOf: number[] = [];
  for (const [index, { inputs, outputs }] of nodes.entries()) {
    const sources = [...new Set(inputs.flatMap((tensor) => producers.get(tensor) ?? []))];
    let row = sources.reduce(
      (lowest, from) => Math.max(lowest, (rowOf[from] as number) + 1),
      Math.max(0, rows.length - MAX_COLUMNS),
    );
    while ((rows[row]?.length ?? 0) >= MAX_COLUMNS) row++;
    rows[row] = [...(rows[row] ?? []), index];
    rowOf.push(row);
    for (const from of sources) edges.push([from, index]);
    for (const tensor of outputs) if (tensor >= 0) producers.set(tensor, index);
  }
  return { rows, edges };
}
