import type { Label } from "../engine/report.js";
import { count } from "./style.js";

const MAX_OPS_NAMED = 4;

/** One line on what the verdicts rest on, or none for a model without nodes. */
export function evidenceLines(labels: Label[]): string[] {
  const backends = [...new Set(labels.map(({ against }) => against))].sort().reverse();
  const parts = backends.map((against) => {
    const own = labels.filter((label) => label.against === against);
    const sum = (key: "probes" | "agreed"): number => own.reduce((total, label) => total + label[key], 0);
    const ops = own.length > MAX_OPS_NAMED ? count(own.length, "op") : own.map(({ op }) => op).join(", ");
    return `${ops} ${describeLabel({ against, probes: sum("probes"), agreed: sum("agreed") })}`;
  });
  return parts.length > 0 ? [`Evidence: ${parts.join("; ")}.`] : [];
}

export function describeLabel({ probes, agreed, against }: Omit<Label, "op">): string {
  if (probes === 0) return "read from source";
  return `verified on ${agreed < probes ? `${agreed} of ` : ""}${probes} probe${probes === 1 ? "" : "s"} against ${against}`;
}
