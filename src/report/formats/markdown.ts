/** The report as a comment on a pull request: a table of all results, then what needs attention. */
import type { Report, Result } from "../../engine/report.js";
import { count, percent, plain } from "../style.js";
import { type Format, type FormatOptions, type Piece, targetName } from "./format.js";
import { fixedLine, type Notice, noticesOf } from "./notices.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_PART_LENGTH = 28_000;
const MAX_NOTICES = 20;

/** Text that can start no markup, link, mention or table cell. */
export function escapeMarkdown(text: string): string {
  return plain(text).replace(
    /[&<>|`*[\]\\~$@#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=\/\/|\w+:)|(?<=www)\./gi,
    (char) => {
      const entity = `&#${char.charCodeAt(0)};`;
      // Links and mentions are looked for after entities are decoded, so those need breaking up too.
      return "@#:.".includes(char) ? `${entity}&#8203;` : entity;
    },
  );
}

const row = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;

/** Keeps the first of many texts, and counts the rest. */
class Part {
  private text = "";
  private omitted = 0;

  add(text: string): void {
    if (this.text.length + text.length > MAX_PART_LENGTH) this.omitted++;
    else this.text += text;
  }

  toString(): string {
    return this.omitted > 0 ? `${this.text}\n${this.omitted} more are left out.\n` : this.text;
  }
}

export class MarkdownReport implements Format {
  private readonly rows = new Part();
  private readonly details = new Part();
  private readonly tally = { results: 0, failed: 0, errors: 0 };

  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    for (const { file, line, column, severity, message } of diagnostics)
      this.problem(severity, `${file}:${line}:${column}`, message);
    return "";
  }

  add({ results, errors }: Piece): string {
    for (const { model, message } of errors) this.problem("error", model, message);
    for (const result of results) {
      const { nodes, delegated, partitions } = result.summary;
      const names = [result.model, targetName(result, this.options)].map(escapeMarkdown);
      const passed = result.gate?.passed !== false;
      this.tally.results++;
      if (!passed) this.tally.failed++;
      this.rows.add(
        row([
          ...names,
          result.verdict,
          `${delegated} of ${nodes} (${percent(delegated, nodes)})`,
          String(partitions),
          passed ? "passed" : "**failed**",
        ]),
      );
      const lines = this.options.overview && passed ? [] : detailLines(result);
      if (lines.length > 0) this.details.add(`\n### ${names.join(" on ")}\n\n${lines.join("\n")}\n`);
    }
    return "";
  }

  end(): string {
    const { results, failed, errors } = this.tally;
    const problems = [
      failed > 0 && `${failed} of ${count(results, "check")} failed`,
      errors > 0 && count(errors, "error"),
    ].filter(Boolean);
    const headings = ["Model", "Backend", "Verdict", "Delegated", "Partitions", "Gate"];
    const table = results > 0 ? `\n${row(headings)}${row(headings.map(() => "---"))}${this.rows}` : "";
    return `## Op support: ${problems.join(", ") || "passed"}\n${table}${this.details}`;
  }

  private problem(severity: string, where: string, message: string): void {
    if (severity === "error") this.tally.errors++;
    this.details.add(`\n**${escapeMarkdown(where)}: ${severity}:** ${escapeMarkdown(message)}\n`);
  }
}

function detailLines(result: Result): string[] {
  const notices = noticesOf(result);
  const { fixed = [], note, outdated } = result.gate?.baseline ?? {};
  return [
    ...(note && (outdated || notices.length > 0) ? [`${escapeMarkdown(note)}\n`] : []),
    ...notices.slice(0, MAX_NOTICES).map(noticeLine),
    ...(notices.length > MAX_NOTICES ? [`- and ${notices.length - MAX_NOTICES} more`] : []),
    ...fixed.slice(0, MAX_NOTICES).map((each) => `- Fixed: ${escapeMarkdown(fixedLine(each))}`),
  ];
}

function noticeLine({ title, rule, detail, fix, url }: Notice): string {
  const name = url
    ? `[${escapeMarkdown(rule)}](<${plain(url).replace(/[<>\\ ]/g, encodeURIComponent)}>)`
    : escapeMarkdown(rule);
  return `- **${escapeMarkdown(title)}** (${name}). ${escapeMarkdown(detail)}${fix && `\n  - Fix: ${escapeMarkdown(fix)}`}`;
}
