import type { CompiledPack } from "../../engine/compiled.js";
import { withoutAliases } from "../../engine/releases/table.js";
import type { Report, Result } from "../../engine/report.js";
import type { Graph } from "../../model/graph.js";
import { type Style, specOf } from "../style.js";

/** What came of one file. */
export type Piece = Pick<Report, "results" | "errors"> & {
  /** The signatures of the file's last model. */
  signatures?: Graph["signatures"];
};

/** Text that may be too long for one string comes in parts. */
export type Text = string | Generator<string>;

const CHUNK_LENGTH = 1 << 16;

/** The text in chunks that are each worth a write. */
export function* chunksOf(text: Text): Generator<string> {
  let chunk = "";
  for (const part of typeof text === "string" ? [text] : text) {
    chunk += part;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk !== "") yield chunk;
}

/** Turns a report into text piece by piece, so that a long run need not keep its results. */
export interface Format {
  begin(diagnostics: Report["diagnostics"]): string;
  add(piece: Piece): Text;
  end(): string;
  /** What stands before all the rest, but is known only at the end. */
  head?(): string;
}

export interface FormatOptions {
  style: Style;
  /** The terminal's width. */
  columns?: number;
  /** Whether no backend was named, so that the reader wants a comparison and not each one's causes. */
  overview: boolean;
  packs: Pick<CompiledPack, "id" | "name" | "device" | "deprecated" | "parameters">[];
  /** Spells a file from the top of its repository. */
  inRepository?: (file: string) => string;
}

/** A result's target, with its first parameter that is not a switch, which says most, and any that is not at its default. */
export function targetName({ backend, parameters: all }: Result, { packs }: FormatOptions): string {
  const pack = packs.find(({ id }) => id === backend);
  const parameters = withoutAliases(pack?.parameters ?? {}, all);
  const first = Object.keys(parameters).find((name) => typeof parameters[name] !== "boolean");
  const shown = Object.entries(parameters).filter(
    ([name, value]) => name === first || value !== pack?.parameters[name]?.default,
  );
  return specOf(backend, Object.fromEntries(shown));
}

/** The file that holds a model. */
export const fileOf = ({ model, bundle }: Pick<Result, "model" | "bundle">): string => bundle ?? model;

/** A path as CI hosts take it, also if it comes from Windows. */
export const pathFor = (file: string, { inRepository }: FormatOptions): string =>
  (inRepository?.(file) ?? file).replaceAll("\\", "/");
