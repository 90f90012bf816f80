/** One result for people: the answer first, then each cause with its values and its fix. */
import type { Hazard, Result, Violation } from "../../engine/report.js";
import {
  bypassedGroups,
  causeGroup,
  EFFECTS,
  type Group,
  hazardGroups,
  headline,
  isCompiled,
  latentHazardGroups,
  leftOutGroups,
  nameNodes,
  requirementLines,
  slowKernelGroups,
  statesFact,
} from "../digest.js";
import { evidenceLines } from "../evidence.js";
import { bodyOf, fixedLine, noticesOf } from "../formats/notices.js";
import { describeFound } from "../found.js";
import { jointGain } from "../gains.js";
import { compiledLines } from "../headline.js";
import { nameLayers } from "../layers.js";
import { count, plain, type Style } from "../style.js";
import { droppedLines, field, placementLines } from "./placement.js";

/** A huge model's report stays short; the JSON has everything. */
const MAX_GROUPS = 10;

export function paintVerdict({ verdict }: Result, style: Style): Style["good"] {
  return verdict === "full" ? style.good : verdict === "none" ? style.bad : style.warn;
}

function section<T>(heading: string, groups: T[], lines: (group: T, i: number) => string[]): string[] {
  if (groups.length === 0) return [];
  const more =
    groups.length > MAX_GROUPS ? [`    and ${groups.length - MAX_GROUPS} more; --format json lists every node`] : [];
  return ["", heading, ...groups.slice(0, MAX_GROUPS).flatMap(lines), ...more];
}

const answer = (result: Result, heading: string, style: Style): string[] => [
  style.bold(plain(heading)),
  ...compiledLines(result).map((line) => style.warn(plain(line))),
  ...(result.causes.some((cause) => isCompiled(result, cause))
    ? [
        "The rules cannot see into that. To see what this backend takes, check the model as it was before it was compiled.",
      ]
    : []),
  paintVerdict(result, style)(headline(result)),
];

export function formatDetail(result: Result, heading: string, style: Style): string {
  const { bold } = style;
  const refusals = result.causes.map((cause, i) => ({ cause, i })).filter(({ cause }) => !isCompiled(result, cause));
  const joint = refusals.length > 1 && jointGain(result);
  const risks = (isLatent: boolean) => (group: Group<Hazard>) =>
    groupLines(result, { ...group, gain: risk(group.items[0] as Hazard, isLatent) }, "!", style);
  const lines = [
    ...answer(result, heading, style),
    ...placementLines(result, style),
    ...requirementLines(result).map(plain),
    ...section(style.bad("Over budget:"), result.gate?.overBudget ?? [], ({ message }) => [`  - ${plain(message)}`]),
    ...section(bold("Refused, by what a fix would gain:"), refusals, ({ cause, i }) =>
      groupLines(result, causeGroup(result, cause), `${i + 1}.`, style),
    ),
    ...(joint ? [`    ${style.good(joint)}`] : []),
    ...section(bold("Supported, but left on the CPU:"), leftOutGroups(result), ({ nodes, key }) => [
      `  - ${nameNodes(nodes)}: ${plain(key)}`,
    ]),
    ...droppedLines(result, style),
    ...section(bold("On the CPU at no cost:"), bypassedGroups(result), ({ title, nodes, key }) => [
      `  - ${plain(title)} (${count(nodes.length, "node")}): ${plain(key)}`,
    ]),
    ...section(bold("Accepted, but at risk:"), hazardGroups(result), risks(false)),
    ...section(bold("At risk once the backend runs them:"), latentHazardGroups(result), risks(true)),
    ...section(bold("On a reference kernel:"), slowKernelGroups(result), (group) =>
      groupLines(result, group, "-", style, "Case"),
    ),
    ...section(bold("Notes:"), result.notes ?? [], ({ message, fix, rule }) => [
      `  - ${plain(`${message} ${fix}`.trim())} ${style.dim(`[${plain(rule)}]`)}`,
    ]),
    ...(result.caveat ? [`${bold("Caveat:")} ${plain(result.caveat)}`] : []),
    ...evidenceLines(result.evidence).map((line) => style.dim(plain(line))),
  ];
  return `${lines.join("\n")}\n`;
}

/** Only what differs from the baseline. */
export function formatChanges(result: Result, heading: string, style: Style): string {
  const { fixed = [], note } = result.gate?.baseline ?? {};
  const notices = noticesOf(result);
  const lines = [
    ...answer(result, heading, style),
    ...(note ? [plain(note)] : notices.length + fixed.length === 0 ? ["No change since the baseline."] : []),
    ...section(
      result.gate?.passed ? style.bold("New since the baseline:") : style.bad("New or failing:"),
      notices,
      (each) => [
        `  - ${style.bold(plain(each.title))} ${style.dim(`[${plain(each.rule)}]`)}`,
        `      ${plain(bodyOf(each))}`,
      ],
    ),
    ...section(style.good("Fixed since the baseline:"), fixed, (each) => [`  - ${plain(fixedLine(each))}`]),
  ];
  return `${lines.join("\n")}\n`;
}

function risk({ effect, undecided }: Hazard, isLatent: boolean): string {
  return `${undecided ? "Possibly this" : isLatent ? "Then this" : "This"} ${EFFECTS[effect]}.`;
}

function groupLines(result: Result, group: Group, mark: string, style: Style, label = "Needs"): string[] {
  const { title, nodes, items, gain } = group;
  const where = nodes.length > 0 ? ` (${nameNodes(nodes)})` : "";
  const paint = mark === "!" ? style.warn : gain?.startsWith("No gain") ? style.dim : style.good;
  const head = `${mark.padStart(3)} ${style.bold(plain(title))}${where}${gain ? `  ${paint(gain)}` : ""}`;
  // Several failed rules often have one fix, which is given after the last of them.
  const isRepeated = (item: Violation, i: number): boolean => items.slice(i + 1).some(({ fix }) => fix === item.fix);
  return [
    head,
    ...field("In", nameLayers(result, nodes), style),
    ...items.flatMap((item, i) => itemLines(isRepeated(item, i) ? { ...item, fix: "" } : item, label, style)),
  ];
}

function itemLines(item: Violation, label: string, style: Style): string[] {
  const isFact = statesFact(item);
  const doubt = item.undecided && !isFact ? " The rules cannot tell." : "";
  return [
    ...field(isFact ? "Why" : label, item.message + doubt, style).map(
      (line) => `${line} ${style.dim(`[${plain(item.rule)}]`)}`,
    ),
    ...field("Found", describeFound(item.found), style),
    ...field("Cause", item.because, style),
    ...field("Fix", item.fix, style),
    ...field("See", item.url, style),
  ];
}
