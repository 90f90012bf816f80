/** One result for people: the answer first, then each cause with its values and its fix. */
import type { Hazard, Result, Violation } from "../engine/report.js";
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
} from "./digest.js";
import { count, plain, type Style } from "./style.js";

/** A huge model's report stays short; the JSON has everything. */
const MAX_GROUPS = 10;

export function paintVerdict({ verdict }: Result, style: Style): Style["good"] {
  return verdict === "full" ? style.good : verdict === "none" ? style.bad : style.warn;
}

/** `backend` is the backend's name with its parameters. */
export function formatDetail(result: Result, backend: string, style: Style): string {
  const section = <T>(heading: string, groups: T[], lines: (group: T, i: number) => string[]): string[] => {
    if (groups.length === 0) return [];
    const more =
      groups.length > MAX_GROUPS
        ? [`  and ${count(groups.length - MAX_GROUPS, "more group")}; --format json lists every node`]
        : [];
    return ["", style.bold(heading), ...groups.slice(0, MAX_GROUPS).flatMap(lines), ...more];
  };
  const lines = [
    style.bold(plain(`${result.model} on ${backend}`)),
    paintVerdict(result, style)(headline(result)),
    ...requirementLines(result).map(plain),
    ...section("Refused, by what a fix would gain:", result.causes, (cause, i) =>
      groupLines(causeGroup(result, cause), `${i + 1}.`, style),
    ),
    ...section("Supported, but left on the CPU:", leftOutGroups(result), ({ nodes, key }) => [
      `  - ${nameNodes(nodes)}: ${plain(key)}`,
    ]),
    ...section("Accepted, but at risk:", hazardGroups(result), (group) =>
      groupLines({ ...group, gain: risk(group.items[0] as Hazard) }, "!", style),
    ),
    ...section("On a reference kernel:", slowKernelGroups(result), (group) => groupLines(group, "-", style, "Case")),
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

function itemLines({ rule, message, found, fix, undecided }: Violation, label: string, style: Style): string[] {
  const line = (name: string, text: string, suffix = ""): string[] =>
    text ? [`      ${style.dim(`${name}:`.padEnd(7))}${plain(text)}${suffix}`] : [];
  // These two state a fact, where a rule states a requirement.
  const isFact = /\/(op|all\/catalogue|model\/availability)$/.test(rule);
  return [
    ...line(
      isFact ? "Why" : label,
      undecided && !isFact ? `${message} The rules cannot tell.` : message,
      ` ${style.dim(`[${plain(rule)}]`)}`,
    ),
    ...line("Found", showFound(found)),
    ...line("Fix", fix),
  ];
}
