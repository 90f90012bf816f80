/** Runs the engine off the page's thread. It keeps the results, and hands the page only what is on show. */
import {
  Backend,
  type CompiledPack,
  checkGraph,
  type Data,
  findModels,
  type Graph,
  inflate,
  type NodeRef,
  type Result,
  readGraph,
  withBlob,
} from "#oprules";
import { detailOf, drawingOf, nodeViewOf, overviewOf } from "./views.js";

let graph: Graph;
let results: Result[] = [];
const resultAt = (backend: number): Result => results[backend] as Result;

const methods = {
  /** `targets` has one for each of `packs`, and `entry` picks among the models of a bundle. */
  async check(file: Blob, entry: number, packs: CompiledPack[], targets: Data.Target["parameters"][]) {
    const backends = packs.map((pack, i) => new Backend(pack, targets[i] ?? {}));
    const outcome = await withBlob(file, (source) => {
      const models = findModels(source, inflate);
      const read = readGraph((models[entry] as (typeof models)[number]).source);
      return {
        entries: models.map((model) => model.entry),
        read,
        all: backends.map((backend) => checkGraph(backend, read, "")),
      };
    });
    [graph, results] = [outcome.read, outcome.all];
    return { entries: outcome.entries, nodes: resultAt(0).summary.nodes, overviews: results.map(overviewOf) };
  },
  detail: (backend: number) => detailOf(resultAt(backend)),
  drawing: (backend: number, subgraph: number) => drawingOf(resultAt(backend), graph, subgraph),
  node: (backend: number, ref: NodeRef) => nodeViewOf(resultAt(backend), graph, ref),
};

export type Methods = typeof methods;

addEventListener(
  "message",
  async ({ data: [method, args], ports: [port] }: MessageEvent<[keyof Methods, unknown[]]>) => {
    try {
      port?.postMessage({ value: await (methods[method] as (...args: unknown[]) => unknown)(...args) });
    } catch (error) {
      port?.postMessage({ error: (error as Error).message });
    }
  },
);
