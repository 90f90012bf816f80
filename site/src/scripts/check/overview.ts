/** One model on every backend, as a table, with the ways to keep the result. */
import { button, element, save, table } from "../dom.js";
import type { Engine } from "./engine.js";
import { OVERVIEW_HEADINGS } from "./headings.js";
import { backends, type Offered } from "./settings.js";
import type { Overview } from "./views.js";

const VERDICTS = { full: "yes", partial: "limits", none: "no", unknown: "unknown" } as const;

function rowOf(overview: Overview, { id, name }: Offered, select: (backend: string) => void): HTMLElement {
  const { verdict, nodes, work, runsAs, firstToFix, target } = overview;
  const share = element("span", { className: VERDICTS[verdict] });
  share.style.width = `${100 * overview.share}%`;
  const toDetail = element(
    "button",
    { type: "button", value: id, title: `${name} (${target})`, onclick: () => select(id) },
    id,
  );
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, toDetail),
    element("td", {}, element("span", { className: `cell ${VERDICTS[verdict]}` }, element("b", {}, verdict))),
    element("td", {}, element("span", { className: "bar" }, share), nodes),
    ...[work, runsAs, firstToFix].map((text) => element("td", {}, text)),
  );
}

export function overviewTable(overviews: Overview[], select: (backend: string) => void): HTMLElement {
  let device = "";
  const rows = overviews.flatMap((overview) => {
    const backend = backends.find(({ id }) => id === overview.backend) as Offered;
    const heading = element(
      "tr",
      { className: "kind" },
      element("th", { colSpan: OVERVIEW_HEADINGS.length }, backend.device),
    );
    const isFirst = backend.device !== device;
    device = backend.device;
    return [...(isFirst ? [heading] : []), rowOf(overview, backend, select)];
  });
  return table(OVERVIEW_HEADINGS, rows);
}

/** The Markdown has the table, and the report of the backend on show. */
export function keepButtons(engine: Engine, model: string, shown: () => string): HTMLElement {
  const markdown = (): Promise<string> => engine.ask("markdown", shown());
  const note = element("span", { role: "status", className: "muted small" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await markdown());
      note.textContent = "Copied.";
    } catch {
      note.textContent = "The browser does not let this page copy. Download the Markdown instead.";
    }
  };
  return element(
    "div",
    { className: "actions" },
    note,
    button("Copy as Markdown", copy),
    button("Download Markdown", async () =>
      save(`${model}.md`, new Blob([await markdown()], { type: "text/markdown" })),
    ),
    button("Download JSON", async () => save(`${model}.json`, await engine.ask("json"))),
  );
}
