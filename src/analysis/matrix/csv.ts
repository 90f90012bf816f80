/** The matrix as CSV: a line for each op on each target. */
import type { Cell, Matrix, Support } from "../../language/schema/matrix.generated.js";

const HEADINGS = [
  "op",
  "family",
  "backend",
  "target",
  "default",
  "status",
  "kernel",
  "conditions",
  "hazards",
  "types",
  "evidence",
];

function field(value: string | number | boolean = ""): string {
  // A spreadsheet would run text that starts like a formula.
  const text = String(value).replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function matrixCsv({ ops, backends }: Matrix): string {
  const lines = ops.flatMap(({ name, family }) =>
    backends.flatMap(({ id, targets, defaultTarget, ops }) =>
      targets.map(({ spec }, i) => {
        const { status, kernel, conditions, hazards, byType, evidence } = (ops[name] as Support).cells[i] as Cell;
        const types = Object.keys(byType).filter((type) => byType[type]?.status !== "unsupported");
        return [
          name,
          family,
          id,
          spec,
          i === defaultTarget,
          status,
          kernel,
          conditions,
          hazards,
          types.join(" "),
          evidence,
        ];
      }),
    ),
  );
  return [HEADINGS, ...lines].map((line) => `${line.map((value) => field(value)).join(",")}\r\n`).join("");
}
