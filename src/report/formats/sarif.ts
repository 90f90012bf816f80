/** The report as SARIF 2.1.0, with all that GitHub's code scanning requires of it. */
import { version } from "../../../package.json";
import type { Report } from "../../engine/report.js";
import { jsonText, plain } from "../style.js";
import { type Format, type FormatOptions, fileOf, type Piece, pathFor, targetName } from "./format.js";
import { bodyOf, noticesOf } from "./notices.js";

/** GitHub's limit for a rule's descriptions. */
const MAX_DESCRIPTION = 1024;

/** Viewers read brackets as a link and braces as a placeholder. */
const message = (text: string): { text: string } => ({
  text: plain(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&"),
});

function uriOf(path: string): string {
  const encoded = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  if (/^[A-Za-z]:\//.test(path)) return `file:///${encoded.replace("%3A", ":")}`;
  return path.startsWith("/") ? `file://${encoded}` : encoded;
}

/** 64-bit FNV-1a, since the browser has no synchronous digest. */
function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

interface Alert {
  rule: { id: string; says: string; fix?: string; url?: string };
  level: string;
  text: string;
  file: string;
  line?: number;
  column?: number;
  /** What tells it from the rule's other alerts in the file, from one run to the next. */
  identity: string[];
  /** The fingerprint under this tool's own key. */
  finding?: string;
  isNew?: boolean;
}

function descriptorOf({ id, says, fix, url }: Alert["rule"]): object {
  const description = { text: message(says || id).text.slice(0, MAX_DESCRIPTION) };
  return {
    id,
    shortDescription: description,
    fullDescription: description,
    help: message(fix || says || id),
    helpUri: url && URL.canParse(url) ? new URL(url).href : undefined,
  };
}

/** The results come before the tool and its rules, so that they can be written as they are found. */
export class SarifReport implements Format {
  private readonly rules = new Map<string, object>();
  private written = 0;
  private readable = true;

  constructor(private readonly options: FormatOptions) {}

  begin(diagnostics: Report["diagnostics"]): string {
    const rule = { id: "rule-file", says: "A rule file has no mistakes." };
    const results = diagnostics.map(({ severity, message: text, file, line, column, excerpt = "" }) =>
      this.resultOf({ rule, level: severity, text, file, line, column, identity: [text, excerpt] }),
    );
    const head = '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":[';
    return head + results.join("");
  }

  *add({ results, errors }: Piece): Generator<string> {
    for (const error of errors) {
      this.readable = false;
      const rule = { id: "unreadable-model", says: "Each model can be read and checked." };
      const file = fileOf(error);
      const identity = [error.model.slice(file.length), error.backend ?? ""];
      yield this.resultOf({ rule, level: "error", text: error.message, file, identity });
    }
    for (const result of results) {
      const [file, target] = [fileOf(result), targetName(result, this.options)];
      const entry = result.model.slice(file.length);
      for (const notice of noticesOf(result))
        yield this.resultOf({
          rule: { ...notice, id: notice.rule },
          level: notice.fails ? "error" : "warning",
          text: `On ${target}${entry && `, in ${entry.slice(1)}`}: ${notice.title}. ${bodyOf(notice)}`,
          file,
          identity: [entry, target, notice.subject, notice.kind],
          finding: JSON.stringify([result.model, target, notice.subject, notice.rule]),
          isNew: result.gate?.baseline !== undefined,
        });
    }
  }

  end(): string {
    const tool = { driver: { name: "oprules", version, rules: [...this.rules.values()] } };
    return `\n],"invocations":[{"executionSuccessful":${this.readable}}],"tool":${jsonText(tool)}}]}\n`;
  }

  private resultOf({ rule, level, text, file, line = 1, column = 1, identity, finding, isNew }: Alert): string {
    if (!this.rules.has(rule.id)) this.rules.set(rule.id, descriptorOf(rule));
    const uri = uriOf(pathFor(file, this.options));
    const region = { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 };
    const result = {
      ruleId: rule.id,
      level,
      message: message(text),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
      partialFingerprints: {
        primaryLocationLineHash: `${hashOf(JSON.stringify([uri, rule.id, ...identity]))}:1`,
        "finding/v1": finding,
      },
      baselineState: isNew ? "new" : undefined,
    };
    return `${this.written++ > 0 ? "," : ""}\n${jsonText(result)}`;
  }
}
