/** How a status is worded and marked, the same in pages and in scripts. */
import type { Data } from "#oprules";

export type Look = Omit<Data.Outcome, "rules">;

export const STATUSES: Record<Data.Status, [name: string, meaning: string]> = {
  supported: ["Supported", "for every node that fits the type table"],
  conditional: ["Conditional", "on shapes, options or quantization"],
  unknown: ["Unknown", "as the rules cannot tell"],
  unsupported: ["Unsupported", "for any node"],
};

export const KERNELS = { optimized: "optimized", mixed: "opt. or ref.", reference: "reference" } as const;

export const runs = ({ status }: Look): boolean => status === "supported" || status === "conditional";

/** The words of a cell. Styles add an icon for each class, so that colour never stands alone. */
export function cellOf({ status, kernel, conditions, hazards }: Look): {
  className: string;
  text: string;
  note: string;
} {
  const words = { supported: "Yes", conditional: `If ${conditions}`, unknown: "Unknown", unsupported: "No" };
  return {
    className: ["cell", status, kernel, hazards > 0 && "hazard"].filter(Boolean).join(" "),
    text: words[status],
    note: kernel ? KERNELS[kernel] : "",
  };
}

/** A cell in full words. */
export function describe({ status, kernel, conditions, hazards }: Look): string {
  const parts = [STATUSES[status][0]];
  if (conditions > 0) parts.push(`${conditions} condition${conditions === 1 ? "" : "s"}`);
  if (hazards > 0) parts.push(`${hazards} of them ${hazards === 1 ? "a hazard" : "hazards"}`);
  if (kernel) parts.push(`${kernel === "mixed" ? "optimized or reference" : kernel} kernel`);
  return parts.join(", ");
}

/** A target that does not know an op has no entry by type. */
export const outcomeOf = (cell: Data.Cell, type: string): Data.Outcome => cell.byType[type] ?? cell;
