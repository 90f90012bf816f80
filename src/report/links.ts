/** Where ops and rules are on the support-matrix site. The site builds its pages and anchors from the same functions. */
import type { Result, Violation } from "../engine/report.js";

/** Safe as a file name and in an address, and different for different names. */
const slug = (text: string): string => text.replace(/[^\w-]/g, (char) => `~${char.charCodeAt(0).toString(16)}~`);

export const opPath = (op: string): string => `ops/${slug(op.replace(/^custom:/, "custom-"))}/`;
export const backendPath = (id: string): string => `backends/${id}/`;

/** The `id` of a rule's element. */
export const ruleAnchor = (rule: string): string => rule.replace(/[^\w/-]/g, slug);

/** A rule's page and anchor. Shared rules, model rules and unlisted custom ops are on their backend's page. */
export function rulePath(rule: string): string {
  const [backend = "", ...rest] = rule.split("/");
  const op = rest.slice(0, -1).join("/");
  if (op.startsWith("custom:") && rest.at(-1) === "op") return `${backendPath(backend)}#custom-ops`;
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
