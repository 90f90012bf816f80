/** What `rules fix` does, as the library's function. */
import { bytesSource } from "../../model/source.js";
import type { FixReport } from "../../rewrite/report.js";
import { UsageError } from "../errors.js";
import { openFile } from "../models/file-source.js";
import { refuseOverwriting, writeOutput } from "../output-file.js";
import { Packs } from "../packs/packs.js";
import { fixSource, naming, sampleFileOf } from "./fix.js";

export interface FixOptions {
  /** As `--backend` takes them. At least one. */
  backends: readonly string[];
  /** The file to write. Without it, the result has the new model as `data`. */
  out?: string;
  /** Folders with more packs, as `--rules` takes them. */
  rules?: readonly string[];
  /** By an input's name in a signature, or its tensor's name. */
  inputShapes?: Readonly<Record<string, readonly number[]>>;
  /** `.npz` and `.npy` files, as `--samples` takes them. */
  samples?: readonly string[];
  approximate?: boolean;
  /** With `false`, neither model is run, and nothing is proven. */
  compare?: boolean;
  /** Is told each stage as it starts, in words for the user. */
  onProgress?(stage: string): void;
}

export interface FixResult {
  report: FixReport;
  /** The new model, unless it was written to `out`. */
  data?: Uint8Array;
}

export async function fixInput(
  model: string | { name: string; data: Uint8Array | Blob },
  options: FixOptions,
): Promise<FixResult> {
  const { out, backends, samples = [] } = options;
  if (!backends?.length) throw new UsageError("Name at least one backend in options.backends.");
  const isFile = typeof model === "string";
  const name = isFile ? model : model.name;
  const files = [...(isFile ? [model] : []), ...samples.map((spec) => sampleFileOf(spec).file)];
  if (out !== undefined) refuseOverwriting("options.out", [out], files);
  const packs = await Packs.open(options.rules);
  const source = isFile
    ? await naming(name, () => openFile(model))
    : { ...bytesSource(await bytesOf(model.data)), close: (): void => {} };
  try {
    const fixed = await fixSource(packs, source, name, options);
    if (!fixed) {
      const mistakes = packs.diagnostics.filter(({ severity }) => severity === "error");
      throw new UsageError(mistakes.map(({ file, line, message }) => `${file}:${line}: ${message}`).join("\n"));
    }
    const { report, chunks } = fixed;
    if (out === undefined) return { report, data: await naming(name, () => Buffer.concat([...chunks()])) };
    await naming(name, () => writeOutput(out, chunks()));
    return { report };
  } finally {
    source.close();
  }
}

const bytesOf = async (data: Uint8Array | Blob): Promise<Uint8Array> =>
  data instanceof Uint8Array ? data : new Uint8Array(await data.arrayBuffer());
