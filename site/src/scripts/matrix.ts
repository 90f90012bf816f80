/** Filters the matrix and opens its cells. */
import { bareName, squeeze } from "../lib/op-finder.js";
import { type Look, runs } from "../lib/status.js";
import { find, findAll, paintCell } from "./dom.js";
import { conditionsRow } from "./matrix-panel.js";
import { bindForm } from "./url-state.js";

export interface MatrixData {
  looks: Look[];
  /** By op, backend, target and the type's place in its menu, an index into `looks`. A missing type is as the first. */
  cells: number[][][][];
}

const form = find<HTMLFormElement>("#filters");
const matrix = find("#matrix");
const { looks, cells }: MatrixData = JSON.parse(matrix.dataset.matrix as string);
const typeMenu = find<HTMLSelectElement>("[name=type]", form);
const columns = findAll("th[data-backend]").map((head) => ({
  head,
  id: head.dataset.backend as string,
  menu: head.querySelector("select"),
}));
const rows = findAll("tr[data-op]").map((row) => ({
  row,
  op: row.dataset.op as string,
  links: findAll<HTMLAnchorElement>(".cell", row),
}));
const painted = new WeakMap<Element, Look>();
let panel: HTMLElement | undefined;

const keyOf = (op: string, backend: string): string => `#${backend}/${encodeURIComponent(op)}`;

function update(): void {
  const state = new FormData(form);
  const chosen = state.getAll("backend");
  // Names may be written as a converter does: tfl.conv_2d.
  const words = String(state.get("q"))
    .split(/[\s,]+/)
    .map((word) => squeeze(word.replace(/^tfl?\./, "")))
    .filter(Boolean);
  const isShown = columns.map(({ id }) => chosen.length === 0 || chosen.includes(id));
  for (const [j, { head }] of columns.entries()) head.hidden = !isShown[j];
  for (const [i, { row, op, links }] of rows.entries()) {
    const onShown = links.flatMap((link, j) => {
      const byType = cells[i]?.[j]?.[columns[j]?.menu?.selectedIndex ?? 0] ?? [];
      const look = looks[byType[typeMenu.selectedIndex] ?? (byType[0] as number)] as Look;
      if (painted.get(link) !== look) painted.set(paintCell(link, look), look);
      (link.parentElement as HTMLElement).hidden = !isShown[j];
      return isShown[j] ? [look] : [];
    });
    const isNamed =
      words.length === 0 || words.some((word) => squeeze(word.startsWith("custom") ? op : bareName(op)).includes(word));
    const isOfFamily = ["", row.parentElement?.dataset.family].includes(String(state.get("family")));
    row.hidden = !isNamed || !isOfFamily || (state.has("all") && !onShown.every(runs));
  }
  const span = isShown.filter(Boolean).length + 1;
  for (const family of findAll("tbody[data-family]")) {
    family.hidden = !family.querySelector("tr[data-op]:not([hidden])");
    find<HTMLTableCellElement>("th", family).colSpan = span;
  }
  const left = rows.filter(({ row }) => !row.hidden).length;
  find("#shown").textContent = `${left} of ${rows.length} ops`;
  find("#none").hidden = left > 0;
  showPanel();
}

/** Opens the cell that the address names, and gives its link. */
function showPanel(): HTMLElement | undefined {
  panel?.remove();
  matrix.querySelector("[aria-expanded]")?.removeAttribute("aria-expanded");
  for (const { row, op, links } of rows) {
    const j = columns.findIndex(({ id }) => keyOf(op, id) === location.hash);
    const [column, link] = [columns[j], links[j]];
    if (!column || !link || row.hidden || column.head.hidden) continue;
    link.ariaExpanded = "true";
    panel = conditionsRow({
      address: link.href,
      title: `${op} on ${column.menu?.value ?? column.id}${typeMenu.value && `, ${typeMenu.value}`}`,
      look: painted.get(link) as Look,
      target: column.menu?.selectedIndex ?? 0,
      type: typeMenu.selectedIndex,
      span: columns.filter(({ head }) => !head.hidden).length + 1,
      close,
    });
    row.after(panel);
    return link;
  }
  return undefined;
}

function open(key: string): void {
  history.replaceState(null, "", location.pathname + location.search + key);
  showPanel();
}

function close(): void {
  matrix.querySelector<HTMLElement>("[aria-expanded]")?.focus();
  open("");
}

for (const { row, op, links } of rows) {
  row.addEventListener("click", (event) => {
    const column = columns[links.indexOf((event.target as Element).closest("a") as HTMLAnchorElement)];
    if (!column || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(location.hash === keyOf(op, column.id) ? "" : keyOf(op, column.id));
  });
}

const STEPS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

matrix.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  const step = STEPS[event.key];
  if (!step || event.altKey) return;
  const grid = rows.filter(({ row }) => !row.hidden).map(({ row }) => findAll(":scope > :not([hidden]) > a", row));
  const i = grid.findIndex((links) => links.includes(event.target as HTMLElement));
  const next = i >= 0 && grid[i + step[0]]?.[(grid[i] as HTMLElement[]).indexOf(event.target as HTMLElement) + step[1]];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

bindForm(form, update);
const reveal = (): void => showPanel()?.scrollIntoView({ block: "center", inline: "center" });
addEventListener("hashchange", reveal);
if (location.hash) reveal();
