/** Two targets side by side. */
import type { Data } from "#oprules";
import { describe, type Look, lookOf, outcomeOf, runs } from "../lib/status.js";
import { element, find, href, link, load, paintCell, table } from "./dom.js";
import { bindForm } from "./url-state.js";

interface Side {
  specs: string[];
  rules: Pick<Data.Rule, "says" | "types" | "kind">[];
  ops: { name: string; path: string; cells: Data.Cell[] }[];
}

/** One op on one of the targets. */
interface Half {
  name: string;
  path: string;
  outcome: Look;
  sentences: string[];
}

type Group = "left" | "right" | "differing" | "alike" | "unknown";

const PREFIXES = { check: "", hazard: "Hazard: ", kernel: "Kernel: ", fold: "Folded: " };

const form = find<HTMLFormElement>("#filters");
const sides = new Map<string, Promise<Side>>();

async function halvesOf(spec: string, type: string): Promise<Half[]> {
  const id = spec.split(":")[0] as string;
  if (!sides.has(id))
    sides.set(
      id,
      load(href(`compare/${id}.json`)).then((response) => response.json()),
    );
  const { specs, rules, ops } = await (sides.get(id) as Promise<Side>);
  const target = specs.indexOf(spec);
  return ops.map(({ name, path, cells }) => {
    const cell = cells[target] as Data.Cell;
    const sentences = outcomeOf(cell, type).rules.flatMap((i) =>
      sentencesOf(rules[i] as Side["rules"][number], target),
    );
    return { name, path, outcome: lookOf(cell, type), sentences: [...new Set(sentences)] };
  });
}

/** A type table gives one for each row that counts on the target. */
function sentencesOf({ says, types, kind }: Side["rules"][number], target: number): string[] {
  if (!types) return [PREFIXES[kind] + says];
  return types
    .filter(({ targets }) => targets.includes(target))
    .map(({ operands }) => Object.entries(operands).map(([name, each]) => `${name} ${each.join(" or ")}`))
    .map((parts) => `Types: ${parts.join(", ")}.`);
}

const onlyIn = (own: Half, other: Half): string[] => own.sentences.filter((each) => !other.sentences.includes(each));

function column(own: Half, other: Half): HTMLElement {
  const only = onlyIn(own, other);
  const list = element("ul", {}, ...only.map((text) => element("li", {}, text)));
  const rules =
    only.length > 2
      ? element("details", {}, element("summary", {}, `${only.length} rules on this side only`), list)
      : list;
  return element("td", {}, element("div", {}, paintCell(link(own.path, ""), own.outcome), only.length > 0 && rules));
}

function groupOf(one: Half, other: Half): Group | undefined {
  if ([one, other].some(({ outcome }) => outcome.status === "unknown")) return "unknown";
  if (runs(one.outcome) !== runs(other.outcome)) return runs(one.outcome) ? "left" : "right";
  if (!runs(one.outcome)) return undefined;
  const differs = onlyIn(one, other).length + onlyIn(other, one).length > 0;
  return differs || describe(one.outcome) !== describe(other.outcome) ? "differing" : "alike";
}

async function update(): Promise<void> {
  const chosen = (): string[] => ["a", "b", "type"].map((name) => String(new FormData(form).get(name)));
  const [a = "", b = "", type = ""] = chosen();
  const [left, right] = await Promise.all([halvesOf(a, type), halvesOf(b, type)]);
  if (chosen().join() !== [a, b, type].join()) return;
  const pairs = left.map((one, i) => [one, right[i] as Half] as const);
  const headings: Record<Group, string> = {
    left: `Only on ${a}`,
    right: `Only on ${b}`,
    differing: "On both, with different rules",
    alike: "On both, with rules that read the same",
    unknown: "Unknown on a side",
  };
  const sections = Object.entries(headings).flatMap(([group, heading]) => {
    const rows = pairs
      .filter((pair) => groupOf(...pair) === group)
      .map(([one, other]) =>
        element(
          "tr",
          {},
          element("th", { scope: "row" }, link(one.path, one.name)),
          column(one, other),
          column(other, one),
        ),
      );
    const title = element("h2", {}, `${heading} (${rows.length})`);
    return rows.length > 0
      ? [element("section", { className: "card" }, title, table(["Op", a, b], rows, "plain sides"))]
      : [];
  });
  find("#shown").textContent = `${pairs.filter((pair) => !groupOf(...pair)).length} ops run on neither`;
  find("#comparison").replaceChildren(...sections);
}

bindForm(form, () => update().catch((error: Error) => find("#shown").replaceChildren(error.message)));
