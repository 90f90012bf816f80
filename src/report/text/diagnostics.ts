import type { Diagnostic } from "../../language/pack/pack.js";
import { plain, type Style } from "../style.js";

const WINDOW = 100;

/** Each mistake in the form that editors link, with its line and a caret. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[], style: Style): string {
  return diagnostics
    .map((diagnostic) => {
      const { file, line, column, severity, message } = diagnostic;
      const paint = severity === "error" ? style.bad : style.warn;
      return `${style.bold(`${plain(file)}:${line}:${column}:`)} ${paint(`${severity}:`)} ${plain(message)}\n${excerptOf(diagnostic, style, paint)}`;
    })
    .join("");
}

function excerptOf({ excerpt, line, column }: Diagnostic, style: Style, paint: Style["bad"]): string {
  if (!excerpt?.trim() || column > excerpt.length + 1) return "";
  const from = Math.max(0, column - WINDOW);
  const caret = " ".repeat(plain(excerpt.slice(from, column - 1)).length) + paint("^");
  const gutter = (text: string): string => style.dim(`${text.padStart(6)} |`);
  return `${gutter(String(line))} ${plain(excerpt.slice(from, from + 2 * WINDOW))}\n${gutter("")} ${caret}\n`;
}
