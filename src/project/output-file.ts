/** Writes the files that users name. A failure or Ctrl-C leaves the old file or the new one, and nothing else. */
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "./errors.js";
import { naming, replaceFile, temporaryName, writeAll } from "./files.js";

type Data = string | Uint8Array;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const CHUNK_BYTES = 1 << 20;

/** After a plain `stat` of a pipe, Node 20 would not follow symbolic links to the next module that it loads. */
const statOf = (file: string): fs.BigIntStats | undefined => fs.statSync(file, { bigint: true, throwIfNoEntry: false });

/** Where a write to `file` lands once links are followed. It need not exist yet. */
export function destinationOf(file: string): string {
  // This throws for links that form a loop.
  if (statOf(file)) return fs.realpathSync.native(file);
  const folder = destinationOf(path.dirname(file));
  const dangling = fs.lstatSync(file, { throwIfNoEntry: false });
  return dangling ? destinationOf(path.resolve(folder, fs.readlinkSync(file))) : path.join(folder, path.basename(file));
}

const inodeOf = ({ dev, ino }: fs.BigIntStats): string => `${dev}:${ino}`;

/** The same for every name of one file, hard links included. */
function identityOf(file: string): string {
  try {
    const stats = statOf(file) ?? statOf(destinationOf(file));
    return stats ? inodeOf(stats) : destinationOf(file);
  } catch {
    // Opening it will say why.
    return path.resolve(file);
  }
}

/** Call before the work starts. `flag` is the option that named the outputs. */
export function refuseOverwriting(flag: string, outputs: readonly string[], inputs: Iterable<string>): void {
  const written = new Map<string, string>();
  for (const output of outputs) {
    if (written.has(identityOf(output))) throw new UsageError(`${flag} names ${output} twice.`);
    written.set(identityOf(output), output);
  }
  if (written.size === 0) return;
  for (const input of inputs) {
    const output = written.get(identityOf(input));
    if (output === undefined) continue;
    const alias = path.resolve(output) === path.resolve(input) ? "" : ` as ${input}`;
    throw new UsageError(`${flag} would overwrite ${output}, which this run reads${alias}.`);
  }
}

/** Runs `work` to its end, and only then lets a signal such as Ctrl-C end the process. */
export async function uninterrupted<T>(work: () => T): Promise<T> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    held = signal;
  };
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    return work();
  } finally {
    // Signals arrive when the event loop polls, which it is sure to do between two immediates.
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    for (const signal of SIGNALS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  }
}

/** The descriptor that a name such as `/dev/stdout` stands for. Opening it anew would empty a log, or fail on a socket. */
function descriptorOf(file: string, stats: fs.BigIntStats): number | undefined {
  const numbered = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file);
  if (numbered) return Number(numbered[1]);
  return [1, 2].find((fd) => inodeOf(fs.fstatSync(fd, { bigint: true })) === inodeOf(stats));
}

/** Writes a whole output, through links, and into devices and pipes. Errors name `file`. */
export async function writeOutput(file: string, contents: Data | Iterable<Data>): Promise<void> {
  const fill = (fd: number): void => {
    for (const data of typeof contents === "string" || contents instanceof Uint8Array ? [contents] : contents)
      if (!writeAll(fd, data)) return;
  };
  const stats = statOf(file);
  const inherited = stats && descriptorOf(file, stats);
  if (inherited !== undefined) return naming(file, () => fill(inherited));
  if (!stats || stats.isFile()) return uninterrupted(() => naming(file, () => replaceFile(destinationOf(file), fill)));
  const fd = fs.openSync(file, "w");
  try {
    naming(file, () => fill(fd));
  } finally {
    fs.closeSync(fd);
  }
}

/** Holds an output of any size until it is complete: in memory at first, then in a file that has no name. */
export class Spool {
  private pending = "";
  private fd?: number;

  /** `file` is where the text is bound. Without it the spool is in the system's temporary folder. */
  constructor(private readonly file?: string) {}

  write(text: string): void {
    this.pending += text;
    if (this.pending.length < CHUNK_BYTES) return;
    naming(this.file ?? "The temporary folder", () => {
      this.fd ??= openNameless(this.folder());
      writeAll(this.fd, this.pending);
    });
    this.pending = "";
  }

  /** Gives `head` and then all that was written, once. */
  *drain(head = ""): Iterable<Data> {
    yield head;
    if (this.fd !== undefined) {
      try {
        for (let position = 0, size = 1; size > 0; position += size) {
          const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
          size = fs.readSync(this.fd, chunk, 0, CHUNK_BYTES, position);
          yield chunk.subarray(0, size);
        }
      } finally {
        fs.closeSync(this.fd);
      }
    }
    yield this.pending;
  }

  /** The output's own disk where it has one, since the temporary folder may be small or in memory. */
  private folder(): string {
    const { file } = this;
    const onDisk = file !== undefined && (statOf(file)?.isFile() ?? true);
    return onDisk ? path.dirname(destinationOf(file)) : process.getBuiltinModule("node:os").tmpdir();
  }
}

function openNameless(folder: string): number {
  fs.mkdirSync(folder, { recursive: true });
  const name = temporaryName(folder);
  const fd = fs.openSync(name, "wx+", 0o600);
  fs.rmSync(name);
  return fd;
}
