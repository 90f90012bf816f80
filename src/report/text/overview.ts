/** One model on every backend, as a table. */
import type { Result } from "../../engine/report.js";
import { causeGroup, countOptimized, hazardGroups } from "../digest.js";
import { type Cell, count, percent, plain, type Style, table } from "../style.js";
import { paintVerdict } from "./detail.js";

const HEADINGS = ["Backend", "Verdict", "Nodes", "Runs as", "First to fix"];

export function formatOverview(results: Result[], style: Style): string {
  const [first] = results;
  if (!first) return "";
  const rows = results.map((result): Cell[] => {
    const { nodes, delegated, supported } = result.summary;
    const taken = result.placement === "partition" ? delegated : supported;
    const share = `${String(taken).padStart(String(nodes).length)} ${percent(taken, nodes).padStart(4)}`;
    return [result.backend, [result.verdict, paintVerdict(result, style)], share, runsAs(result), firstToFix(result)];
  });
  return `${style.bold(plain(first.model))}: ${count(first.summary.nodes, "node")}\n${table([HEADINGS.map((text) => [text, style.dim]), ...rows], "  ")}`;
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
  if (cause) {
    const { title, nodes } = causeGroup(result, cause);
    const names = cause.rules.map((rule) => rule.slice(rule.lastIndexOf("/") + 1)).filter((name) => name !== "op");
    notes.unshift(
      `${title}${nodes.length > 1 ? ` x${nodes.length}` : ""}${names.length > 0 ? ` (${names.join(", ")})` : ""}`,
    );
  }
  return notes.join("; ");
}
