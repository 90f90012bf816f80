/** Standard output, standard error and progress bars. */
import fs from "node:fs";
import { naming, writeAll } from "../project/files.js";
import { COLOURED, PLAIN, type Style } from "../report/style.js";

const STDOUT = 1;
const STDERR = 2;
const INTERRUPTED = 130;
let closed = false;
let printed = false;

const streamOf = (fd: number): NodeJS.WriteStream => (fd === STDOUT ? process.stdout : process.stderr);

/**
 * Asks the file system first, because merely touching `process.stdout` takes a fifth of our start-up time. After a
 * plain `fstat` of a pipe, Node 20 would not follow symbolic links to the next module that it loads.
 */
function isTerminal(fd: number): boolean {
  const stats = fs.fstatSync(fd, { bigint: true });
  if (!stats.isCharacterDevice()) return false;
  return stats.rdev !== fs.statSync("/dev/null", { bigint: true, throwIfNoEntry: false })?.rdev && streamOf(fd).isTTY;
}

/** Gives false if the reader has gone. */
function write(fd: number, data: string | Uint8Array): boolean {
  if (!isTerminal(fd)) return writeAll(fd, data);
  streamOf(fd).write(data);
  return true;
}

export function print(data: string | Uint8Array): void {
  printed = true;
  if (closed) return;
  // It stays closed if the write throws.
  closed = true;
  closed = !naming("Standard output", () => write(STDOUT, data));
}

/** Exiting runs the handlers that stop an oracle and remove its models. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(INTERRUPTED));
}

export const hasPrinted = (): boolean => printed;

export function printError(text: string): void {
  try {
    write(STDERR, text);
  } catch {
    // There is nowhere left to say so, and the exit status must stay that of the run.
  }
}

/** Whether the reader of standard output has gone, so that there is no point in going on. */
export const outputClosed = (): boolean => closed;

export function outputStyle(): Style {
  return isTerminal(STDOUT) && process.stdout.hasColors() ? COLOURED : PLAIN;
}

export const outputColumns = (): number | undefined => (isTerminal(STDOUT) && process.stdout.columns) || undefined;

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

/** A progress bar on standard error, if that is a terminal and the work takes long enough to need one. */
export class Progress {
  private drawnAt = Date.now();
  private visible = false;

  constructor(
    private readonly total: number,
    private readonly unit: string,
  ) {}

  show(done: number): void {
    if (Date.now() - this.drawnAt < REDRAW_MS || !isTerminal(STDERR)) return;
    const bar = "#".repeat(Math.floor((BAR_WIDTH * done) / this.total)).padEnd(BAR_WIDTH, "-");
    printError(`\r[${bar}] ${done} of ${this.total} ${this.unit}\x1b[K`);
    this.drawnAt = Date.now();
    this.visible = true;
  }

  /** Runs something that may print, and keeps the bar below it. */
  around(done: number, work: () => void): void {
    const wasVisible = this.visible;
    this.clear();
    work();
    if (wasVisible) this.drawnAt = 0;
    this.show(done);
  }

  /** Call before printing anything else. */
  clear(): void {
    if (this.visible) printError("\r\x1b[K");
    this.visible = false;
  }
}

let current: { key: string; bar: Progress } | undefined;

export const endProgress = (): void => current?.bar.clear();

/** Shows the progress of work that has several stages, each in place of the one before. */
export function showProgress(unit: string, done: number, total: number): void {
  const key = `${total} ${unit}`;
  if (current?.key !== key) {
    endProgress();
    current = { key, bar: new Progress(total, unit) };
  }
  current.bar.show(done);
}

/** Says on a terminal what is being done, in place of the stage before. `undefined` clears the line. */
export function showStage(stage: string | undefined): void {
  if (isTerminal(STDERR)) printError(`\r${stage === undefined ? "" : `${stage}...`}\x1b[K`);
}
