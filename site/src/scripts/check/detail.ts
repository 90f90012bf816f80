/** One backend's answer: the ranked causes beside the graph. */
import type { NodeRef } from "#oprules";
import { button, element, link } from "../dom.js";
import type { Engine } from "./engine.js";
import { GraphView } from "./graph.js";
import type { Detail, Finding, NodeView, Reason } from "./views.js";

export function menu(label: string, choices: string[], chosen: number, choose: (i: number) => void): HTMLSelectElement {
  const select = element("select", { ariaLabel: label, onchange: () => choose(select.selectedIndex) });
  for (const [i, text] of choices.entries()) select.append(element("option", { selected: i === chosen }, text));
  return select;
}

const field = (label: string, text: string): HTMLElement | false =>
  text !== "" && element("p", { className: "fix" }, element("b", {}, label), ` ${text}`);

function reasonLines({ rule, path, message, found, because, fix }: Reason): HTMLElement {
  // The check is lost on leaving the page, so a rule opens beside it.
  const toRule = Object.assign(link(path, rule, "id"), { target: "_blank" });
  return element(
    "div",
    { className: "reason" },
    element("p", {}, `${message} `, toRule),
    found !== "" && element("p", { className: "fix" }, element("b", {}, "Found"), " ", element("code", {}, found)),
    field("Cause", because),
    field("Fix", fix),
  );
}

/** `among` are the nodes to mark with it. */
type ShowNode = (ref: NodeRef, among?: NodeRef[]) => Promise<void>;

function findingItem({ title, where, nodes, layers, note, reasons }: Finding, show: ShowNode): HTMLElement {
  let clicks = 0;
  const step = (): void => {
    const at = clicks++ % nodes.length;
    if (nodes.length > 1) toNode.textContent = `${where}: ${at + 1} of ${nodes.length}, next`;
    show(nodes[at] as NodeRef, nodes);
  };
  const toNode = button(where, step, "chip");
  return element(
    "li",
    { className: "rule" },
    element("p", {}, element("b", {}, title), " ", nodes.length > 0 && toNode),
    note !== undefined && element("p", { className: "gain" }, note),
    field("In", layers),
    ...reasons.map(reasonLines),
  );
}

function nodeLines({ title, layer, placementReason, reasons, operands }: NodeView): HTMLElement[] {
  const list = operands.flatMap(([side, name, type]) => [
    element("dt", {}, side),
    element("dd", {}, `${type}  ${name}`),
  ]);
  return [
    element("h3", {}, title),
    element("div", {}, field("In", layer)),
    element("p", {}, placementReason),
    ...reasons.map(reasonLines),
    element("dl", { className: "code" }, ...list),
  ];
}

/** One subgraph at a time, with the chosen node's details under it. */
class Explorer {
  private readonly graph = element("div");
  private readonly inspector = element("div", { id: "node", ariaLive: "polite" });
  private readonly subgraphs: HTMLSelectElement;
  private chosen: NodeRef = { subgraph: -1, node: -1 };
  private view?: Promise<GraphView>;
  readonly element: HTMLElement;

  constructor(
    private readonly engine: Engine,
    private readonly backend: string,
    { subgraphs, hasRefused }: Detail,
  ) {
    this.subgraphs = Object.assign(
      menu("Subgraph", subgraphs, 0, (i) => this.draw(i)),
      { hidden: subgraphs.length < 2 },
    );
    const next = async (): Promise<void> =>
      this.show((await engine.ask("nextRefused", backend, this.chosen)) as NodeRef);
    const toNext = Object.assign(button("Next refused node", next), { disabled: !hasRefused });
    const header = element("header", {}, element("h3", { className: "grow" }, "Graph"), this.subgraphs, toNext);
    this.element = element("div", {}, header, this.graph, this.inspector);
  }

  draw(subgraph: number): Promise<GraphView> {
    if (this.view && this.chosen.subgraph === subgraph) return this.view;
    this.chosen = { subgraph, node: -1 };
    this.subgraphs.selectedIndex = subgraph;
    const hint = "Choose a node to see its operands and what the rules say of it.";
    this.inspector.replaceChildren(element("p", { className: "muted" }, hint));
    this.view = this.engine.ask("drawing", this.backend, subgraph).then((drawing) => {
      const view = new GraphView(drawing, (node) => this.inspect({ subgraph, node }));
      this.graph.replaceChildren(view.element);
      return view;
    });
    return this.view;
  }

  readonly show: ShowNode = async ({ subgraph, node }, among = []) => {
    const marked = among.filter((each) => each.subgraph === subgraph).map((each) => each.node);
    (await this.draw(subgraph)).select(node, marked);
    this.graph.scrollIntoView({ block: "nearest" });
  };

  private async inspect(ref: NodeRef): Promise<void> {
    this.chosen = ref;
    this.inspector.replaceChildren(...nodeLines(await this.engine.ask("node", this.backend, ref)));
  }
}

export async function detailParts(engine: Engine, backend: string): Promise<HTMLElement[]> {
  const detail = await engine.ask("detail", backend);
  const explorer = new Explorer(engine, backend, detail);
  const causes = detail.sections.flatMap(({ heading, findings, more }) => [
    element("h3", {}, heading),
    element("ol", {}, ...findings.map((finding) => findingItem(finding, explorer.show))),
    more > 0 && element("p", { className: "muted" }, `And ${more} more groups. The graph has every node.`),
  ]);
  if (detail.subgraphs.length > 0) await explorer.draw(0);
  return [
    element("p", { className: "headline" }, detail.headline),
    ...detail.facts.map((line) => element("p", {}, line)),
    element(
      "div",
      { className: "halves" },
      element("div", { className: "group" }, ...causes, causes.length === 0 && "There is nothing to fix."),
      explorer.element,
    ),
    ...detail.evidence.map((line) => element("p", { className: "muted small" }, line)),
    element(
      "details",
      { className: "group" },
      element("summary", {}, "As rules check prints it"),
      element("pre", { className: "printed" }, detail.text),
    ),
  ];
}
