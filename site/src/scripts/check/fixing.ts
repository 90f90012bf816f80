/** The worker's part of `rules fix`. */
import * as oprules from "#oprules";
import { readPart } from "./file-source.js";

export interface FixRequest {
  target: oprules.Target;
  rewrites: oprules.SiteRewrites;
  /** The address of LiteRT's module, and its WebAssembly. */
  kernels: { script: string; wasm: ArrayBuffer };
  approximate: boolean;
  inputShapes: Record<string, number[]>;
  samples: File[];
}

export interface FixOutput {
  /** Left out if no rewrite helps. */
  file?: File;
  /** What the command prints. */
  text: string;
}

const stemOf = (name: string): string => name.replace(/\.\w+$/, "");

async function kernelsOf({ script, wasm }: FixRequest["kernels"]): Promise<oprules.LoadKernels> {
  const module = await import(/* @vite-ignore */ script).catch(() => {
    throw new Error("LiteRT's kernels could not be loaded. Check the connection.");
  });
  const compiled = await WebAssembly.compile(wasm);
  return () => oprules.startKernels(module.default, compiled);
}

export async function fix(
  source: oprules.ByteSource,
  name: string,
  pack: oprules.CompiledPack,
  { target, rewrites, kernels, samples, ...options }: FixRequest,
): Promise<FixOutput> {
  const { report, chunks } = await oprules.fixModel(source, name, {
    ...options,
    targets: [{ backend: new oprules.Backend(pack, target), rewrites: rewrites.ofPacks[pack.id] }],
    rewrites: rewrites.shipped,
    loadKernels: await kernelsOf(kernels),
    samples: samples.flatMap((file) => oprules.readArrays(file.name, stemOf(file.name), readPart(file, 0, file.size))),
    onProgress: (stage) => postMessage(stage),
  });
  const out = `${stemOf(name.split(/[#/]/).at(-1) as string)}-${pack.id}.tflite`;
  const text = oprules.formatFix(report, out, oprules.PLAIN);
  // The last paragraph says that a file was written, which is for the page to say.
  const body = text.slice(0, text.lastIndexOf("\n\n") + 1);
  if (!report.changed) return { text: body };
  postMessage("Writing the new model");
  return {
    file: new File(
      Array.from(chunks(), (chunk) => chunk.slice()),
      out,
    ),
    text: body,
  };
}

/** `undefined` for a model that `rules fix` does not take. */
export function openInputsOf(graph: oprules.Graph): { name: string; shape: number[] }[] | undefined {
  if (oprules.dialectOf(graph) !== oprules.DEFAULT_DIALECT) return undefined;
  const { inputs = [], tensors = [] } = graph.subgraphs[0] ?? {};
  return inputs.flatMap((index) => {
    const { name = "", signature = [] } = tensors[index] ?? {};
    return signature.includes(-1) ? [{ name, shape: [...signature] }] : [];
  });
}
