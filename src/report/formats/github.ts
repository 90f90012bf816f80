/** The report as GitHub Actions workflow commands, which become annotations. */
import type { Report } from "../../engine/report.js";
import { plain } from "../style.js";
import { type Format, type FormatOptions, fileOf, type Piece, pathFor, targetName } from "./format.js";
import { bodyOf, fixedLine, noticesOf } from "./notices.js";

const escapeData = (text: string): string => plain(text).replaceAll("%", "%25");
const escapeProperty = (text: string): string => escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

type Properties = { file: string } & Record<string, string | number>;

export class GithubReport implements Format {
  private toldOutdated = false;

  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    return diagnostics
      .map(({ file, line, column, severity, message }) => this.annotate(severity, { file, line, col: column }, message))
      .join("");
  }

  *add({ results, errors }: Piece): Generator<string> {
    for (const error of errors) {
      const title = error.backend ? `Cannot check ${error.model} on ${error.backend}` : `Cannot read ${error.model}`;
      yield this.annotate("error", { file: fileOf(error), title }, error.message);
    }
    for (const result of results) {
      const [file, target] = [fileOf(result), targetName(result, this.options)];
      const { fixed = [], outdated, note = "" } = result.gate?.baseline ?? {};
      for (const each of noticesOf(result))
        yield this.annotate(
          each.fails ? "error" : "warning",
          { file, title: each.rule },
          `${result.model} on ${target}: ${each.title}. ${bodyOf(each)}`,
        );
      for (const each of fixed) yield this.annotate("notice", { file, title: `Fixed on ${target}` }, fixedLine(each));
      if (outdated && !this.toldOutdated) yield this.annotate("warning", { file, title: "Old baseline" }, note);
      this.toldOutdated ||= outdated === true;
    }
  }

  end(): string {
    return "";
  }

  private annotate(level: string, properties: Properties, message: string): string {
    const list = Object.entries({ ...properties, file: pathFor(properties.file, this.options) }).map(
      ([name, value]) => `${name}=${escapeProperty(String(value))}`,
    );
    return `::${level} ${list.join(",")}::${escapeData(message)}\n`;
  }
}
