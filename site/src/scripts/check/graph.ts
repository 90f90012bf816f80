/** Draws a subgraph. Only the rows in view exist in the page, so its size does not matter. */
import { element } from "../dom.js";
import type { Drawing } from "./views.js";

const ROW = 64;
const NODE_HEIGHT = 42;
const MARGIN = 16;
const MAX_NODE_WIDTH = 220;
const MAX_EDGES = 400;
const MAX_STRIPES = 300;
/** As many as check.css has. Each node also names its partition. */
const COLOURS = 4;

type DrawnNode = Drawing["nodes"][number];

const isRefused = ({ verdict }: DrawnNode): boolean => verdict !== "supported";
const colourOf = (node: DrawnNode): string =>
  isRefused(node)
    ? node.verdict
    : node.partition < 0
      ? "outside"
      : `partition-${(node.partition + Number(node.placement === "optimized")) % COLOURS}`;

function noteOf({ verdict, placement, partition, risky }: DrawnNode): string {
  if (verdict !== "supported") return verdict === "unknown" ? "? unknown" : "✕ refused";
  const places = {
    backend: `partition ${partition + 1}`,
    cpu: "left on the CPU",
    none: "supported",
    optimized: "optimized",
    reference: "reference",
  };
  return places[placement] + (risky ? ", at risk" : "");
}

export class GraphView {
  readonly element: HTMLElement;
  private readonly viewport = element("div", {
    className: "graph",
    tabIndex: 0,
    role: "group",
    ariaLabel: "The model's graph",
  });
  private readonly canvas = element("div");
  private readonly lines = document.createElementNS("http://www.w3.org/2000/svg", "path");
  private readonly rowOf: number[] = [];
  private readonly buttons = new Map<number, HTMLElement>();
  private selected = -1;
  private marked: ReadonlySet<number> = new Set();

  constructor(
    private readonly drawing: Drawing,
    private readonly onSelect: (node: number) => void,
  ) {
    for (const [row, members] of drawing.rows.entries()) for (const index of members) this.rowOf[index] = row;
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    svg.append(this.lines);
    svg.ariaHidden = "true";
    this.canvas.append(svg);
    this.canvas.style.height = `${drawing.rows.length * ROW + MARGIN}px`;
    this.viewport.append(this.canvas);
    this.viewport.addEventListener("scroll", () => this.render());
    new ResizeObserver(() => this.render()).observe(this.viewport);
    this.element = element("div", {}, this.strip(), this.viewport);
  }

  /** `marked` are the nodes that share a cause with it. */
  select(index: number, marked: number[] = []): void {
    [this.selected, this.marked] = [index, new Set(marked)];
    const top = this.topOf(index) - this.viewport.scrollTop;
    if (top < 0 || top + ROW > this.viewport.clientHeight)
      this.viewport.scrollTop += top - this.viewport.clientHeight / 2;
    this.render();
    this.onSelect(index);
  }

  /** The whole subgraph in one line. A stripe that stands for several nodes shows a refused one if it has any. */
  private strip(): HTMLElement {
    const { nodes } = this.drawing;
    const step = Math.ceil(nodes.length / MAX_STRIPES);
    const strip = element("div", { className: "stripes", ariaHidden: "true" });
    for (let start = 0; start < nodes.length; start += step) {
      const index = start + Math.max(0, nodes.slice(start, start + step).findIndex(isRefused));
      const node = nodes[index] as DrawnNode;
      strip.append(
        element("span", { className: colourOf(node), title: `${index} ${node.op}`, onclick: () => this.select(index) }),
      );
    }
    return strip;
  }

  private topOf(index: number): number {
    return (this.rowOf[index] as number) * ROW + MARGIN;
  }

  private placeOf(index: number, width: number): { centre: number; size: number } {
    const row = this.drawing.rows[this.rowOf[index] as number] as number[];
    const share = Math.min(MAX_NODE_WIDTH + MARGIN, (width - MARGIN) / row.length);
    return { centre: width / 2 + (row.indexOf(index) - (row.length - 1) / 2) * share, size: share - MARGIN / 2 };
  }

  private render(): void {
    const { scrollTop, clientHeight, clientWidth } = this.viewport;
    const [first, last] = [
      Math.max(0, Math.floor(scrollTop / ROW) - 2),
      Math.ceil((scrollTop + clientHeight) / ROW) + 2,
    ];
    const visible = this.drawing.rows.slice(first, last).flat();
    // Buttons that stay in view are kept in place, since one of them may have the focus.
    for (const [index, button] of this.buttons)
      if (!visible.includes(index) && this.buttons.delete(index)) button.remove();
    let previous = this.canvas.firstElementChild as Element;
    for (const index of visible) {
      const button = this.buttons.get(index) ?? this.button(index);
      if (!button.isConnected) previous.after(button);
      const { centre, size } = this.placeOf(index, clientWidth);
      Object.assign(button.style, {
        top: `${this.topOf(index)}px`,
        left: `${centre - size / 2}px`,
        width: `${size}px`,
        height: `${NODE_HEIGHT}px`,
      });
      button.ariaPressed = String(index === this.selected);
      button.classList.toggle("marked", this.marked.has(index));
      previous = button;
    }
    const crossing = this.drawing.edges.filter(
      ([from, to]) => (this.rowOf[from] as number) < last && (this.rowOf[to] as number) >= first,
    );
    this.lines.setAttribute(
      "d",
      crossing
        .slice(0, MAX_EDGES)
        .map(([from, to]) => this.edge(from, to, clientWidth))
        .join(""),
    );
  }

  /** An edge that skips rows runs down the side, around the nodes between. */
  private edge(from: number, to: number, width: number): string {
    const [x1, x2] = [from, to].map((index) => this.placeOf(index, width).centre) as [number, number];
    const [y1, y2] = [this.topOf(from) + NODE_HEIGHT, this.topOf(to)];
    const gap = ROW - NODE_HEIGHT;
    const bend = (x: number, y: number, toX: number): string =>
      `C${x} ${y + gap * 0.7} ${toX} ${y + gap * 0.3} ${toX} ${y + gap}`;
    if (y2 - y1 <= gap) return `M${x1} ${y1}${bend(x1, y1, x2)}`;
    const lane = Math.min(width - 4, Math.max(x1, x2) + MAX_NODE_WIDTH / 2 + MARGIN + (from % 4) * 6);
    return `M${x1} ${y1}${bend(x1, y1, lane)}V${y2 - gap}${bend(lane, y2 - gap, x2)}`;
  }

  private button(index: number): HTMLElement {
    const node = this.drawing.nodes[index] as DrawnNode;
    const button = element(
      "button",
      { type: "button", className: `node ${colourOf(node)}`, title: node.op, onclick: () => this.select(index) },
      element("b", {}, node.op),
      element("small", {}, `${index} · ${noteOf(node)}`),
    );
    this.buttons.set(index, button);
    return button;
  }
}
