/** The report for people. */
import type { CompiledPack } from "../engine/compiled.js";
import type { Report, Result } from "../engine/report.js";
import { formatDiagnostics } from "./diagnostics.js";
import type { Format, Piece } from "./format.js";
import { plain, type Style } from "./style.js";
import { formatDetail } from "./text-detail.js";
import { formatOverview } from "./text-overview.js";

export interface TextOptions {
  style: Style;
  /** One table for each model in place of each backend's causes. */
  overview: boolean;
  packs: Pick<CompiledPack, "id" | "name" | "parameters">[];
}

export class TextReport implements Format {
  private sections = 0;

  constructor(private readonly options: TextOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    return this.section(formatDiagnostics(diagnostics, this.options.style));
  }

  add({ results, errors }: Piece): string {
    const { style, overview } = this.options;
    const models = [...new Set(results.map(({ model }) => model))];
    return [
      ...errors.map(
        ({ model, message }) => `${style.bold(`${plain(model)}:`)} ${style.bad("error:")} ${plain(message)}\n`,
      ),
      ...(overview
        ? models.map((name) =>
            formatOverview(
              results.filter(({ model }) => model === name),
              style,
            ),
          )
        : results.map((result) => formatDetail(result, this.nameOf(result), style))),
    ]
      .map((text) => this.section(text))
      .join("");
  }

  end(): string {
    return this.options.overview && this.sections > 0
      ? this.section("Add --backend ID for a backend's causes and fixes.\n")
      : "";
  }

  private section(text: string): string {
    return text === "" || this.sections++ === 0 ? text : `\n${text}`;
  }

  /** Shows the pack's first parameter that is not a switch, which says most, and any that is not at its default. */
  private nameOf({ backend, parameters }: Result): string {
    const pack = this.options.packs.find(({ id }) => id === backend);
    const first = Object.keys(parameters).find((name) => typeof parameters[name] !== "boolean");
    const shown = Object.entries(parameters).filter(
      ([name, value]) => name === first || value !== pack?.parameters[name]?.default,
    );
    const settings = shown.map(([name, value]) => `${name}=${value}`).join(",");
    return `${pack?.name ?? backend} (${backend}${settings && `:${settings}`})`;
  }
}
