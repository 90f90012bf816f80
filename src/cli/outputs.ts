/** Sends one report to standard output and to each `--output` file. */
import path from "node:path";
import type { Report } from "../engine/report.js";
import { UsageError } from "../project/errors.js";
import { writeAtomically } from "../project/files.js";
import type { Format, FormatOptions, Piece } from "../report/formats/format.js";
import { JsonReport } from "../report/formats/json.js";
import { PLAIN } from "../report/style.js";
import { TextReport } from "../report/text/report.js";
import { choice } from "./arguments/parse.js";
import { outputClosed, outputStyle, print } from "./terminal.js";

const FORMATS = {
  text: async () => TextReport,
  json: async () => JsonReport,
  markdown: async () => (await import("../report/formats/markdown.js")).MarkdownReport,
  github: async () => (await import("../report/formats/github.js")).GithubReport,
  sarif: async () => (await import("../report/formats/sarif.js")).SarifReport,
  junit: async () => (await import("../report/formats/junit.js")).JunitReport,
  "model-explorer": async () => (await import("../report/formats/overlay.js")).OverlayReport,
} satisfies Record<string, () => Promise<new (options: FormatOptions) => Format>>;

type FormatName = keyof typeof FORMATS;

const BY_EXTENSION = new Map(
  Object.entries({ ".txt": "text", ".json": "json", ".md": "markdown", ".sarif": "sarif", ".xml": "junit" }),
);

export interface Destination {
  format: FormatName;
  /** Left out for standard output. */
  file?: string;
}

const formatNamed = (name: string): Promise<FormatName> => choice("format", name, Object.keys(FORMATS) as FormatName[]);

export async function readDestinations(format: string, outputs: readonly string[]): Promise<Destination[]> {
  const destinations: Destination[] = [{ format: await formatNamed(format) }];
  for (const output of outputs) {
    const [, name = BY_EXTENSION.get(path.extname(output)), file = output] = /^([\w-]+)=(.+)$/.exec(output) ?? [];
    if (!name) throw new UsageError(`Say which format ${output} is to have: --output FORMAT=FILE.`);
    if (destinations.some((other) => other.file && path.resolve(other.file) === path.resolve(file)))
      throw new UsageError(`--output names ${file} twice.`);
    destinations.push({ format: await formatNamed(name), file });
  }
  return destinations;
}

/** A slip in `--output` must not cost a model or the baseline. */
export function refuseOverwriting(destinations: Destination[], inputs: readonly string[]): void {
  for (const { file } of destinations)
    if (file && inputs.some((input) => path.resolve(input) === path.resolve(file)))
      throw new UsageError(`--output would overwrite ${file}, which this run reads.`);
}

interface Sink extends Destination {
  report: Format;
  texts: string[];
}

export class Outputs {
  private results = 0;

  private constructor(private readonly sinks: Sink[]) {}

  static async open(destinations: Destination[], options: Omit<FormatOptions, "style">): Promise<Outputs> {
    const open = async (each: Destination): Promise<Sink> => {
      const Kind: new (options: FormatOptions) => Format = await FORMATS[each.format]();
      return { ...each, report: new Kind({ ...options, style: each.file ? PLAIN : outputStyle() }), texts: [] };
    };
    return new Outputs(await Promise.all(destinations.map(open)));
  }

  /** Whether nobody is left to read the rest. */
  get abandoned(): boolean {
    return outputClosed() && this.sinks.length === 1;
  }

  begin(diagnostics: Report["diagnostics"]): void {
    this.emit((report) => report.begin(diagnostics));
  }

  add(piece: Piece): void {
    this.results += piece.results.length;
    if (this.results > 1 && this.sinks.some(({ format }) => format === "model-explorer"))
      this.abort("A Model Explorer overlay shows one model on one backend. Name one of each.");
    this.emit((report) => report.add(piece));
  }

  /** A remark for people, which the other formats leave out. */
  remark(text: string): void {
    this.emit((report) => (report instanceof TextReport ? report.section(text) : ""));
  }

  /** Files are written only now, whole. */
  end(): void {
    this.emit((report) => report.end());
    for (const { file, texts } of this.sinks) if (file) writeAtomically(file, texts.join(""));
  }

  /** Stops midway, but leaves whole JSON on standard output. */
  private abort(message: string): never {
    const errors = [{ model: "", message }];
    this.emit((report) => (report instanceof JsonReport ? report.add({ results: [], errors }) + report.end() : ""));
    throw new UsageError(message);
  }

  private emit(text: (report: Format) => string): void {
    for (const { file, report, texts } of this.sinks) {
      if (file) texts.push(text(report));
      else print(text(report));
    }
  }
}
