/** Makes a table one stop for the Tab key, within which the arrow keys move. */
import { findAll } from "../dom.js";

const STEPS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const within = <T>(items: T[], index: number): T | undefined => items[Math.max(0, Math.min(items.length - 1, index))];

/** Gives a function to call after rows or columns were hidden. */
export function moveByKeys(table: HTMLElement): () => void {
  const rowsShown = (): HTMLElement[][] =>
    findAll(".kinds, .names, tr[data-op]:not([hidden])", table)
      .map((row) => findAll(row.matches(".kinds") ? "th:not([hidden]) button" : ":scope > :not([hidden]) > a", row))
      .filter(({ length }) => length > 0);
  let stop: HTMLElement | undefined;
  const stopAt = (next: HTMLElement | undefined): void => {
    if (stop) stop.tabIndex = -1;
    stop = next;
    if (stop) stop.tabIndex = 0;
  };
  for (const each of findAll("a, button", table)) each.tabIndex = -1;
  table.addEventListener("focusin", ({ target }) => stopAt(target as HTMLElement));
  table.addEventListener("keydown", (event) => {
    const [down, right] = STEPS[event.key] ?? [];
    if (down === undefined || right === undefined || event.altKey) return;
    event.preventDefault();
    const rows = rowsShown();
    const i = rows.findIndex((row) => row.includes(event.target as HTMLElement));
    // The heading's rows are shorter, so places are counted from the right.
    const fromRight = (rows[i]?.length ?? 0) - (rows[i]?.indexOf(event.target as HTMLElement) ?? 0);
    const next = within(rows, i + down) ?? [];
    within(next, next.length - fromRight + right)?.focus();
  });
  return () => {
    if (!stop || stop.closest("[hidden]")) stopAt(findAll("tr[data-op]:not([hidden]) a", table)[0]);
    const skip = document.querySelector<HTMLElement>(".skip");
    if (skip)
      skip.onclick = (event) => {
        event.preventDefault();
        stop?.focus();
      };
  };
}
