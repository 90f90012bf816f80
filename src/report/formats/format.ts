import type { CompiledPack } from "../../engine/compiled.js";
import type { Report, Result } from "../../engine/report.js";
import { type Style, specOf } from "../style.js";

/** What came of one file. */
export type Piece = Pick<Report, "results" | "errors">;

/** Turns a report into text piece by piece, so that a long run need not keep its results. */
export interface Format {
  begin(diagnostics: Report["diagnostics"]): string;
  add(piece: Piece): string;
  end(): string;
}

export interface FormatOptions {
  style: Style;
  /** Whether no backend was named, so that the reader wants a comparison and not each one's causes. */
  overview: boolean;
  packs: Pick<CompiledPack, "id" | "name" | "parameters">[];
}

/** A result's target, with its first parameter that is not a switch, which says most, and any that is not at its default. */
export function targetName({ backend, parameters }: Result, { packs }: FormatOptions): string {
  const pack = packs.find(({ id }) => id === backend);
  const first = Object.keys(parameters).find((name) => typeof parameters[name] !== "boolean");
  const shown = Object.entries(parameters).filter(
    ([name, value]) => name === first || value !== pack?.parameters[name]?.default,
  );
  return specOf(backend, Object.fromEntries(shown));
}

/** The file that holds a model, which for `bundle.task#entry` is the bundle. */
export const fileOf = (model: string): string => model.replace(/(\.(?:task|litertlm|zip))#.*$/is, "$1");

/** A path as CI hosts take it, also if it comes from Windows. */
export const withSlashes = (file: string): string => file.replaceAll("\\", "/");
