/** How an answer is worded and marked, the same in pages and in scripts. */
import type { Answer, Note } from "#oprules";

type Effect = NonNullable<Answer["hazard"]>["effect"];

/** What a cell shows of an answer. */
export interface Look extends Pick<Answer, "status" | "kernel" | "fixable"> {
  effect?: Effect;
}

/** A line under a cell. */
export interface Line extends Note {
  label: string;
  risk?: boolean;
}

const WORDS = { yes: "Yes", limits: "Limits", no: "No", unknown: "Unknown" } as const;
const KERNELS = { optimized: "an optimized", mixed: "an optimized or a reference", reference: "a reference" } as const;
const EFFECTS: Record<Effect, { note: string; label: string }> = {
  "aborts-setup": { note: "may abort", label: "May abort the set-up" },
  "wrong-results": { note: "may err", label: "May give wrong results" },
  "driver-decides": { note: "if allowed", label: "The driver or compiler decides" },
};

export const lookOf = ({ status, kernel, fixable, hazard }: Answer): Look => ({
  status,
  kernel,
  fixable,
  effect: hazard?.effect,
});

export const runs = ({ status }: Look): boolean => status === "yes" || status === "limits";
const isRisky = (effect?: Effect): boolean => effect !== undefined && effect !== "driver-decides";

/** The words of a cell. Styles add an icon for each status, so that colour never stands alone. */
export function cellOf({ status, kernel, fixable, effect }: Look): Record<"className" | "text" | "note", string> {
  const speed = kernel && { optimized: "optimized", mixed: "some opt.", reference: "" }[kernel];
  const marks: [applies: unknown, mark: string, note?: string][] = [
    [fixable, isRisky(effect) ? "risky" : "fixable", "fixable"],
    [isRisky(effect), "risky", effect && EFFECTS[effect].note],
    [effect, "", effect && EFFECTS[effect].note],
    [speed, "optimized", speed],
  ];
  const [, mark = "", note = ""] = marks.find(([applies]) => applies) ?? [];
  return { className: `cell ${status} ${mark}`.trim(), text: WORDS[status], note };
}

/** What there is to say besides the cell's word. `counted` adds how many of the nodes pass. */
export function linesOf({ status, nodes, failed, limit, hazard, kernel, fixable }: Answer, counted = true): Line[] {
  const all = nodes === 1 ? "Its one ordinary node passes." : `All ${nodes} ordinary nodes pass.`;
  const passing = status === "yes" && {
    label: "",
    says: !counted ? "The backend takes all of it." : nodes > 0 ? all : "No rule limits this op.",
  };
  const share = counted && status === "limits" ? ` ${nodes - failed.length} of ${nodes} ordinary nodes pass.` : "";
  const isRequirement = limit?.rule !== undefined && !/\/(op|availability)$/.test(limit.rule);
  return [
    passing,
    limit && { ...limit, label: isRequirement ? "Limit" : "", says: limit.says + share },
    hazard && { ...hazard, label: `${EFFECTS[hazard.effect].label} unless`, risk: isRisky(hazard.effect) },
    kernel && { label: "", says: `It runs on ${KERNELS[kernel]} kernel.` },
    fixable && { label: "", says: "After rules fix, the backend takes all of it, without a hazard." },
  ].filter((line) => typeof line === "object");
}

/** An answer in one line, as for a tooltip. */
export const describe = (answer: Answer, counted = true): string =>
  linesOf(answer, counted)
    .map(({ label, says }) => (label ? `${label}: ${says}` : says))
    .join(" ");
