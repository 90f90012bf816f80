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
  private readonly tally = { tests: 0, failures: 0, errors: 0 };

  constructor(private readonly options: FormatOptions) {}

  head(): string {
    const counts = Object.entries(this.tally)
      .map(([name, value]) => `${name}="${value}"`)
      .join(" ");
    const suites = `<testsuites name="oprules" ${counts}>\n  <testsuite name="oprules" ${counts}>\n`;
    return `<?xml version="1.0" encoding="UTF-8"?>\n${suites}`;
  }

  begin(diagnostics: Report["diagnostics"]): string {
    const cases = diagnostics.map(({ file, line, column, severity, message }) => {
      const fails = severity === "error";
      this.tally.failures += Number(fails);
      const body = fails ? element("failure", [message], message) : element("system-out", [message]);
      return this.testCase("rule files", `${file}:${line}:${column}`, body);
    });
    return cases.join("");
  }

  *add({ results, errors }: Piece): Generator<string> {
    this.tally.errors += errors.length;
    for (const { model, backend = "models", message } of errors)
      yield this.testCase(backend, model, element("error", [message], message));
    for (const result of results) {
      const notices = noticesOf(result);
      const failing = notices.filter(({ fails }) => fails);
      const { fixed = [], note } = result.gate?.baseline ?? {};
      const failure = failing.length > 0 ? element("failure", failing.map(lineOf), headline(result)) : "";
      const rest = [
        headline(result),
        ...(note ? [note] : []),
        ...notices.filter(({ fails }) => !fails).map(lineOf),
        ...fixed.map((each) => `Fixed: ${fixedLine(each)}`),
      ];
      this.tally.failures += Number(failure !== "");
      yield this.testCase(targetName(result, this.options), result.model, failure + element("system-out", rest));
    }
  }

  end(): string {
    return "  </testsuite>\n</testsuites>\n";
  }

  private testCase(group: string, name: string, body: string): string {
    this.tally.tests++;
    return `    <testcase classname="${escapeXml(group)}" name="${escapeXml(name)}">\n${body}    </testcase>\n`;
  }
}
