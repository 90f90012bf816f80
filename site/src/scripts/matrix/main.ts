/** Filters the matrix, and paints it for the chosen recipe and targets. */
import type { Answer } from "#oprules";
import type { RowKind } from "../../lib/data.js";
import { matchingRows, type NamedRow } from "../../lib/row-filter.js";
import { describe, type Look, lookOf, runs } from "../../lib/status.js";
import { loadAnswers } from "../answers.js";
import { attempt, find, findAll, paintCell } from "../dom.js";
import { bindForm } from "../url-state.js";
import { moveByKeys } from "./keyboard.js";
import { Panel } from "./panel.js";

export interface MatrixData {
  kind: RowKind;
  recipes: string[];
  columns: { id: string; device: string; caveat?: string }[];
  /** `cells` is by column and recipe, on the default target, and has indices into `looks`. */
  rows: (NamedRow & { cells: number[][] })[];
  looks: Look[];
}

const form = find<HTMLFormElement>("#filters");
const matrix = find("#matrix");
const status = find("#shown");
const data: MatrixData = JSON.parse(matrix.dataset.matrix as string);
const columns = data.columns.map((column) => ({
  ...column,
  head: find(`th[data-backend="${column.id}"]`),
  menu: form.querySelector<HTMLSelectElement>(`select[data-backend="${column.id}"]`),
}));
const rows = findAll("tr[data-op]").map((element, i) => ({
  ...(data.rows[i] as MatrixData["rows"][number]),
  element,
  links: findAll<HTMLAnchorElement>(".cell", element),
}));
type Column = (typeof columns)[number];

const recipeName = (): string => String(new FormData(form).get("recipe"));
const isDefault = ({ menu }: Column): boolean => menu?.selectedOptions[0]?.defaultSelected ?? true;
/** The page comes with the first recipe painted. */
const painted = new Map(
  rows.flatMap(({ links, cells }) => links.map((link, j) => [link, data.looks[cells[j]?.[0] as number]] as const)),
);
const restoreTabStop = moveByKeys(matrix);

function paint(link: HTMLAnchorElement, look: Look): void {
  paintCell(link, look);
  painted.set(link, look);
}

async function answersOn({ id, menu }: Column): Promise<(row: string) => Answer> {
  const answerOf = await loadAnswers(id, data.kind);
  return (row) => answerOf(row, menu?.selectedIndex ?? 0, data.recipes.indexOf(recipeName()));
}

const cells = rows.flatMap(({ name, links }) =>
  columns.map((column, j) => ({
    key: `#${column.id}/${encodeURIComponent(name)}`,
    link: links[j] as HTMLAnchorElement,
    caveat: column.caveat,
    isOp: data.kind === "ops",
    title: () => `${name} in ${recipeName()} on ${column.menu?.value ?? column.id}`,
    answer: async () => (await answersOn(column))(name),
  })),
);
const panel = new Panel(find("#panel"), matrix, cells);

async function update(): Promise<void> {
  // The page holds only the default targets.
  const loaded = await Promise.all(columns.map((column) => (isDefault(column) ? undefined : answersOn(column))));
  const state = new FormData(form);
  const recipe = data.recipes.indexOf(recipeName());
  const [chosen, hidden] = [state.getAll("backend"), state.getAll("hide")];
  const isShown = columns.map(
    ({ id, device }) => !hidden.includes(device) && (chosen.length === 0 || chosen.includes(id)),
  );
  const named = matchingRows(String(state.get("q")), rows);
  for (const row of rows) {
    const onShown = row.links.flatMap((link, j) => {
      const answer = loaded[j]?.(row.name);
      const look = answer ? lookOf(answer) : (data.looks[row.cells[j]?.[recipe] as number] as Look);
      if (painted.get(link) !== look) paint(link, look);
      link.removeAttribute("title");
      link.parentElement?.toggleAttribute("hidden", !isShown[j]);
      return isShown[j] ? [look] : [];
    });
    const isOfFamily = ["", row.element.parentElement?.dataset.family].includes(String(state.get("family")));
    row.element.hidden = !named.has(row) || !isOfFamily || (state.has("all") && !onShown.every(runs));
  }
  showHeadings(isShown);
  const left = rows.filter(({ element }) => !element.hidden).length;
  status.textContent = `${left} of ${rows.length}`;
  find("#none").hidden = left > 0;
  find("#narrowed").hidden = !isShown.includes(false) && !state.get("family") && !state.has("all");
  restoreTabStop();
  panel.show();
}

function showHeadings(isShown: boolean[]): void {
  for (const [j, { head, menu }] of columns.entries()) {
    head.hidden = !isShown[j];
    const target = menu?.selectedOptions[0]?.text;
    if (target !== undefined) Object.assign(find("button", head), { textContent: target, title: target });
  }
  for (const head of findAll<HTMLTableCellElement>("th[data-device]")) {
    const span = columns.filter(({ device }, j) => isShown[j] && device === head.dataset.device).length;
    Object.assign(head, { hidden: span === 0, colSpan: span });
  }
  for (const family of findAll("tbody[data-family]")) {
    family.hidden = !family.querySelector("tr[data-op]:not([hidden])");
    find<HTMLTableCellElement>("th", family).colSpan = isShown.filter(Boolean).length + 1;
  }
}

for (const head of findAll("th[data-device]"))
  head.querySelector("button")?.addEventListener("click", () => {
    find(`[name=hide][value="${head.dataset.device}"]`).click();
    find("#filters > [popovertarget]").focus();
  });

matrix.addEventListener("pointerover", async ({ target }) => {
  const cell = cells.find(({ link }) => link === (target as Element).closest("a"));
  // A click reports a failure to load; a tooltip does without.
  const answer = await cell?.answer().catch(() => undefined);
  if (cell && answer) cell.link.title = describe(answer, cell.isOp);
});

bindForm(form, () => attempt(status, update));
