/** The report of `rules fix` as text. */
import type { Comparison, FixReport, Leftover, OverflowReport, Standing, TargetReport } from "../../rewrite/report.js";
import { type Cell, count, percent, plain, type Style, table } from "../style.js";

const MOST_LAYERS = 3;
const MOST_ITEMS = 8;
/** A relative L2 distance. Real inputs may give five times what seeded ones do. */
const NOTABLE_GAP = 0.02;
const EFFECTS = {
  "aborts-setup": "aborts",
  "wrong-results": "gives wrong results",
  "driver-decides": "the driver decides",
};

const figure = (value: number): string =>
  value === 0 ? "0" : value < 0.001 ? value.toExponential(1) : `${Number(value.toPrecision(2))}`;

function where(nodes: number, layers: string[]): string {
  if (nodes === 0) return "the whole model";
  const more = layers.length > MOST_LAYERS ? ` and ${layers.length - MOST_LAYERS} more` : "";
  return plain(
    `${count(nodes, "node")}${layers.length > 0 ? ` in ${layers.slice(0, MOST_LAYERS).join(", ")}${more}` : ""}`,
  );
}

function listed<T>(items: T[], line: (item: T) => string): string {
  const more = items.length > MOST_ITEMS ? `  And ${items.length - MOST_ITEMS} more, which --format json lists.\n` : "";
  return items.slice(0, MOST_ITEMS).map(line).join("") + more;
}

function standings({ targets }: FixReport, style: Style): string {
  const row = (
    backend: string,
    when: string,
    { verdict, work, delegated, nodes, partitions, hazards }: Standing,
  ): Cell[] => [
    backend,
    when,
    [verdict, verdict === "full" ? style.good : style.warn],
    percent(work, 1),
    `${delegated} of ${nodes}`,
    `${partitions}`,
    [`${hazards}`, hazards > 0 ? style.bad : style.good],
  ];
  const rows = targets.flatMap(({ backend, before, after }) => [
    row(backend, "before", before),
    row("", "after", after),
  ]);
  return table([
    ["Backend", "", "Verdict", "Work", "Nodes", "Partitions", "Hazards"].map((title): Cell => [title, style.dim]),
    ...rows,
  ]);
}

function comparison(
  { status, reason = "", difference = 0, largest = 0, samples = 0, skippedOps = [] }: Comparison,
  style: Style,
): string {
  if (status === "unchanged") return "";
  if (status === "not-run")
    return `${style.warn("Not proven.")} The models were not compared on LiteRT's kernels: ${plain(reason)}. Test the new one yourself.\n`;
  const gap =
    difference === 0
      ? "the outputs are identical"
      : `the outputs differ by ${figure(difference)} (relative L2), and no element by more than ${figure(largest)}`;
  const around =
    skippedOps.length > 0 ? ` The kernels lack ${plain(skippedOps.join(", "))}, so all else was compared.` : "";
  const title = status === "equal" ? style.good("Same results.") : style.warn("Approximate.");
  return `${title} On LiteRT's CPU kernels and ${count(samples, "sample")}, ${gap}.${around}\n`;
}

function float16({ float16: ranges }: FixReport, style: Style): string {
  if (!ranges) return "";
  if (!ranges.measured)
    return `${style.warn("Warning:")} the tensors' ranges were not measured, so some may overflow float16.\n`;
  const line = ({ op, layer, magnitude }: OverflowReport): string =>
    `  ${plain(`${op}${layer ? ` in ${layer}` : ""}`)} reaches ${magnitude === null ? "infinity" : magnitude.toExponential(1)}\n`;
  if (ranges.nearLimit)
    return `${style.warn("Warning:")} a tensor comes near float16's limit of 65504, so other inputs may overflow. Try more with --samples, or run the backend in float32.\n${line(ranges.nearLimit)}`;
  if (ranges.overflows.length === 0)
    return "No tensor overflows float16 on those samples. Give your own with --samples.\n";
  const warning = `float16 overflows at 65504 in ${count(ranges.overflows.length, "node")}, so expect wrong results. Run the backend in float32.`;
  return `${style.bad("Warning:")} ${warning}\n${listed(ranges.overflows, line)}`;
}

function dynamicRange({ dynamicRange: gap }: FixReport, style: Style): string {
  if (!gap) return "";
  const fact = `backend computes ${count(gap.layers, "dynamic-range layer")} in floats, where the CPU quantizes their inputs.`;
  if (gap.difference === undefined)
    return `${style.warn("Warning:")} the ${fact} The gap between their results was not measured.\n`;
  const measured = `${fact} That moves the results by ${figure(gap.difference)}.`;
  if (gap.difference < NOTABLE_GAP) return `The ${measured}\n`;
  return `${style.warn("Warning:")} the ${measured} Other inputs may move them by a tenth or more, so judge both by the float model.\n`;
}

function leftovers({ backend, left }: TargetReport, style: Style): string {
  const line = ({ rule, message, fix, effect, undecided, nodes, layers }: Leftover): string => {
    const kind = effect
      ? `warning, ${undecided ? "cannot tell whether it " : ""}${EFFECTS[effect]}`
      : undecided
        ? "unknown"
        : "refused";
    return `  ${style.bold(plain(rule))}  ${kind}: ${where(nodes, layers)}\n    Needs: ${plain(message)}\n${fix ? `    Fix: ${plain(fix)}\n` : ""}`;
  };
  const worstFirst = left.toSorted((a, b) => Number(b.effect !== undefined) - Number(a.effect !== undefined));
  return left.length === 0 ? "" : `Left on ${plain(backend)}, where no rewrite helps:\n${listed(worstFirst, line)}`;
}

export function formatFix(report: FixReport, out: string, style: Style): string {
  const { model, changed, rewrites, dropped, targets, openInputs } = report;
  const applied = rewrites.map(
    ({ id, says, nodes, layers }) => `  ${style.bold(plain(id))}  ${where(nodes, layers)}\n    ${plain(says)}\n`,
  );
  const isLeft = targets.some(({ left }) => left.length > 0);
  const sections = [
    `${style.bold(plain(model))}\n`,
    standings(report, style),
    applied.length > 0 ? `Rewrites:\n${applied.join("")}` : "",
    dropped.map(({ id, reason }) => `${style.warn("Dropped")} ${plain(id)}. ${plain(reason)}\n`).join(""),
    ...targets.map((target) => leftovers(target, style)),
    isLeft && openInputs.length > 0
      ? `Most rewrites need fixed shapes. Give --input-shape NAME=DIMS for ${plain(openInputs.join(", "))}.\n`
      : "",
    comparison(report.comparison, style) + float16(report, style) + dynamicRange(report, style),
    changed
      ? `Wrote ${plain(out)}.\n`
      : `${isLeft ? "No rewrite helps" : "Nothing needs rewriting"}. Wrote ${plain(out)}, an unchanged copy.\n`,
  ];
  return sections.filter((section) => section !== "").join("\n");
}
