/** Shows the open cell's answer under the table. The page's address names that cell. */
import type { Answer } from "#oprules";
import { linesOf, lookOf } from "../../lib/status.js";
import { attempt, button, element, lineElement, paintCell } from "../dom.js";

interface Cell {
  key: string;
  /** It leads to the backend's part of the row's page. */
  link: HTMLAnchorElement;
  isOp: boolean;
  caveat?: string;
  title(): string;
  answer(): Promise<Answer>;
}

export class Panel {
  private open?: Cell;

  constructor(
    private readonly holder: HTMLElement,
    matrix: HTMLElement,
    private readonly cells: Cell[],
  ) {
    matrix.addEventListener("click", (event) => {
      const cell = cells.find(({ link }) => link === (event.target as Element).closest("a"));
      if (!cell || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.turnTo(cell === this.open ? "" : cell.key);
    });
    for (const part of [matrix, holder])
      part.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    addEventListener("hashchange", () => this.show());
  }

  show(): void {
    const before = this.open;
    before?.link.removeAttribute("aria-expanded");
    const cell = this.cells.find(({ key, link }) => key === location.hash && !link.closest("[hidden]"));
    this.open = cell;
    this.holder.hidden = !cell;
    if (!cell) return;
    cell.link.ariaExpanded = "true";
    const body = element("div", { className: "answer" }, "Loading…");
    const address = cell.isOp ? cell.link.href.replace("#on-", "#conditions-") : cell.link.href;
    const more = element(
      "a",
      { href: address, className: "button" },
      cell.isOp ? "All conditions" : "Its ops and rules",
    );
    const header = element(
      "header",
      {},
      element("h2", { className: "grow" }, cell.title()),
      more,
      button("Close", () => this.close()),
    );
    this.holder.replaceChildren(header, body);
    attempt(body, async () => {
      body.replaceChildren(...partsOf(cell, await cell.answer()));
      // The panel has taken room from the table.
      if (cell !== before) cell.link.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  private turnTo(key: string): void {
    history.replaceState(null, "", location.pathname + location.search + key);
    this.show();
  }

  private close(): void {
    this.open?.link.focus();
    this.turnTo("");
  }
}

function partsOf({ isOp, caveat }: Cell, answer: Answer): HTMLElement[] {
  const lines = linesOf(answer, isOp).flatMap((line) => [
    lineElement(line),
    line.fix !== undefined && element("p", { className: "fix" }, element("b", {}, "Fix"), ` ${line.fix}`),
  ]);
  const warning = caveat !== undefined && element("p", { className: "caveat" }, element("b", {}, "Caveat. "), caveat);
  return [paintCell(element("span"), lookOf(answer)), element("div", {}, ...lines, warning)];
}
