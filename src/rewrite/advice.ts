/** Tells `rules check` whether a rewrite cures any of a result's troubles. It tries a few nodes, and runs no kernel. */
import type { CompiledRewrites } from "../compile/rewrites.js";
import { Backend } from "../engine/backend.js";
import type { NodeResult, Result } from "../engine/report.js";
import type { Graph, Node, Subgraph, Tensor } from "../model/graph.js";
import { Folder } from "./built-in/constants.js";
import { type Draft, draftOf } from "./draft.js";
import { type FixTarget, libraryOf } from "./library.js";
import { isHarmful } from "./search/cost.js";
import { Search } from "./search/search.js";
import { byteSize } from "./tensors.js";

/** The kinds of trouble that are tried in one model. */
const MOST_KINDS = 8;

export class Advisor {
  private readonly search: Search;
  /** By the kind of trouble, so that a run over many models tries each once. */
  private readonly known = new Map<string, boolean>();

  constructor({ backend, rewrites }: FixTarget, shipped: CompiledRewrites) {
    const brief = new Backend(backend.pack, backend.settings, { brief: true });
    // A verdict seldom depends on a folded constant's values.
    const folder = new Folder(({ outputs }) => outputs.map((output) => new Uint8Array(byteSize(output))));
    this.search = new Search([brief], libraryOf(shipped, [{ backend: brief, rewrites }], folder));
  }

  wouldHelp(result: Result, graph: Graph): boolean {
    const trials = new Map<string, () => boolean>();
    if (result.violations.length > 0 || result.hazards.some(isHarmful))
      trials.set(`${[...result.violations, ...result.hazards].map(({ rule }) => rule)} ${graph.metadata}`, () =>
        this.search.liftsBlocker(excerpt(graph, 0, [])),
      );
    for (const [i, { nodes }] of result.subgraphs.entries()) {
      const subgraph = graph.subgraphs[i] as Subgraph;
      const seen = new Set<string>();
      for (const node of nodes) {
        const rule = (node.violations[0] ?? node.hazards.find(isHarmful))?.rule;
        if (rule === undefined || trials.size >= MOST_KINDS || seen.has(node.op + rule)) continue;
        seen.add(node.op + rule);
        trials.set(kindOf(node, subgraph), () => this.cures(graph, i, node.index));
      }
    }
    // A RESHAPE is mostly cured with its neighbour, so it is tried last.
    const isReshape = ([kind]: [string, unknown]): number => Number(kind.startsWith("RESHAPE "));
    return [...trials]
      .sort((a, b) => isReshape(a) - isReshape(b))
      .some(([kind, trial]) => {
        if (!this.known.has(kind)) this.known.set(kind, trial());
        return this.known.get(kind);
      });
  }

  private cures(graph: Graph, subgraph: number, index: number): boolean {
    const { nodes } = graph.subgraphs[subgraph] as Subgraph;
    const node = nodes[index] as Node;
    const shares = (a: number[], b: number[]): boolean => a.some((tensor) => tensor >= 0 && b.includes(tensor));
    const near = nodes.filter(
      (each) => each === node || shares(each.outputs, node.inputs) || shares(each.inputs, node.outputs),
    );
    return this.search.cures(excerpt(graph, subgraph, near), `${subgraph}:${near.indexOf(node)}`);
  }
}

function kindOf({ index, op, violations, hazards }: NodeResult, { nodes, tensors }: Subgraph): string {
  const operands = nodes[index]?.inputs.map((at) => tensors[at]).map((t) => `${t?.type} ${t?.shape} ${!t?.data}`);
  return `${op} ${[...violations, ...hazards].map(({ rule }) => rule)} ${operands}`;
}

/** A model of only these nodes of one subgraph, and of what they call. Open dimensions take their stated sizes. */
function excerpt(graph: Graph, index: number, nodes: Node[]): Draft {
  const whole = graph.subgraphs[index] as Subgraph;
  const used = [...new Set(nodes.flatMap((node) => [...node.inputs, ...node.outputs, ...node.intermediates]))];
  const kept = used.filter((at) => at >= 0);
  const numbers = new Map(kept.map((at, i) => [at, i]));
  const renumbered = (list: number[]): number[] => list.map((at) => numbers.get(at) ?? -1);
  const written = new Set(nodes.flatMap(({ outputs }) => outputs));
  const read = new Set(nodes.flatMap(({ inputs }) => inputs));
  const part: Subgraph = {
    name: whole.name,
    tensors: kept.map((at) => ({ ...(whole.tensors[at] as Tensor), signature: undefined })),
    nodes: nodes.map((node) => ({
      ...node,
      inputs: renumbered(node.inputs),
      outputs: renumbered(node.outputs),
      intermediates: renumbered(node.intermediates),
    })),
    inputs: renumbered(kept.filter((at) => !written.has(at) && !whole.tensors[at]?.data)),
    outputs: renumbered(kept.filter((at) => written.has(at) && (!read.has(at) || whole.outputs.includes(at)))),
  };
  return { ...draftOf({ ...graph, subgraphs: graph.subgraphs.with(index, part), signatures: [] }), entries: [index] };
}
