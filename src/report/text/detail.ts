/** One result for people: the answer first, then each cause with its values and its fix. */
import type { Hazard, Result, Violation } from "../../engine/report.js";
import {
  causeGroup,
  EFFECTS,
  type Group,
  hazardGroups,
  headline,
  leftOutGroups,
  nameNodes,
  requirementLines,
  showFound,
  slowKernelGroups,
  statesFact,
} from "../digest.js";
import { evidenceLines } from "../evidence.js";
import { bodyOf, fixedLine, noticesOf } from "../formats/notices.js";
import { plain, type Style } from "../style.js";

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
  paintVerdict(result, style)(headline(result)),
];

export function formatDetail(result: Result, heading: string, style: Style): string {
  const { bold } = style;
  const lines = [
    ...answer(result, heading, style),
    ...requirementLines(result).map(plain),
    ...section(style.bad("Over budget:"), result.gate?.overBudget ?? [], ({ message }) => [`  - ${plain(message)}`]),
    ...section(bold("Refused, by what a fix would gain:"), result.causes, (cause, i) =>
      groupLines(causeGroup(result, cause), `${i + 1}.`, style),
    ),
    ...section(bold("Supported, but left on the CPU:"), leftOutGroups(result), ({ nodes, key }) => [
      `  - ${nameNodes(nodes)}: ${plain(key)}`,
    ]),
    ...section(bold("Accepted, but at risk:"), hazardGroups(result), (group) =>
      groupLines({ ...group, gain: risk(group.items[0] as Hazard) }, "!", style),
    ),
    ...section(bold("On a reference kernel:"), slowKernelGroups(result), (group) =>
      groupLines(group, "-", style, "Case"),
    ),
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

function risk({ effect, undecided }: Hazard): string {
  return undecided ? `Possibly this ${EFFECTS[effect]}.` : `This ${EFFECTS[effect]}.`;
}

function groupLines({ title, nodes, items, gain }: Group, mark: string, style: Style, label = "Needs"): string[] {
  const where = nodes.length > 0 ? ` (${nameNodes(nodes)})` : "";
  const head = `${mark.padStart(3)} ${style.bold(plain(title))}${where}${gain ? `  ${(mark === "!" ? style.warn : style.good)(gain)}` : ""}`;
  return [head, ...items.flatMap((item) => itemLines(item, label, style))];
}

function itemLines(item: Violation, label: string, style: Style): string[] {
  const line = (name: string, text = "", suffix = ""): string[] =>
    text ? [`      ${style.dim(`${name}:`.padEnd(7))}${plain(text)}${suffix}`] : [];
  const isFact = statesFact(item);
  const doubt = item.undecided && !isFact ? " The rules cannot tell." : "";
  return [
    ...line(isFact ? "Why" : label, item.message + doubt, ` ${style.dim(`[${plain(item.rule)}]`)}`),
    ...line("Found", showFound(item.found)),
    ...line("Fix", item.fix),
    ...line("See", item.url),
  ];
}
