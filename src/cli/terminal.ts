/** Standard output, standard error and progress bars. */
import fs from "node:fs";
import { COLOURED, PLAIN, type Style } from "../report/style.js";

const STDOUT = 1;
const STDERR = 2;
let closed = false;
let printed = false;

const streamOf = (fd: number): NodeJS.WriteStream => (fd === STDOUT ? process.stdout : process.stderr);

/**
 * Asks the file system first, because merely touching `process.stdout` takes a fifth of our start-up time. After a
 * plain `fstat` of a pipe, Node 20 would not follow symbolic links to the next module that it loads.
 */
const isTerminal = (fd: number): boolean =>
  fs.fstatSync(fd, { bigint: true }).isCharacterDevice() && streamOf(fd).isTTY;

function write(fd: number, text: string): void {
  if (isTerminal(fd)) return void streamOf(fd).write(text);
  // Writing synchronously also keeps a slow reader from piling the report up in memory.
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length && !(closed && fd === STDOUT); ) {
    try {
      done += fs.writeSync(fd, bytes, done);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else if (code !== "EPIPE" && code !== "EOF" && code !== "ECONNRESET") throw error;
      else if (fd === STDOUT) closed = true;
      else return;
    }
  }
}

export function print(text: string): void {
  printed = true;
  write(STDOUT, text);
}

export const hasPrinted = (): boolean => printed;
export const printError = (text: string): void => write(STDERR, text);

/** Whether the reader of standard output has gone, so that there is no point in going on. */
export const outputClosed = (): boolean => closed;

export function outputStyle(): Style {
  return isTerminal(STDOUT) && process.stdout.hasColors() ? COLOURED : PLAIN;
}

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
