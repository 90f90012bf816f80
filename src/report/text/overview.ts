/** One model on every backend, as a table that is grouped by the kind of device. */
import type { Result } from "../../engine/report.js";
import { countHazards, countOptimized, isCompiled, titleOf } from "../digest.js";
import type { FormatOptions } from "../formats/format.js";
import { workShare } from "../gains.js";
import { compiledLines } from "../headline.js";
import { type Cell, count, percent, plain, table } from "../style.js";
import { paintVerdict } from "./detail.js";

const HEADINGS = ["Verdict", "Nodes", "Work", "Runs as", "First to fix"];
export const DEVICES = {
  "phone-desktop": "Phone and desktop",
  npu: "NPU",
  microcontroller: "Microcontroller",
  compiler: "Compiler",
  other: "Other",
};
/** For output that is no terminal. */
const DEFAULT_COLUMNS = 100;
const LEAST_NOTE_LENGTH = 16;

/** Shortens the last cell of each row, so that no line wraps. */
function fitted(rows: Cell[][], columns: number): Cell[][] {
  const widthOf = (cell: Cell = ""): number => (typeof cell === "string" ? cell : cell[0]).length;
  const before = HEADINGS.reduce((sum, _, i) => sum + 2 + Math.max(...rows.map((row) => widthOf(row[i]))), 0);
  const room = Math.max(LEAST_NOTE_LENGTH, columns - before);
  const clipped = (cell: Cell): Cell =>
    typeof cell === "string" && cell.length > room ? `${cell.slice(0, room - 3)}...` : cell;
  return rows.map((row) => row.map((cell, i) => (i === HEADINGS.length ? clipped(cell) : cell)));
}

export function formatOverview(results: Result[], { style, packs, columns = DEFAULT_COLUMNS }: FormatOptions): string {
  const [first] = results;
  if (!first) return "";
  const packOf = ({ backend }: Result): FormatOptions["packs"][number] | undefined =>
    packs.find(({ id }) => id === backend);
  const rowOf = (result: Result): Cell[] => {
    const { nodes, delegated, supported, optimizedWork, work } = result.summary;
    const taken = result.placement === "partition" ? delegated : supported;
    const notes = [
      packOf(result)?.deprecated && "deprecated",
      firstToFix(result),
      result.caveat && "has a caveat",
    ].filter(Boolean);
    return [
      `  ${result.backend}`,
      [result.verdict, paintVerdict(result, style)],
      `${String(taken).padStart(String(nodes).length)} ${percent(taken, nodes).padStart(4)}`,
      workShare({ work }).padStart(4),
      optimizedWork === undefined ? runsAs(result) : `${workShare({ work: optimizedWork })} optimized`,
      notes.join("; "),
    ];
  };
  const rows = Object.entries(DEVICES).flatMap(([device, title]): Cell[][] => {
    const members = results.filter((result) => (packOf(result)?.device ?? "other") === device);
    return members.length > 0 ? [[[title, style.bold]], ...members.map(rowOf)] : [];
  });
  rows[0]?.push(...HEADINGS.map((text): Cell => [text, style.dim]));
  const title = `${style.bold(plain(first.model))}: ${count(first.summary.nodes, "node")}`;
  const warnings = compiledLines(first).map((line) => style.warn(plain(line)));
  return [title, ...warnings, table(fitted(rows, columns))].join("\n");
}

export function runsAs(result: Result): string {
  if (result.summary.delegated === 0) return "-";
  if (result.placement === "partition") return count(result.summary.partitions, "partition");
  const optimized = countOptimized(result);
  return result.placement === "whole-model" ? "a whole" : optimized > 0 ? `${optimized} optimized` : "reference";
}

export function firstToFix(result: Result): string {
  const [cause] = result.causes;
  const hazards = countHazards(result);
  const notes = hazards > 0 ? [count(hazards, "hazard")] : [];
  if (cause && isCompiled(result, cause)) notes.push("already compiled");
  else if (cause) {
    const { nodes } = cause;
    const title = titleOf(result, nodes) || "The model";
    const names = [...new Set(cause.rules.map((rule) => rule.slice(rule.lastIndexOf("/") + 1)))].filter(
      (name) => name !== "op",
    );
    notes.push(
      `${title}${nodes.length > 1 ? ` x${nodes.length}` : ""}${names.length > 0 ? ` (${names.join(", ")})` : ""}`,
    );
  }
  return notes.join("; ");
}
