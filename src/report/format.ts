import type { Report } from "../engine/report.js";

/** What came of one file. */
export type Piece = Pick<Report, "results" | "errors">;

/** Turns a report into text piece by piece, so that a long run need not keep its results. */
export interface Format {
  begin(diagnostics: Report["diagnostics"]): string;
  add(piece: Piece): string;
  end(): string;
}
