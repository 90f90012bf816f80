import type { Diagnostic, Place } from "./pack/pack.js";

const EXCERPT_LENGTH = 400;

/** A mistake that ends the reading of one rule, helper or example. Without a message, it was reported already. */
export class RuleError extends Error {
  constructor(
    readonly place?: Place,
    message?: string,
  ) {
    super(message);
  }
}

/** Unlike a `RuleError`, this ends the reading of the pack. */
export class TooLarge extends Error {
  constructor(
    readonly place: Place,
    message: string,
  ) {
    super(message);
  }
}

/** Collects the mistakes in rule files, so that one run reports them all. */
export class Diagnostics {
  private readonly byPlace = new Map<string, Diagnostic>();
  private readonly lines = new Map<string, string[]>();
  private errors = 0;

  /** The error after `maxErrors` throws a `TooLarge`. */
  constructor(private readonly maxErrors = Number.POSITIVE_INFINITY) {}

  /** Lets diagnostics in this file show their line. */
  addFile(file: string, text: string): void {
    this.lines.set(file, text.split(/\r\n?|\n/));
  }

  error(place: Place, message: string): void {
    this.add(place, "error", message);
  }

  warn(place: Place, message: string): void {
    this.add(place, "warning", message);
  }

  /** Runs `read`, and turns a `RuleError` into a diagnostic and `undefined`. */
  attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      if (error.place) this.error(error.place, error.message);
      return undefined;
    }
  }

  /** Reads each item, leaving out those with a mistake. */
  attemptEach<T, R>(items: Iterable<T>, read: (item: T) => R | undefined): R[] {
    return [...items].map((item) => this.attempt(() => read(item))).filter((result) => result !== undefined);
  }

  get hasErrors(): boolean {
    return this.errors > 0;
  }

  list(): Diagnostic[] {
    const byFile = (a: Diagnostic, b: Diagnostic): number => Number(a.file > b.file) - Number(a.file < b.file);
    return [...this.byPlace.values()].sort((a, b) => byFile(a, b) || a.line - b.line || a.column - b.column);
  }

  private add({ file, line, column }: Place, severity: Diagnostic["severity"], message: string): void {
    // A block is read once for each of its ops, so the same mistake comes up again with another op's name in it.
    const key = `${file}:${line}:${column}:${severity}:${message.slice(0, 20)}`;
    if (this.byPlace.has(key)) return;
    if (severity === "error" && this.errors++ === this.maxErrors)
      throw new TooLarge(
        { file, line, column },
        `Reading stopped here, after ${this.maxErrors} errors. Mend those first.`,
      );
    const excerpt = this.lines.get(file)?.[line - 1]?.slice(0, EXCERPT_LENGTH);
    this.byPlace.set(key, { file, line, column, severity, message, excerpt });
  }
}
