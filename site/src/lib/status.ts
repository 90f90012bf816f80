/** How a status is worded and marked, the same in pages and in scripts. */
import type { Data } from "#oprules";

export interface Look extends Omit<Data.Outcome, "rules"> {
  /** Where no data type is chosen: those that no rule excludes. */
  types?: string[];
}

export const STATUSES: Record<Data.Status, string> = {
  supported: "Supported",
  conditional: "Conditional",
  unknown: "Unknown",
  unsupported: "Unsupported",
};

const KERNELS = { optimized: "optimized", mixed: "opt. or ref.", reference: "reference" } as const;
const MAX_CELL_TEXT = 10;

export const runs = ({ status }: Look): boolean => status === "supported" || status === "conditional";

/** `type` is empty for any type. A target that does not know an op has no entry by type. */
export const outcomeOf = (cell: Data.Cell, type: string): Data.Outcome => cell.byType[type] ?? cell;

export function lookOf(cell: Data.Cell, type = ""): Look {
  const { status, kernel, conditions, hazards } = outcomeOf(cell, type);
  const types = type ? undefined : Object.keys(cell.byType).filter((each) => runs(outcomeOf(cell, each)));
  return { status, kernel, conditions, hazards, types };
}

/** `f32 i8 +3` */
function shortTypes(types: string[]): string {
  const names = types.map((type) => type.toLowerCase().replace(/^(.)\D*(\d+)$/, "$1$2"));
  const first = (n: number): string => names.slice(0, n).join(" ") + (n < names.length ? ` +${names.length - n}` : "");
  return names.map((_, i) => first(i + 1)).findLast(({ length }) => length <= MAX_CELL_TEXT) ?? "";
}

/** The words of a cell. Styles add an icon for each status, so that colour never stands alone. */
export function cellOf({
  status,
  kernel,
  conditions,
  types = [],
}: Look): Record<"className" | "text" | "note", string> {
  const conditional = shortTypes(types) || `${conditions} ${conditions === 1 ? "check" : "checks"}`;
  return {
    className: ["cell", status, kernel].filter(Boolean).join(" "),
    text: { supported: "Yes", conditional, unknown: "Unknown", unsupported: "No" }[status],
    note: kernel ? KERNELS[kernel] : "",
  };
}

/** A cell in full words. */
export function describe({ status, kernel, conditions, hazards, types = [] }: Look): string {
  const parts = [STATUSES[status] + (types.length > 0 ? ` (${types.join(", ")})` : "")];
  if (conditions > 0)
    parts.push(
      `${conditions} to check${hazards > 0 ? `, ${hazards} of them ${hazards === 1 ? "a hazard" : "hazards"}` : ""}`,
    );
  if (kernel) parts.push(`${kernel === "mixed" ? "optimized or reference" : kernel} kernel`);
  return parts.join("; ");
}
