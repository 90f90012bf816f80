/** Parses the files of a pack and of those it extends. Each pack of that chain is one layer. */
import type { Diagnostics } from "../diagnostics.js";
import type { BackendFile, Define } from "../schema/backend.generated.js";
import type { Block } from "../schema/ops.generated.js";
import type { SourceFile } from "../yaml/document.js";
import { type FileKind, readValid } from "../yaml/validate.js";

export interface PackFile extends SourceFile {
  /** The path within the pack, with forward slashes and without the extension: `backend`, `ops/convolution`. */
  name: string;
}

export interface Layer {
  files: PackFile[];
  backend: BackendFile;
  defines: Define[];
  blocks: Block[];
}

export function readBackendFile(files: PackFile[], diagnostics: Diagnostics): BackendFile | undefined {
  const file = files.find(({ name }) => name === "backend");
  return file && readValid<BackendFile>(file, "backend", diagnostics);
}

export function readLayer(files: PackFile[], diagnostics: Diagnostics): Layer | undefined {
  const readFolder = <T>(folder: FileKind): T[] =>
    files
      .filter(({ name }) => name.startsWith(`${folder}/`))
      .flatMap((file) => [readValid<T>(file, folder, diagnostics) ?? []].flat() as T[]);
  const backend = readBackendFile(files, diagnostics);
  const defines = readFolder<Define>("helpers");
  const blocks = readFolder<Block>("ops");
  return backend && { files, backend, defines: [...(backend.define ? [backend.define] : []), ...defines], blocks };
}
