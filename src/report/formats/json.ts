import type { Report } from "../../engine/report.js";
import type { Format, Piece } from "./format.js";

/** One `Report`, with each result on a line of its own. */
export class JsonReport implements Format {
  private readonly errors: Report["errors"] = [];
  private written = 0;

  begin(diagnostics: Report["diagnostics"]): string {
    return `{"format":1,"diagnostics":${JSON.stringify(diagnostics)},"results":[`;
  }

  add({ results, errors }: Piece): string {
    for (const error of errors) this.errors.push(error);
    return results.map((result) => `${this.written++ > 0 ? "," : ""}\n${JSON.stringify(result)}`).join("");
  }

  end(): string {
    return `\n],"errors":${JSON.stringify(this.errors)}}\n`;
  }
}
