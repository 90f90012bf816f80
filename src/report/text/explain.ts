/** The texts of `rules explain`. */
import type { OpSummary } from "../../engine/op-summary.js";
import type { NodeResult } from "../../engine/report.js";
import type { TracedCheck } from "../../engine/trace.js";
import type { KernelCase, Rule } from "../../language/pack/pack.js";
import { EFFECTS, showFound } from "../digest.js";
import { describeLabel } from "../evidence.js";
import { type Cell, plain, type Style, table } from "../style.js";

export function formatOp(op: string, accounts: OpSummary[], style: Style): string {
  const item = (text: string, rule: string): string => `  - ${plain(text)} ${style.dim(`[${plain(rule)}]`)}\n`;
  return accounts
    .map(({ backend, known, evidence, advice, rules, kernels }) => {
      const conditional = rules.some(({ effect }) => !effect);
      const status = !known
        ? style.bad("unsupported")
        : conditional
          ? style.warn("supported if all of these hold")
          : style.good("supported");
      return [
        `${style.bold(plain(`${op} on ${backend}:`))} ${status} ${style.dim(`(${plain(describeLabel(evidence))})`)}\n`,
        advice ? `  Fix: ${plain(advice)}\n` : "",
        ...rules.filter(({ effect }) => !effect).map(({ message, rule }) => item(message, rule)),
        ...rules.flatMap(({ message, rule, effect }) =>
          effect ? item(`Hazard: it ${EFFECTS[effect]} unless: ${message}`, rule) : [],
        ),
        ...kernels.map(({ use, message, rule }) => item(`The ${use} kernel: ${message}`, rule)),
      ].join("");
    })
    .join("\n");
}

/** A rule's fields by the names that its file uses. */
export function fieldsOf(rule: Rule | KernelCase): Record<string, string | undefined> {
  const { id, says, fix, when, targetCondition: scope, place } = rule;
  const own =
    "check" in rule
      ? { check: rule.check.text, needs: rule.needs.join(", ") || undefined, effect: rule.effect }
      : { use: rule.use };
  const cited =
    "check" in rule ? rule.citations.map(({ repository, commit, path }) => `${repository} at ${commit}, ${path}`) : [];
  return {
    rule: id,
    says,
    targets: scope?.text,
    when: when?.text,
    ...own,
    fix,
    source: `${place.file}:${place.line}`,
    upstream: cited.join("; ") || undefined,
  };
}

export function formatFields(fields: Record<string, string | undefined>, style: Style): string {
  return table(
    Object.entries(fields).flatMap(([name, text]): Cell[][] => (text ? [[[`${name}:`, style.dim], text]] : [])),
  );
}

export function formatTrace(target: string, node: NodeResult, checks: TracedCheck[], style: Style): string {
  const paints = {
    passed: style.good,
    failed: style.bad,
    undecided: style.warn,
    skipped: style.dim,
    inapplicable: style.dim,
  };
  const untraced = node.violations.filter(({ rule }) => !checks.some((check) => check.rule === rule));
  const all = [
    ...untraced.map((each): TracedCheck => ({ ...each, outcome: each.undecided ? "undecided" : "failed" })),
    ...checks,
  ];
  const lines = all.map(({ rule, outcome, message, found, fix, effect }) => {
    const more = [
      message,
      showFound(found) && `Found: ${showFound(found)}`,
      outcome === "failed" && fix && `Fix: ${fix}`,
    ];
    const head = `  ${paints[outcome](outcome.padEnd(13))}${plain(rule)}${effect ? ` (hazard: ${effect})` : ""}\n`;
    return head + more.map((text) => (text ? `${" ".repeat(15)}${plain(text)}\n` : "")).join("");
  });
  return `${style.bold(plain(`On ${target}:`))} ${plain(`${node.verdict}; placement: ${node.placement}. ${node.placementReason}`).trimEnd()}\n${lines.join("")}`;
}
