/** Scripts build pages only through these, so that text from a model or a rule file is never parsed as markup. */
import { cellOf, describe, type Look } from "../lib/status.js";

type Child = Node | string | false | undefined;

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export const find = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T =>
  within.querySelector(selector) as T;
export const findAll = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] => [
  ...within.querySelectorAll<T>(selector),
];

export const href = (path: string): string => document.documentElement.dataset.base + path;
export const link = (path: string, text: string, className = ""): HTMLAnchorElement =>
  element("a", { href: href(path), className }, text);

export async function load(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded (status ${response.status}).`);
  return response;
}

export function paintCell(cell: HTMLElement, look: Look): HTMLElement {
  const { className, text, note } = cellOf(look);
  Object.assign(cell, { className, title: describe(look) });
  cell.replaceChildren(element("b", {}, text), ...(note ? [element("small", {}, note)] : []));
  return cell;
}

export function table(headings: string[], rows: HTMLElement[], className = "plain"): HTMLElement {
  const head = element(
    "thead",
    {},
    element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text))),
  );
  return element(
    "div",
    { className: "scroll", tabIndex: 0 },
    element("table", { className }, head, element("tbody", {}, ...rows)),
  );
}
