/** One model on every backend, as a table that is grouped by the kind of device. */
import type { Result } from "../../engine/report.js";
import { causeGroup, countOptimized, hazardGroups, isCompiled } from "../digest.js";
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
/** Keeps a row within 100 columns. */
const MAX_NOTE_LENGTH = 38;

const clipped = (text: string): string =>
  text.length > MAX_NOTE_LENGTH ? `${text.slice(0, MAX_NOTE_LENGTH - 3)}...` : text;

export function formatOverview(results: Result[], { style, packs }: FormatOptions): string {
  const [first] = results;
  if (!first) return "";
  const packOf = ({ backend }: Result): FormatOptions["packs"][number] | undefined =>
    packs.find(({ id }) => id === backend);
  const rowOf = (result: Result): Cell[] => {
    const { nodes, delegated, supported, optimizedWork, work } = result.summary;
    const taken = result.placement === "partition" ? delegated : supported;
    const notes = [packOf(result)?.deprecated && "deprecated", firstToFix(result)].filter(Boolean);
    return [
      `  ${result.backend}`,
      [result.verdict, paintVerdict(result, style)],
      `${String(taken).padStart(String(nodes).length)} ${percent(taken, nodes).padStart(4)}`,
      workShare({ work }).padStart(4),
      optimizedWork === undefined ? runsAs(result) : `${workShare({ work: optimizedWork })} optimized`,
      clipped(notes.join("; ")),
    ];
  };
  const rows = Object.entries(DEVICES).flatMap(([device, title]): Cell[][] => {
    const members = results.filter((result) => (packOf(result)?.device ?? "other") === device);
    return members.length > 0 ? [[[title, style.bold]], ...members.map(rowOf)] : [];
  });
  rows[0]?.push(...HEADINGS.map((text): Cell => [text, style.dim]));
  const title = `${style.bold(plain(first.model))}: ${count(first.summary.nodes, "node")}`;
  return [title, ...compiledLines(first).map((line) => style.warn(plain(line))), table(rows)].join("\n");
}

export function runsAs(result: Result): string {
  if (result.summary.delegated === 0) return "-";
  if (result.placement === "partition") return count(result.summary.partitions, "partition");
  const optimized = countOptimized(result);
  return result.placement === "whole-model" ? "a whole" : optimized > 0 ? `${optimized} optimized` : "reference";
}

export function firstToFix(result: Result): string {
  const [cause] = result.causes;
  const hazards = hazardGroups(result).length;
  const notes = hazards > 0 ? [count(hazards, "hazard")] : [];
  if (cause && isCompiled(result, cause)) notes.unshift("compiled for another device");
  else if (cause) {
    const { title, nodes } = causeGroup(result, cause);
    const names = [...new Set(cause.rules.map((rule) => rule.slice(rule.lastIndexOf("/") + 1)))].filter(
      (name) => name !== "op",
    );
    notes.unshift(
      `${title}${nodes.length > 1 ? ` x${nodes.length}` : ""}${names.length > 0 ? ` (${names.join(", ")})` : ""}`,
    );
  }
  return notes.join("; ");
}
