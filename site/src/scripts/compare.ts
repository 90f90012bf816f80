/** Two targets side by side. */
import type { Data } from "#oprules";
import { outcomeOf, runs } from "../lib/status.js";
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
  outcome: Data.Outcome;
  sentences: string[];
}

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
  const sentencesOf = ({ says, types, kind }: Side["rules"][number]): string[] =>
    types
      ?.filter(({ targets }) => targets.includes(target))
      .map(
        ({ operands }) =>
          `Types: ${Object.entries(operands)
            .map(([name, each]) => `${name} ${each.join(" or ")}`)
            .join(", ")}.`,
      ) ?? [kind === "check" ? says : `${kind[0]?.toUpperCase()}${kind.slice(1)}: ${says}`];
  return ops.map(({ name, path, cells }) => {
    const outcome = outcomeOf(cells[target] as Data.Cell, type);
    return {
      name,
      path,
      outcome,
      sentences: [...new Set(outcome.rules.flatMap((i) => sentencesOf(rules[i] as Side["rules"][number])))],
    };
  });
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

async function update(): Promise<void> {
  const chosen = (): string[] => ["a", "b", "type"].map((name) => String(new FormData(form).get(name)));
  const [a = "", b = "", type = ""] = chosen();
  const [left, right] = await Promise.all([halvesOf(a, type), halvesOf(b, type)]);
  if (chosen().join() !== [a, b, type].join()) return;
  const groups = new Map(
    [
      `Only on ${a}`,
      `Only on ${b} `,
      "On both, with other rules",
      "On both, with the same sentences",
      "Unknown on a side",
    ].map((heading) => [heading, [] as HTMLElement[]]),
  );
  const [onlyLeft, onlyRight, differing, alike, unknown] = groups.values();
  for (const [i, one] of left.entries()) {
    const other = right[i] as Half;
    const [here, there] = [runs(one.outcome), runs(other.outcome)];
    const differs = onlyIn(one, other).length + onlyIn(other, one).length > 0;
    const isUnknown = [one, other].some(({ outcome }) => outcome.status === "unknown");
    const group = isUnknown
      ? unknown
      : here && there
        ? differs
          ? differing
          : alike
        : here
          ? onlyLeft
          : there
            ? onlyRight
            : undefined;
    group?.push(
      element(
        "tr",
        {},
        element("th", { scope: "row" }, link(one.path, one.name)),
        column(one, other),
        column(other, one),
      ),
    );
  }
  const filled = [...groups].filter(([, rows]) => rows.length > 0);
  find("#shown").textContent = `${left.length - filled.flatMap(([, rows]) => rows).length} ops run on neither`;
  find("#comparison").replaceChildren(
    ...filled.map(([heading, rows]) =>
      element(
        "section",
        { className: "card" },
        element("h2", {}, `${heading.trim()} (${rows.length})`),
        table(["Op", a, b], rows, "plain sides"),
      ),
    ),
  );
}

bindForm(form, () => update().catch((error: Error) => find("#shown").replaceChildren(error.message)));
