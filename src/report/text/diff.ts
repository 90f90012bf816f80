/** The report of `rules diff`, as text or Markdown. `analysis/diff/diff.ts` finds the changes. */
import type { ChangeKind } from "../../analysis/diff/changes.js";
import type { Change } from "../../analysis/diff/diff.js";
import type { Impact } from "../../analysis/diff/impact.js";
import { nameNodes } from "../digest.js";
import { escapeMarkdown } from "../formats/markdown.js";
import { count, percent, plain, type Style } from "../style.js";

export interface PackComparison {
  before: string;
  after: string;
  changes: Change[];
  /** Those of the given models that are affected. */
  models: Impact[];
}

/** In the order of the report. */
export const CHANGE_HEADINGS: Record<ChangeKind, string> = {
  lost: "Lost",
  tightened: "Tightened",
  reworked: "Reworked, which may both lose and gain",
  id: "Changed IDs",
  gained: "Gained",
  loosened: "Loosened",
  hazard: "Hazards",
  mapping: "Mappings",
  other: "Other changes",
};

const MAX_OPS_NAMED = 12;

export function changeLine({ ops, where, text }: Change): string {
  const named =
    ops.length > MAX_OPS_NAMED
      ? `${ops.slice(0, MAX_OPS_NAMED).join(", ")} and ${ops.length - MAX_OPS_NAMED} more`
      : ops.join(", ");
  const subject = [named, where && `for ${where}`].filter(Boolean).join(" ");
  return subject ? `${subject}: ${text}` : text;
}

function impactLine({ model, before, after, nodes }: Impact): string {
  const [was, is] = [before, after].map(
    (each) => `${percent(each.delegated, each.nodes)} in ${count(each.partitions, "partition")}`,
  );
  const groups = nodes.slice(0, MAX_OPS_NAMED).map((each) => ` ${each.op} (${nameNodes(each.nodes)}): ${each.text}.`);
  return `${model}: ${was === is ? `still ${is}` : `${was} becomes ${is}`}.${groups.join("")}`;
}

function sectionsOf({ changes, models }: PackComparison): [heading: string, lines: string[]][] {
  const ofKinds = Object.entries(CHANGE_HEADINGS).map(([kind, heading]): [string, string[]] => [
    heading,
    changes.filter((change) => change.kind === kind).map(changeLine),
  ]);
  return [...ofKinds, ["Models affected", models.map(impactLine)] as [string, string[]]].filter(
    ([, lines]) => lines.length > 0,
  );
}

interface DiffLayout {
  title(text: string): string;
  heading(text: string): string;
  item(text: string): string;
}

export const MARKDOWN: DiffLayout = {
  title: (text) => `## ${escapeMarkdown(text)}\n`,
  heading: (text) => `\n### ${text}\n\n`,
  item: (text) => `- ${escapeMarkdown(text)}\n`,
};

export const textLayout = (style: Style): DiffLayout => ({
  title: (text) => `${style.bold(plain(text))}\n`,
  heading: (text) => `\n${style.bold(`${text}:`)}\n`,
  item: (text) => `  - ${plain(text)}\n`,
});

export function formatDiff(comparisons: PackComparison[], modelsGiven: number, layout: DiffLayout): string {
  const parts = comparisons
    .filter(({ changes, models }) => changes.length + models.length > 0)
    .map((comparison) => {
      const sections = sectionsOf(comparison).map(
        ([heading, lines]) => layout.heading(heading) + lines.map(layout.item).join(""),
      );
      return layout.title(`From ${comparison.before} to ${comparison.after}`) + sections.join("");
    });
  if (parts.length === 0) return "No change in what is supported or how it is mapped.\n";
  const unaffected = modelsGiven > 0 && comparisons.every(({ models }) => models.length === 0);
  return [...parts, ...(unaffected ? ["None of the given models is affected.\n"] : [])].join("\n");
}
