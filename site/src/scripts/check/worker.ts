/** Runs the engine off the page's thread. It keeps the results, and hands the page only what is on show. */
import * as oprules from "#oprules";
import { FILE_CHANGED, fileSource, readPart } from "./file-source.js";
import { type FixRequest, fix, openInputsOf } from "./fixing.js";
import { detailOf, drawingOf, markdownOf, nextRefused, nodeViewOf, type Overview, overviewOf } from "./views.js";

/** A file, or a model in a bundle. One that cannot be read has an `error`. */
interface Model {
  name: string;
  file: File;
  source?: oprules.ByteSource;
  graph?: oprules.Graph;
  error?: string;
}

let packs: oprules.CompiledPack[] = [];
let models: Model[] = [];
let current: Required<Omit<Model, "error">>;
/** By backend. */
const results = new Map<string, oprules.Result>();

const packOf = (backend: string): oprules.CompiledPack =>
  packs.find(({ id }) => id === backend) as oprules.CompiledPack;
const resultOf = (backend: string): oprules.Result => results.get(backend) as oprules.Result;
const overviews = (): Overview[] => [...results].map(([backend, result]) => overviewOf(result, packOf(backend)));

/** What goes wrong with one model leaves the others alone. */
function modelsIn(file: File): Model[] {
  const attempt = (name: string, read: () => Model[]): Model[] => {
    try {
      return read();
    } catch (error) {
      return [{ name, file, error: (error as Error).message }];
    }
  };
  return attempt(file.name, () =>
    oprules.findModels(fileSource(file), oprules.inflate).flatMap(({ entry, source }) => {
      const name = entry === "" ? file.name : `${file.name}#${entry}`;
      const read = oprules.tensorflowKind(source) ? oprules.readTensorflow : oprules.readGraph;
      return attempt(name, () => [{ name, file, source, graph: read(source) }]);
    }),
  );
}

/** Gives what went wrong, which leaves the other backends' results alone. */
function checkOn(backend: oprules.Backend): string[] {
  try {
    results.set(backend.pack.id, oprules.checkGraph(backend, current.graph, current.name));
    return [];
  } catch (error) {
    if ((error as Error).name === "FileChanged") throw error;
    results.delete(backend.pack.id);
    // Backends share what is known of a graph, and the error may have left that half worked out.
    current.graph = { ...current.graph };
    return [`${backend.pack.id}: ${(error as Error).message}`];
  }
}

const methods = {
  open(files: File[], compiled: oprules.CompiledPack[]) {
    [packs, models] = [compiled, files.flatMap(modelsIn)];
    return models.map(({ name, error }) => ({ name, error }));
  },
  /** `targets` is by backend. Of the same model, the results on other backends are kept. */
  check(index: number, targets: Record<string, oprules.Target>) {
    const model = models[index] as typeof current;
    readPart(model.file, 0, 1);
    const backends = Object.entries(targets).map(([id, target]) => new oprules.Backend(packOf(id), target));
    const fitting = oprules.backendsFor(backends, model.graph);
    if (model !== current) results.clear();
    current = model;
    const failures = fitting.flatMap(checkOn);
    const [first] = results.values();
    if (!first) throw new Error(failures.join(" "));
    return { nodes: first.summary.nodes, overviews: overviews(), failures, openInputs: openInputsOf(model.graph) };
  },
  fix(index: number, backend: string, request: FixRequest) {
    const { source, name, error } = models[index] ?? { error: FILE_CHANGED };
    if (error !== undefined) throw new Error(error);
    return fix(source as oprules.ByteSource, name as string, packOf(backend), request);
  },
  detail: (backend: string) => detailOf(resultOf(backend), packOf(backend)),
  drawing: (backend: string, subgraph: number) => drawingOf(resultOf(backend), current.graph, subgraph),
  node: (backend: string, ref: oprules.NodeRef) => nodeViewOf(resultOf(backend), current.graph, ref),
  nextRefused: (backend: string, after: oprules.NodeRef) => nextRefused(resultOf(backend), after),
  markdown: (backend: string) => markdownOf(current.name, overviews(), detailOf(resultOf(backend), packOf(backend))),
  json() {
    const report = new oprules.JsonReport();
    const pieces = report.add({ results: [...results.values()], errors: [] });
    return new Blob([report.begin([]), ...pieces, report.end()], { type: "application/json" });
  },
};

export type Methods = typeof methods;

addEventListener(
  "message",
  async ({ data: [method, args], ports: [port] }: MessageEvent<[keyof Methods, unknown[]]>) => {
    try {
      port?.postMessage({ value: await (methods[method] as (...args: unknown[]) => unknown)(...args) });
    } catch (error) {
      const { name, message } = error as Error;
      port?.postMessage({ error: { name, message } });
    }
  },
);
