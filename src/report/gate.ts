import type { Hazard, Result } from "../engine/report.js";

/** Whether the backend takes the node and then fails or computes something else. */
export const isSevere = ({ effect }: Hazard): boolean => effect !== "driver-decides";

/** Whether a result fails `--fail-on unsupported`. */
export function tripsGate({ violations, hazards, subgraphs }: Result): boolean {
  if (violations.length > 0 || hazards.some(isSevere)) return true;
  return subgraphs.some(({ nodes }) =>
    nodes.some((node) => node.verdict !== "supported" || node.hazards.some(isSevere)),
  );
}
