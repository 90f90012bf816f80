/** The report for people. */
import type { Report, Result } from "../../engine/report.js";
import { type Format, type FormatOptions, type Piece, targetName } from "../formats/format.js";
import { count, plain } from "../style.js";
import { formatChanges, formatDetail } from "./detail.js";
import { formatDiagnostics } from "./diagnostics.js";
import { formatOverview } from "./overview.js";

export class TextReport implements Format {
  private sections = 0;
  private readonly tally = { results: 0, failed: 0, unreadable: 0, compared: 0 };

  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    return this.section(formatDiagnostics(diagnostics, this.options.style));
  }

  add({ results, errors }: Piece): string {
    const { style, overview } = this.options;
    this.tally.results += results.length;
    this.tally.unreadable += errors.length;
    this.tally.failed += results.filter(({ gate }) => gate?.passed === false).length;
    this.tally.compared += results.filter(({ gate }) => gate?.baseline).length;
    const models = [...new Set(results.map(({ model }) => model))];
    const problems = errors.map(
      ({ model, message }) => `${style.bold(`${plain(model)}:`)} ${style.bad("error:")} ${plain(message)}\n`,
    );
    const answers = overview
      ? models.map((name) =>
          formatOverview(
            results.filter(({ model }) => model === name),
            this.options,
          ),
        )
      : results.map((result) => this.describe(result));
    return [...problems, ...answers].map((text) => this.section(text)).join("");
  }

  end(): string {
    const { style, overview } = this.options;
    const { results, failed, unreadable, compared } = this.tally;
    const lines = [
      overview && results > 0 && "Add --backend ID for a backend's causes and fixes.",
      unreadable > 0 && results > 0 && style.bad(`${count(unreadable, "model")} could not be read.`),
      failed > 0 && style.bad(results === 1 ? "The check failed." : `${failed} of ${results} checks failed.`),
      failed === 0 && (compared > 0 || (results > 1 && !overview)) && style.good(`${count(results, "check")} passed.`),
    ];
    const text = lines.map((line) => (line ? `${line}\n` : "")).join("");
    // The table of all backends leaves no line of a screen to spare.
    return overview && results > 0 && unreadable === 0 ? text : this.section(text);
  }

  private describe(result: Result): string {
    const name = this.options.packs.find(({ id }) => id === result.backend)?.name ?? result.backend;
    const heading = `${result.model} on ${name} (${targetName(result, this.options)})`;
    return (result.gate?.baseline ? formatChanges : formatDetail)(result, heading, this.options.style);
  }

  /** Sets text off from what came before it. */
  section(text: string): string {
    return text === "" || this.sections++ === 0 ? text : `\n${text}`;
  }
}
