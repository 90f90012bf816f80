/** A subgraph's placement as one line, from its first node to its last. */
import type { NodeResult } from "../../engine/report.js";
import type { Style } from "../style.js";

const WIDTH = 64;

/** Where several nodes share a column, the mark that comes first here is shown. */
const MARKS = {
  x: ["refused", "bad"],
  "?": ["unknown", "warn"],
  "!": ["at risk", "warn"],
  ".": ["not delegated", "dim"],
  "-": ["reference kernel", "dim"],
  "=": ["supported", "dim"],
  "#": ["on the backend", "good"],
} as const;
type Mark = keyof typeof MARKS;
const ORDER = Object.keys(MARKS) as Mark[];

function markOf({ verdict, placement, hazards, bypassed }: NodeResult): Mark {
  if (bypassed) return ".";
  if (verdict !== "supported") return verdict === "unknown" ? "?" : "x";
  if (placement === "cpu") return ".";
  if (hazards.some(({ effect }) => effect !== "driver-decides")) return "!";
  return placement === "reference" ? "-" : placement === "none" ? "=" : "#";
}

/** A strip for each list of nodes, and their legend. If all nodes are alike, there is nothing to draw. */
export function drawStrips(lists: NodeResult[][], style: Style): { strips: string[]; legend: string } | undefined {
  const seen = new Set<Mark>();
  const rows = lists.map((nodes) => {
    const width = Math.min(WIDTH, nodes.length);
    const columns = new Array<Mark>(width).fill("#");
    for (const node of nodes) {
      const [column, mark] = [Math.floor((node.index * width) / nodes.length), markOf(node)];
      seen.add(mark);
      if (ORDER.indexOf(mark) < ORDER.indexOf(columns[column] as Mark)) columns[column] = mark;
    }
    return columns.join("");
  });
  if (seen.size < 2) return undefined;
  const paint = (run: string): string => style[MARKS[run[0] as Mark][1]](run);
  const drawn = ORDER.filter((mark) => rows.some((row) => row.includes(mark))).reverse();
  return {
    strips: rows.map((row) => `[${row.replace(/(.)\1*/g, paint)}]`),
    legend: style.dim(drawn.map((mark) => `${mark} ${MARKS[mark][0]}`).join("  ")),
  };
}
