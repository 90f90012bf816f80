/** Sends one report to standard output and to each `--output` file. */
import path from "node:path";
import type { Report } from "../engine/report.js";
import { describeError, UsageError } from "../project/errors.js";
import { Spool, writeOutput } from "../project/output-file.js";
import { repositoryPaths } from "../project/repository.js";
import { chunksOf, type Format, type FormatOptions, type Piece, type Text } from "../report/formats/format.js";
import { JsonReport } from "../report/formats/json.js";
import { PLAIN } from "../report/style.js";
import { TextReport } from "../report/text/report.js";
import { choice } from "./arguments/parse.js";
import { outputClosed, outputColumns, outputStyle, print } from "./terminal.js";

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
    destinations.push({ format: await formatNamed(name), file });
  }
  return destinations;
}

interface Sink extends Destination {
  report: Format;
  /** Left out where the text is printed as it comes. */
  spool?: Spool;
}

export class Outputs {
  private results = 0;

  private constructor(private readonly sinks: Sink[]) {}

  static async open(destinations: Destination[], options: Omit<FormatOptions, "style">): Promise<Outputs> {
    const open = async ({ format, file }: Destination): Promise<Sink> => {
      const Kind: new (options: FormatOptions) => Format = await FORMATS[format]();
      const inRepository = format === "github" || format === "sarif" ? repositoryPaths() : undefined;
      const look = file ? { style: PLAIN } : { style: outputStyle(), columns: outputColumns() };
      const report = new Kind({ ...options, ...look, inRepository });
      return { format, file, report, spool: file || report.head ? new Spool(file) : undefined };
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
      throw new UsageError("A Model Explorer overlay shows one model on one backend. Name one of each.");
    this.emit((report) => report.add(piece));
  }

  /** A remark for people, which the other formats leave out. */
  remark(text: string): void {
    this.emit((report) => (report instanceof TextReport ? report.section(text) : ""));
  }

  /** Files are written only now, whole. JSON on standard output ends last, so that it can tell of one that failed. */
  async end(): Promise<void> {
    const { printedJson } = this;
    for (const sink of this.sinks.filter((each) => each !== printedJson)) {
      const { file, report, spool } = sink;
      send(sink, report.end());
      const parts = spool?.drain(report.head?.()) ?? [];
      if (file) await writeOutput(file, parts);
      else for (const part of parts) print(part);
    }
    if (printedJson) print(printedJson.report.end());
  }

  /** For a run that stops midway. It writes no file, and leaves whole JSON on standard output. */
  abort(error: unknown): void {
    const sink = this.printedJson;
    if (!sink) return;
    send(sink, sink.report.add({ results: [], errors: [{ model: "", message: describeError(error) }] }));
    send(sink, sink.report.end());
  }

  private get printedJson(): Sink | undefined {
    return this.sinks.find(({ format, file }) => format === "json" && !file);
  }

  private emit(text: (report: Format) => Text): void {
    for (const sink of this.sinks) send(sink, text(sink.report));
  }
}

function send({ spool }: Sink, text: Text): void {
  for (const chunk of chunksOf(text)) {
    if (spool) spool.write(chunk);
    else print(chunk);
  }
}
