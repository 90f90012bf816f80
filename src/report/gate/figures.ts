/** The figures of a result that a baseline watches beside its findings, and when each has got worse. */
import type { Regression, Result } from "../../engine/report.js";
import { percent } from "../style.js";

export interface Figures {
  verdict: Result["verdict"];
  nodes: number;
  delegated: number;
  partitions: number;
  /** The hazards that abort the set-up or give wrong results for certain, counted once for each node. */
  hazards: number;
  /** The nodes on an optimized kernel, for a backend that has kernels. */
  optimized?: number;
  /** The backend's share of the work, from 0 to 1. */
  work?: number;
}

const VERDICTS: Result["verdict"][] = ["none", "unknown", "partial", "full"];
/** A share also falls a little when a model loses a node that the backend ran, which is no harm. */
const TOLERANCE = 0.01;

export function figuresOf({ verdict, summary, placement, hazards, subgraphs }: Result): Figures {
  const { nodes, delegated, partitions, work }: Omit<Figures, "verdict" | "hazards"> = summary;
  const all = subgraphs.flatMap((subgraph) => subgraph.nodes);
  const risks = [...hazards, ...all.flatMap((node) => node.hazards)];
  return {
    verdict,
    nodes,
    delegated,
    partitions,
    hazards: risks.filter(({ effect, undecided }) => effect !== "driver-decides" && !undecided).length,
    optimized: placement === "kernel" ? all.filter((node) => node.placement === "optimized").length : undefined,
    work: work === undefined ? undefined : Number(work.toFixed(4)),
  };
}

export function regressions(before: Figures, result: Result): Regression[] {
  const after = figuresOf(result);
  const found: Regression[] = [];
  const note = (figure: Regression["figure"], message: string): void => void found.push({ figure, message });
  if (VERDICTS.indexOf(after.verdict) < VERDICTS.indexOf(before.verdict))
    note("verdict", `The verdict was ${before.verdict} and is ${after.verdict}.`);
  for (const figure of ["delegated", "optimized"] as const) {
    const [was, is] = [before[figure], after[figure]];
    if (was === undefined || is === undefined) continue;
    const fall = was / before.nodes - is / after.nodes;
    const leavesMore = after.nodes - is > before.nodes - was;
    const share = (part: number, whole: number): string => `${percent(part, whole)} (${part} of ${whole} nodes)`;
    if (fall >= TOLERANCE || (fall > 0 && leavesMore))
      note(figure, `The ${figure} share fell from ${share(was, before.nodes)} to ${share(is, after.nodes)}.`);
  }
  if (before.work !== undefined && after.work !== undefined && before.work - after.work >= TOLERANCE)
    note("work", `The backend's share of the work fell from ${percent(before.work, 1)} to ${percent(after.work, 1)}.`);
  if (result.placement === "partition" && before.delegated > 0 && after.partitions > before.partitions)
    note("partitions", `The partitions rose from ${before.partitions} to ${after.partitions}.`);
  if (after.hazards > before.hazards)
    note("hazards", `The certain hazards rose from ${before.hazards} to ${after.hazards}.`);
  return found;
}
