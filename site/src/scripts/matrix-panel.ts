/** A cell's conditions, taken from the op's own page so that there is one rendering of a rule. */
import { describe, type Look } from "../lib/status.js";
import { element, find, findAll, load } from "./dom.js";

export interface OpenCell {
  /** Of the backend's section on the op's page. */
  address: string;
  title: string;
  look: Look;
  target: number;
  /** 0 for any type, and else counted from 1. */
  type: number;
  span: number;
  close(): void;
}

export function conditionsRow(cell: OpenCell): HTMLElement {
  const body = element("div", { className: "group" }, "Loading…");
  conditionsOf(cell).then(
    (parts) => body.replaceChildren(...parts),
    (error: Error) => body.replaceChildren(error.message),
  );
  const header = element(
    "header",
    {},
    element("h2", {}, cell.title),
    element("span", { className: "muted grow" }, describe(cell.look)),
    element("a", { href: cell.address, className: "button" }, "Op page"),
    element("button", { type: "button", className: "button", onclick: cell.close }, "Close"),
  );
  return element("tr", { className: "panel" }, element("td", { colSpan: cell.span }, element("div", {}, header, body)));
}

async function conditionsOf({ address, target, type, look }: OpenCell): Promise<HTMLElement[]> {
  const page = new DOMParser().parseFromString(await (await load(address)).text(), "text/html");
  const section = page.getElementById(new URL(address).hash.slice(1)) as HTMLElement;
  for (const part of findAll("[data-targets]", section))
    if (!part.dataset.targets?.split(" ").includes(String(target))) part.remove();
  for (const tag of findAll(".only", section)) tag.remove();
  const applying: number[] = JSON.parse(section.dataset.rules as string)[target][type];
  const rules = findAll("[data-rule]", section).filter(({ dataset }) => applying.includes(Number(dataset.rule)));
  const refusal = find(".conditions > p", section);
  if (refusal) return [refusal];
  if (rules.length === 0) return [element("p", {}, "The backend takes every node of this op.")];
  const lead = look.status === "unsupported" ? "No such node can meet this:" : "A node must meet all of these:";
  const [kernels, checks] = [true, false].map((wanted) => rules.filter((rule) => rule.matches(".kernel") === wanted));
  const part = (text: string, items: HTMLElement[] = []): HTMLElement[] =>
    items.length > 0 ? [element("h3", {}, text), element("ul", {}, ...items)] : [];
  return [...part(lead, checks), ...part("The first kernel that fits runs:", kernels)];
}
