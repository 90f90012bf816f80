import type { Label } from "../engine/report.js";
import { count } from "./style.js";

const MAX_OPS_NAMED = 4;

const opsOf = (labels: Label[]): string =>
  labels.length > MAX_OPS_NAMED ? count(labels.length, "op") : labels.map(({ op }) => op).join(", ");

/** One line on what the verdicts rest on, or none for a model without nodes. */
export function evidenceLines(labels: Label[]): string[] {
  const backends = [...new Set(labels.map(({ against }) => against))].sort().reverse();
  const parts = backends.map((against) => {
    const own = labels.filter((label) => label.against === against);
    const sum = (key: "probes" | "agreed"): number => own.reduce((total, label) => total + label[key], 0);
    return `${opsOf(own)} ${describeLabel({ against, probes: sum("probes"), agreed: sum("agreed") })}`;
  });
  return parts.length > 0 ? [`Evidence: ${parts.join("; ")}.${numbersSentence(labels)}`] : [];
}

/** Names the ops whose numbers were checked, or the others if those are fewer. */
function numbersSentence(labels: Label[]): string {
  const checked = labels.filter((label) => label.numbersChecked);
  const others = labels.filter((label) => !label.numbersChecked);
  if (checked.length === 0) return "";
  if (others.length === 0) return " Numbers checked for every op.";
  return ` Numbers checked for ${others.length < checked.length ? `all but ${opsOf(others)}` : opsOf(checked)}.`;
}

export function describeLabel({ probes, agreed, against, numbersChecked }: Omit<Label, "op">): string {
  if (probes === 0) return "read from source";
  const numbers = numbersChecked ? `, with numbers checked on ${numbersChecked}` : "";
  return `verified on ${agreed < probes ? `${agreed} of ` : ""}${probes} probe${probes === 1 ? "" : "s"} against ${against}${numbers}`;
}
