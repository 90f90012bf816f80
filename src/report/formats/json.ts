import type { Report } from "../../engine/report.js";
import { jsonText } from "../style.js";
import type { Format, Piece } from "./format.js";

/** A result's nodes are this deep within it. */
const NODE_DEPTH = 4;

/** A value's JSON in parts, since all of it may be longer than a string can be. */
function* partsOf(value: unknown, depth: number): Generator<string> {
  if (depth === 0 || typeof value !== "object" || value === null) return yield jsonText(value ?? null);
  const isList = Array.isArray(value);
  let separator = "";
  yield isList ? "[" : "{";
  for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
    if (!isList && item === undefined) continue;
    yield isList ? separator : `${separator}${jsonText(key)}:`;
    yield* partsOf(item, depth - 1);
    separator = ",";
  }
  yield isList ? "]" : "}";
}

/** One `Report`, with each result on a line of its own. */
export class JsonReport implements Format {
  private readonly errors: Report["errors"] = [];
  private written = 0;

  begin(diagnostics: Report["diagnostics"]): string {
    return `{"format":1,"diagnostics":${jsonText(diagnostics)},"results":[`;
  }

  *add({ results, errors }: Piece): Generator<string> {
    for (const error of errors) this.errors.push(error);
    for (const result of results) {
      yield this.written++ > 0 ? ",\n" : "\n";
      // Most results are small, and quicker to write in one part.
      const isSmall = result.summary.nodes <= 10_000 && result.subgraphs.every(({ nodes }) => nodes.every(isShort));
      yield* partsOf(result, isSmall ? 0 : NODE_DEPTH);
    }
  }

  end(): string {
    return `\n],"errors":${jsonText(this.errors)}}\n`;
  }
}

const isShort = ({ op }: { op: string }): boolean => op.length <= 200;
