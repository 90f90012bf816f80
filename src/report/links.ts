/** Where ops and rules are on the support-matrix site. The site builds its pages and anchors from the same functions. */
import { builtInRule, parseRuleId } from "../engine/built-in-rules.js";
import type { Result, Violation } from "../engine/report.js";
import { isCustomOp } from "../model/op-pattern.js";

/** Safe as a file name and in an address, and different for different names. */
const slug = (text: string): string => text.replace(/[^\w-]/g, (char) => `~${char.charCodeAt(0).toString(16)}~`);

export const opPath = (op: string): string => `ops/${slug(op.replace(/^(custom|composite):/, "$1-"))}/`;
export const backendPath = (id: string): string => `backends/${id}/`;

/** The `id` of a rule's element. */
export const ruleAnchor = (rule: string): string => rule.replace(/[^\w/-]/g, slug);

/** A rule's page and anchor. Shared rules, model rules and unlisted custom ops are on their backend's page. */
export function rulePath(rule: string): string {
  const { backend, owner: op } = parseRuleId(rule);
  if (isCustomOp(op) && builtInRule(rule)) return `${backendPath(backend)}#custom-ops`;
  return `${op === "all" || op === "model" ? backendPath(backend) : opPath(op)}#${ruleAnchor(rule)}`;
}

/** Gives each violation and hazard its `url`. */
export function addLinks(result: Result, site: string): void {
  const base = site.endsWith("/") ? site : `${site}/`;
  const link = (entries: readonly Violation[] = []): void => {
    for (const entry of entries) entry.url ??= base + rulePath(entry.rule);
  };
  link(result.violations);
  link(result.hazards);
  for (const { nodes } of result.subgraphs)
    for (const node of nodes) [node.violations, node.hazards, node.toOptimize].forEach(link);
}
