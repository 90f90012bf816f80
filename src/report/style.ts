/** The small tools of text output. */

export type Style = Record<"bold" | "dim" | "good" | "bad" | "warn", (text: string) => string>;

const same = (text: string): string => text;
const ansi =
  (on: number, off: number) =>
  (text: string): string =>
    `\x1b[${on}m${text}\x1b[${off}m`;

export const PLAIN: Style = { bold: same, dim: same, good: same, bad: same, warn: same };
export const COLOURED: Style = {
  bold: ansi(1, 22),
  dim: ansi(2, 22),
  good: ansi(32, 39),
  bad: ansi(31, 39),
  warn: ansi(33, 39),
};

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const spelledOut = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * Text from a model or rule file, with whatever could steer a terminal or start a line spelled out. GitHub's runner
 * obeys `::name::` at the start of a line and `##[name]` anywhere, so those are broken up.
 */
export function plain(text: string): string {
  return text
    .replace(CONTROLS, (char) => (char === "\n" || char === "\t" ? " " : spelledOut(char)))
    .replace(/^(\s*):(?=:)/, "$1: ")
    .replaceAll("##[", "## [");
}

/** JSON that is as safe to print as `plain` text, and parses to the same value. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g, spelledOut);
}

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** Never rounds to 0% or 100% what is not. */
export function percent(part: number, whole: number): string {
  if (part === whole || part === 0) return part === whole ? "100%" : "0%";
  return `${Math.min(99, Math.max(1, Math.round((100 * part) / whole)))}%`;
}

/** A cell's text, and how to colour it once it has been measured. */
export type Cell = string | [text: string, paint: (text: string) => string];

/** Left-aligned columns, one line for each row. */
export function table(rows: Cell[][], indent = ""): string {
  const texts = rows.map((row) => row.map((cell) => plain(typeof cell === "string" ? cell : cell[0])));
  const widths: number[] = [];
  for (const row of texts)
    row.forEach(({ length }, i) => {
      widths[i] = Math.max(widths[i] ?? 0, length);
    });
  const padded = (cell: Cell, text = "", width = 0): string =>
    (typeof cell === "string" ? text : cell[1](text)) + " ".repeat(width - text.length);
  const line = (row: Cell[], r: number): string =>
    row.map((cell, i) => padded(cell, texts[r]?.[i], widths[i])).join("  ");
  return rows.map((row, r) => `${indent}${line(row, r).trimEnd()}\n`).join("");
}

/** A target as `--backend` takes it. */
export function specOf(backend: string, parameters: Readonly<Record<string, unknown>>): string {
  const settings = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  return settings.length > 0 ? `${backend}:${settings.join(",")}` : backend;
}
