/** The report as JUnit XML: one test case for each model and target. */
import type { Report } from "../../engine/report.js";
import { headline } from "../digest.js";
import { plain } from "../style.js";
import { type Format, type FormatOptions, type Piece, targetName } from "./format.js";
import { bodyOf, fixedLine, type Notice, noticesOf } from "./notices.js";

const escapeXml = (text: string): string =>
  plain(text)
    .toWellFormed()
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[<>&"']/g, (char) => `&#${char.charCodeAt(0)};`);

const lineOf = (notice: Notice): string => `${notice.title} [${notice.rule}]. ${bodyOf(notice)}`;

function element(name: string, lines: string[], message?: string): string {
  return `      <${name}${message === undefined ? "" : ` message="${escapeXml(message)}"`}>${lines.map(escapeXml).join("\n")}</${name}>\n`;
}

export class JunitReport implements Format {
  private cases = "";
  private readonly tally = { tests: 0, failures: 0, errors: 0 };

  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    for (const { file, line, column, severity, message } of diagnostics) {
      const fails = severity === "error";
      this.tally.failures += Number(fails);
      this.addCase(
        "rule files",
        `${file}:${line}:${column}`,
        fails ? element("failure", [message], message) : element("system-out", [message]),
      );
    }
    return "";
  }

  add({ results, errors }: Piece): string {
    this.tally.errors += errors.length;
    for (const { model, message } of errors) this.addCase("models", model, element("error", [message], message));
    for (const result of results) {
      const notices = noticesOf(result);
      const failing = notices.filter(({ fails }) => fails);
      const fixed = result.gate?.baseline?.fixed.map((each) => `Fixed: ${fixedLine(each)}`) ?? [];
      const failure = failing.length > 0 ? element("failure", failing.map(lineOf), headline(result)) : "";
      const rest = [headline(result), ...notices.filter(({ fails }) => !fails).map(lineOf), ...fixed];
      this.tally.failures += Number(failure !== "");
      this.addCase(targetName(result, this.options), result.model, failure + element("system-out", rest));
    }
    return "";
  }

  end(): string {
    const counts = Object.entries(this.tally)
      .map(([name, value]) => `${name}="${value}"`)
      .join(" ");
    const suite = `  <testsuite name="oprules" ${counts}>\n${this.cases}  </testsuite>\n`;
    return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="oprules" ${counts}>\n${suite}</testsuites>\n`;
  }

  private addCase(group: string, name: string, body: string): void {
    this.tally.tests++;
    this.cases += `    <testcase classname="${escapeXml(group)}" name="${escapeXml(name)}">\n${body}    </testcase>\n`;
  }
}
