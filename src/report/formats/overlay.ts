/** One result as node data for Model Explorer, which colours its graph by it. */
import type { NodeResult, Result } from "../../engine/report.js";
import { jsonText } from "../style.js";
import type { Format, Piece } from "./format.js";

const COLOURS = { runs: "#b7e4c7", leftOut: "#dee2e6", risky: "#ffe08a", unknown: "#d0bfff", unsupported: "#ffb3b3" };

function entryOf(node: NodeResult, partition: number | undefined): { value: string; bgColor: string } {
  const { verdict, placement, violations, hazards } = node;
  if (verdict !== "supported")
    return { value: `${verdict}: ${violations.map(({ rule }) => rule).join(", ")}`, bgColor: COLOURS[verdict] };
  if (placement === "cpu" || placement === "none")
    return { value: `supported, not placed: ${node.placementReason}`, bgColor: COLOURS.leftOut };
  const where = placement === "backend" ? `partition ${partition}` : `${placement} kernel`;
  if (hazards.length === 0) return { value: where, bgColor: COLOURS.runs };
  return { value: `${where}; hazard: ${hazards.map(({ rule }) => rule).join(", ")}`, bgColor: COLOURS.risky };
}

export class OverlayReport implements Format {
  private result?: Result;
  private signatures: Piece["signatures"];

  begin(): string {
    return "";
  }

  add({ results, signatures }: Piece): string {
    if (!this.result) this.signatures = signatures;
    this.result ??= results[0];
    return "";
  }

  end(): string {
    const graphs = new Map<string, object>();
    // Model Explorer names a subgraph that has no name after its first signature.
    const keys = new Map(this.signatures?.toReversed().map(({ subgraph, key }) => [subgraph, key]));
    for (const [i, { name, nodes, partitions }] of this.result?.subgraphs.entries() ?? []) {
      const numbers = new Map(partitions.flatMap((members, number) => members.map((node) => [node, number + 1])));
      const results = Object.fromEntries(nodes.map((node) => [node.index, entryOf(node, numbers.get(node.index))]));
      const key = name || keys.get(i) || (i === 0 ? "main" : `subgraph_${i}`);
      graphs.set(graphs.has(key) ? `${key}_${i}` : key, { results });
    }
    return `${jsonText(Object.fromEntries(graphs), 1)}\n`;
  }
}
