/** A verification for people. */
import type { Measure } from "../../conformance/evidence/agreement.js";
import type { Gap } from "../../conformance/evidence/coverage.js";
import type { Proposal } from "../../conformance/learn/proposals.js";
import type { Outcome } from "../../conformance/outcome.js";
import type { Disagreement } from "../../conformance/verification.js";
import { MEASURE_TITLES, share } from "../measures.js";
import { type Cell, count, plain, type Style, table } from "../style.js";

const MAX_GROUPS = 40;
const MAX_MESSAGE = 200;

function grouped<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

function disagreementLines([first, ...more]: [Disagreement, ...Disagreement[]]): string[] {
  const { measure, rules, observed, predicted, model, node, message } = first;
  const subject = rules.slice(0, 3).join(", ") + (rules.length > 3 ? ", ..." : "");
  const where = node && node.subgraph + node.index > 0 ? `, node ${node.subgraph}:${node.index}` : "";
  return [
    `${subject || MEASURE_TITLES[measure]} (rules: ${predicted}; backend: ${observed})`,
    `    ${model}${where}${more.length > 0 ? ` and ${more.length} more` : ""}`,
    ...(message ? [`    The backend says: ${message.slice(0, MAX_MESSAGE)}`] : []),
  ];
}

function proposalLines({ kind, ops, rule, model, yaml = "" }: Proposal): string[] {
  const what = {
    missing: "the backend has a rule that the pack lacks",
    "too-strict": `the backend takes what the rule ${rule} refuses`,
    unexplained: "the backend refuses this, and no simple rule explains it",
  }[kind];
  const block = yaml.split("\n").flatMap((line) => (line ? `    ${line}` : []));
  return [`${ops.join(", ")}: ${what}.`, `    ${model}`, ...block];
}

function gapLines(gaps: [Gap, ...Gap[]]): string[] {
  const [{ rule, source }] = gaps;
  const sides = gaps.map(
    ({ missing, onlyInvalid }) =>
      `${missing === "fails" ? "fails alone" : missing} ${onlyInvalid ? "only on invalid models" : "on no probe"}`,
  );
  return [`${rule} ${sides.join(", and ")} (${source})`];
}

export function formatOutcome(outcome: Outcome, style: Style): string {
  const {
    backend,
    parameters,
    against,
    seed,
    recording,
    fallen = [],
    models,
    agreement,
    coverage,
    ignoredLines,
  } = outcome;
  const section = <T>(heading: string, groups: T[], lines: (group: T) => string[]): string => {
    const more = groups.length > MAX_GROUPS ? [`and ${groups.length - MAX_GROUPS} more; --format json lists all`] : [];
    const body = [...groups.slice(0, MAX_GROUPS).flatMap(lines), ...more].map((line) => `  ${plain(line)}\n`);
    return groups.length > 0 ? `\n${style.bold(heading)}\n${body.join("")}` : "";
  };
  const settings = Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join();
  const origin = recording ? ` (recording ${recording})` : seed === undefined ? "" : ` (seed ${seed})`;
  const checkedOps = Object.keys(outcome.numbersChecked).length;
  const notes = [
    `${count(models.compared, "model")} compared`,
    models.unobserved > 0 && `${models.unobserved} not observed`,
    models.discarded > 0 && `${models.discarded} discarded as invalid`,
    checkedOps > 0 && `the numbers of ${count(checkedOps, "op")} checked`,
    ignoredLines > 0 && `${count(ignoredLines, "line")} of the oracle's output ignored`,
  ];
  const { checks, rows } = coverage;
  const figures: Cell[][] = [
    ...(Object.keys(MEASURE_TITLES) as Measure[]).flatMap((measure) =>
      agreement[measure]
        ? [[MEASURE_TITLES[measure], ...share(agreement[measure].agree, agreement[measure].total)]]
        : [],
    ),
    ['Wrong "supported"', [`${agreement.wrongSupported}`, agreement.wrongSupported > 0 ? style.bad : style.good]],
    ...(checks.total > 0 ? [["Checks isolated", ...share(checks.isolated, checks.total)]] : []),
    ...(rows.total > 0 ? [["Type rows isolated", ...share(rows.isolated, rows.total)]] : []),
  ];
  const groups = grouped(outcome.disagreements, ({ measure, predicted, rules }) => `${measure} ${predicted} ${rules}`);
  const gaps = coverage.gaps.filter(({ missing }) => missing === "fails" || missing === "passes");
  return [
    `${style.bold(plain(`${backend}${settings && `:${settings}`} against ${against}${origin}`))}\n`,
    `${notes.filter(Boolean).join(", ")}.\n\n`,
    table(figures, "  "),
    fallen.length > 0
      ? `\n${style.bad(`Agreement has fallen since this recording was saved: ${fallen.join(", ")}.`)}\n`
      : "",
    section("Disagreements:", groups, disagreementLines),
    section("Causes, each with its smallest model:", outcome.proposals ?? [], proposalLines),
    section("The oracle failed on:", outcome.failures, ({ model, message }) => [`${model}: it ${message}`]),
    // Models that were not aimed at the checks leave too many gaps to be worth reading.
    seed === undefined
      ? ""
      : section(
          "Checks that no probe isolated:",
          grouped(gaps, ({ rule, source }) => rule + source),
          gapLines,
        ),
  ].join("");
}
