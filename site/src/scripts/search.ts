/** The search page. */
import { type Entry, Search, type SearchData } from "../lib/search.js";
import { attempt, element, find, link, loadJson } from "./dom.js";
import { bindForm } from "./url-state.js";

const MAX_SHOWN = 15;
const MAX_QUERY = 20_000;
const EXCERPT = 220;

/** The part of a long text around the first word of the query that it has. */
function excerpt(text: string, query: string): string {
  const places = query.split(/\s+/).map((word) => text.toLowerCase().indexOf(word.toLowerCase()));
  const start =
    text.length > EXCERPT ? text.lastIndexOf(" ", (places.find((at) => at >= 0) ?? 0) - EXCERPT / 3) + 1 : 0;
  return `${start > 0 ? "… " : ""}${text.slice(start, start + EXCERPT)}${start + EXCERPT < text.length ? "…" : ""}`;
}

function section(heading: string, entries: Entry[], query: string): HTMLElement {
  const items = entries
    .slice(0, MAX_SHOWN)
    .map(({ name, path, text = "", note = excerpt(text, query) }) =>
      element("li", { className: "rule" }, link(path, name), element("p", { className: "muted" }, note)),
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

let search: Search | undefined;

async function update(): Promise<void> {
  const data = await loadJson<SearchData>("search.json");
  search ??= new Search(data);
  const query = find<HTMLInputElement>("main input").value.trim().slice(0, MAX_QUERY);
  const groups = query ? search.find(query) : [];
  const total = groups.reduce((sum, [, entries]) => sum + entries.length, 0);
  find("#found").textContent = query && (total > 0 ? `${total} found` : "Nothing found.");
  find("#results").replaceChildren(...groups.map(([heading, entries]) => section(heading, entries, query)));
}

bindForm(find("main form"), () => attempt(find("#found"), update));
