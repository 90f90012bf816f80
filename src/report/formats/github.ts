/** The report as GitHub Actions workflow commands, which become annotations. */
import type { Report } from "../../engine/report.js";
import { plain } from "../style.js";
import { type Format, type FormatOptions, fileOf, type Piece, targetName, withSlashes } from "./format.js";
import { bodyOf, fixedLine, noticesOf } from "./notices.js";

/** The runner also obeys an older form of command, `##[name]`, anywhere in a line. */
const escapeData = (text: string): string => plain(text).replaceAll("%", "%25").replaceAll("##[", "## [");
const escapeProperty = (text: string): string => escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

type Properties = { file: string } & Record<string, string | number>;

function annotation(level: string, properties: Properties, message: string): string {
  const list = Object.entries({ ...properties, file: withSlashes(properties.file) }).map(
    ([name, value]) => `${name}=${escapeProperty(String(value))}`,
  );
  return `::${level} ${list.join(",")}::${escapeData(message)}\n`;
}

export class GithubReport implements Format {
  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    return diagnostics
      .map(({ file, line, column, severity, message }) => annotation(severity, { file, line, col: column }, message))
      .join("");
  }

  add({ results, errors }: Piece): string {
    const ofErrors = errors.map(({ model, message }) =>
      annotation("error", { file: fileOf(model), title: `Cannot read ${model}` }, message),
    );
    const ofResults = results.flatMap((result) => {
      const [file, target] = [fileOf(result.model), targetName(result, this.options)];
      const fixed = result.gate?.baseline?.fixed ?? [];
      return [
        ...noticesOf(result).map((each) =>
          annotation(
            each.fails ? "error" : "warning",
            { file, title: each.rule },
            `${result.model} on ${target}: ${each.title}. ${bodyOf(each)}`,
          ),
        ),
        ...fixed.map((each) => annotation("notice", { file, title: `Fixed on ${target}` }, fixedLine(each))),
      ];
    });
    return [...ofErrors, ...ofResults].join("");
  }

  end(): string {
    return "";
  }
}
