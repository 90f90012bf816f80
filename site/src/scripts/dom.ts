/** Scripts build pages only through these, so that text from a model or a rule file is never parsed as markup. */
import { cellOf, type Line, type Look } from "../lib/status.js";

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

export async function load(path: string): Promise<Response> {
  const response = await fetch(href(path)).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(
    `${path} could not be loaded${response ? ` (status ${response.status})` : ""}. Check the connection.`,
  );
}

const loaded = new Map<string, Promise<unknown>>();

/** Loads each file once, unless that fails. */
export function loadJson<T>(path: string): Promise<T> {
  const data = loaded.get(path) ?? load(path).then((response) => response.json());
  loaded.set(path, data);
  data.catch(() => loaded.delete(path));
  return data as Promise<T>;
}

export const button = (text: string, onclick: () => void, className = "button"): HTMLButtonElement =>
  element("button", { type: "button", className, onclick }, text);

/** Runs `work`. If it fails, `status` says why, beside a button that tries again. */
export function attempt(status: HTMLElement, work: () => Promise<void>): void {
  work().catch((error: Error) =>
    status.replaceChildren(
      `${error.message} `,
      button("Try again", () => attempt(status, work), "chip"),
    ),
  );
}

export function lineElement({ label, says, layer, risk }: Line): HTMLElement {
  return element(
    "p",
    { className: risk ? "line risk" : "line" },
    label !== "" && element("b", {}, `${label}: `),
    says,
    layer !== undefined && element("span", { className: "muted" }, ` Met in ${layer}.`),
  );
}

export function paintCell(cell: HTMLElement, look: Look): HTMLElement {
  const { className, text, note } = cellOf(look);
  cell.className = className;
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

/** Offers the data as a download. */
export function save(name: string, data: Blob): void {
  const address = URL.createObjectURL(data);
  element("a", { href: address, download: name }).click();
  // The browser reads it after the click has returned.
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
