/** A learned draft for people. */
import type { Draft } from "../../conformance/learn/draft/pack.js";
import type { Verification } from "../../conformance/verification.js";
import type { Diagnostic } from "../../language/pack/pack.js";
import { count, percent, plain, type Style } from "../style.js";
import { formatDiagnostics } from "./diagnostics.js";

interface Learned {
  draft: Draft;
  verification: Verification;
  diagnostics: Diagnostic[];
}

export function formatLearned(
  { draft, verification, diagnostics }: Learned,
  id: string,
  out: string,
  style: Style,
): string {
  const { ops, rules, answers, dropped, unobserved, unexplained } = draft;
  const { nodes, wrongSupported } = verification.agreement;
  const section = (heading: string, lines: string[]): string =>
    lines.length > 0 ? `\n${style.bold(heading)}\n${lines.map((line) => `  ${plain(line)}\n`).join("")}` : "";
  const tested = nodes
    ? `On fresh probes it is right about ${nodes.agree} of ${count(nodes.total, "node")} (${percent(nodes.agree, nodes.total)}), with ${wrongSupported} wrongly supported.\n`
    : "";
  return [
    `${style.bold(plain(`Wrote ${id} to ${out}`))}: ${count(ops.length, "op")} and ${count(rules.length, "rule")}, from ${count(answers, "answer")}.\n`,
    tested,
    section("No longer holds:", dropped),
    section(
      "Not explained, and so unknown:",
      unexplained.flatMap(({ op, says, model }) => [`${op}: ${says}`, `    ${out}/${model}`]),
    ),
    section("No probe was valid and answered, and so unknown:", unobserved.length > 0 ? [unobserved.join(", ")] : []),
    diagnostics.length > 0 ? `\n${formatDiagnostics(diagnostics, style)}` : "",
    section("Next, read the rules against the backend's code, and try:", [
      `rules check model.tflite --rules ${out} --backend ${id}`,
    ]),
  ].join("");
}
