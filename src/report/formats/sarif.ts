/** The report as SARIF 2.1.0, for code-scanning services. */
import { version } from "../../../package.json";
import type { Report } from "../../engine/report.js";
import { plain } from "../style.js";
import { type Format, type FormatOptions, fileOf, type Piece, targetName, withSlashes } from "./format.js";
import { bodyOf, noticesOf } from "./notices.js";

/** Viewers read brackets as a link and braces as a placeholder. */
const message = (text: string): { text: string } => ({
  text: plain(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&"),
});

function locations(file: string, region = { startLine: 1, startColumn: 1 }): object[] {
  const path = withSlashes(file);
  const encoded = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const uri = /^[A-Za-z]:\//.test(path)
    ? `file:///${encoded.replace("%3A", ":")}`
    : path.startsWith("/")
      ? `file://${encoded}`
      : encoded;
  return [{ physicalLocation: { artifactLocation: { uri }, region } }];
}

export class SarifReport implements Format {
  private readonly rules = new Map<string, object>();
  private readonly results: object[] = [];
  private readable = true;

  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    for (const each of diagnostics)
      this.push(
        { id: "rule-file" },
        {
          level: each.severity,
          message: message(each.message),
          locations: locations(each.file, { startLine: each.line, startColumn: each.column }),
        },
      );
    return "";
  }

  add({ results, errors }: Piece): string {
    for (const error of errors) {
      this.readable = false;
      this.push(
        { id: "unreadable-model" },
        { level: "error", message: message(error.message), locations: locations(fileOf(error.model)) },
      );
    }
    for (const result of results) {
      const target = targetName(result, this.options);
      for (const notice of noticesOf(result)) {
        const { rule, subject, fix, url } = notice;
        this.push(
          {
            id: rule,
            help: fix ? message(fix) : undefined,
            helpUri: url && URL.canParse(url) ? new URL(url).href : undefined,
          },
          {
            level: notice.fails ? "error" : "warning",
            message: message(`On ${target}: ${notice.title}. ${bodyOf(notice)}`),
            locations: locations(fileOf(result.model)),
            partialFingerprints: { "finding/v1": JSON.stringify([result.model, target, subject, rule]) },
            baselineState: result.gate?.baseline ? "new" : undefined,
          },
        );
      }
    }
    return "";
  }

  end(): string {
    const tool = { driver: { name: "oprules", version, rules: [...this.rules.values()] } };
    const runs = [{ tool, invocations: [{ executionSuccessful: this.readable }], results: this.results }];
    return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs }, null, 2)}\n`;
  }

  private push(rule: { id: string; help?: object; helpUri?: string }, result: object): void {
    if (!this.rules.has(rule.id)) this.rules.set(rule.id, rule);
    this.results.push({ ruleId: rule.id, ...result });
  }
}
