/** One backend's answer: the ranked causes beside the graph. */
import type { NodeRef } from "#oprules";
import { element, find, link } from "../dom.js";
import type { Engine } from "./engine.js";
import { GraphView } from "./graph.js";
import type { Finding, NodeView, Reason } from "./views.js";

export function menu(label: string, choices: string[], chosen: number, choose: (i: number) => void): HTMLElement {
  const select = element("select", { ariaLabel: label, onchange: () => choose(select.selectedIndex) });
  for (const [i, text] of choices.entries()) select.append(element("option", { selected: i === chosen }, text));
  return select;
}

function reasonLines({ rule, path, message, found, fix }: Reason): HTMLElement {
  // The check is lost on leaving the page, so a rule opens beside it.
  const toRule = Object.assign(link(path, rule, "id"), { target: "_blank" });
  return element(
    "div",
    { className: "reason" },
    element("p", {}, `${message} `, toRule),
    found !== "" && element("p", { className: "fix" }, element("b", {}, "Found"), " ", element("code", {}, found)),
    fix !== "" && element("p", { className: "fix" }, element("b", {}, "Fix"), ` ${fix}`),
  );
}

function findingItem({ title, where, first, note, reasons }: Finding, show: (ref: NodeRef) => void): HTMLElement {
  const toNode = first && element("button", { type: "button", className: "chip", onclick: () => show(first) }, where);
  return element(
    "li",
    { className: "rule" },
    element("p", {}, element("b", {}, title), " ", toNode),
    note !== undefined && element("p", { className: "gain" }, note),
    ...reasons.map(reasonLines),
  );
}

function nodeLines({ title, placementReason, reasons, operands }: NodeView): HTMLElement[] {
  const list = operands.flatMap(([side, name, type]) => [
    element("dt", {}, side),
    element("dd", {}, `${type}  ${name}`),
  ]);
  return [
    element("h3", {}, title),
    element("p", {}, placementReason),
    ...reasons.map(reasonLines),
    element("dl", { className: "code" }, ...list),
  ];
}

export async function showDetail(engine: Engine, backend: number, name: string): Promise<void> {
  const { headline, requirements, sections, subgraphs } = await engine.ask("detail", backend);
  const inspector = element(
    "div",
    { id: "node", ariaLive: "polite" },
    element("p", { className: "muted" }, "Choose a node to see its operands and what the rules say of it."),
  );
  const holder = element("div");
  let current: { subgraph: number; view: GraphView } | undefined;

  const draw = async (subgraph: number): Promise<GraphView> => {
    if (current?.subgraph === subgraph) return current.view;
    const view = new GraphView(await engine.ask("drawing", backend, subgraph), async (node) =>
      inspector.replaceChildren(...nodeLines(await engine.ask("node", backend, { subgraph, node }))),
    );
    const toNext = element(
      "button",
      { type: "button", className: "button", disabled: !view.hasRefused, onclick: () => view.selectNextRefused() },
      "Next refused node",
    );
    const toSubgraph = subgraphs.length > 1 && menu("Subgraph", subgraphs, subgraph, draw);
    holder.replaceChildren(
      element("header", {}, element("h3", { className: "grow" }, "Graph"), toSubgraph, toNext),
      view.element,
    );
    current = { subgraph, view };
    return view;
  };
  const show = async ({ subgraph, node }: NodeRef): Promise<void> => {
    (await draw(subgraph)).select(node);
    holder.scrollIntoView({ block: "nearest" });
  };

  const causes = sections.flatMap(({ heading, findings, more }) => [
    element("h3", {}, heading),
    element("ol", {}, ...findings.map((finding) => findingItem(finding, show))),
    more > 0 && element("p", { className: "muted" }, `And ${more} more groups. The graph has every node.`),
  ]);
  if (subgraphs.length > 0) await draw(0);
  find("#detail").replaceChildren(
    element(
      "section",
      { className: "card" },
      element("h2", { tabIndex: -1 }, name),
      element("p", { className: "headline" }, headline),
      ...requirements.map((line) => element("p", {}, line)),
      element(
        "div",
        { className: "halves" },
        element("div", { className: "group" }, ...causes, causes.length === 0 && "There is nothing to fix."),
        element("div", {}, holder, inspector),
      ),
    ),
  );
}
