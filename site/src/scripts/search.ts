/** The search page. */
import { bareName, findOps, type Spellings, squeeze } from "../lib/op-finder.js";
import { element, find, href, link, load } from "./dom.js";
import { bindForm } from "./url-state.js";

interface Entry {
  name: string;
  path: string;
  text: string;
  code?: number;
}

type SearchIndex = Record<"ops" | "rules" | "backends" | "pages", Entry[]> & { spellings: Spellings };

const MAX_SHOWN = 30;
const MAX_QUERY = 20_000;

function search(query: string, { ops, rules, backends, pages, spellings }: SearchIndex): [string, Entry[]][] {
  const words = query
    .toLowerCase()
    .split(/\s+/)
    .map((word) => word.replace(/^\[|\]$/g, ""));
  const matching = (entries: Entry[]): Entry[] =>
    entries.filter(({ name, text }) => {
      const all = `${name} ${text}`.toLowerCase();
      return words.every((word) => all.includes(word));
    });
  const named = findOps(query, ops, spellings);
  const partly = squeeze(query) ? ops.filter(({ name }) => squeeze(bareName(name)).includes(squeeze(query))) : [];
  // A line of a report holds a rule's id among other words.
  const cited = rules.filter(({ name }) => words.includes(name.toLowerCase()));
  return [
    ["Ops", [...new Set([...named, ...partly])]],
    ["Backends", matching(backends)],
    ["Rules", cited.length > 0 ? cited : matching(rules)],
    ["Manual", matching(pages)],
  ];
}

function section([heading, entries]: [string, Entry[]]): HTMLElement {
  const items = entries
    .slice(0, MAX_SHOWN)
    .map(({ name, path, text }) =>
      element("li", { className: "rule" }, link(path, name), element("p", { className: "muted" }, text)),
    );
  const rest = entries.length - items.length;
  return element(
    "section",
    { className: "card group" },
    element("h2", {}, heading),
    element("ul", {}, ...items),
    rest > 0 && element("p", { className: "muted small" }, `And ${rest} more. Add a word to narrow the search.`),
  );
}

const index: Promise<SearchIndex> = load(href("search.json")).then((response) => response.json());

async function update(): Promise<void> {
  const loaded = await index;
  const query = find<HTMLInputElement>("main input").value.trim().slice(0, MAX_QUERY);
  const groups = query ? search(query, loaded).filter(([, entries]) => entries.length > 0) : [];
  const total = groups.reduce((sum, [, entries]) => sum + entries.length, 0);
  find("#found").textContent = query && (total > 0 ? `${total} found` : "Nothing found.");
  find("#results").replaceChildren(...groups.map(section));
}

bindForm(find("main form"), () => update().catch((error: Error) => find("#found").replaceChildren(error.message)));
