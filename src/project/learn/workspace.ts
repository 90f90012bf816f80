/** The folder that a draft is learned into. Until the draft is whole, it holds only the oracle's answers so far. */
import fs from "node:fs";
import path from "node:path";
import { type Observation, parseObservation } from "../../conformance/oracles/recording.js";
import { UsageError } from "../errors.js";
import { naming, readText, writeAtomically } from "../files.js";
import { uninterrupted } from "../output-file.js";
import type { Folder } from "../packs/files.js";
import type { Journal, Reply } from "./asker.js";

const WORK = ".learning";
const FAILURES: unknown[] = ["crashed", "hung", "invalid", "skipped"];

export class Workspace implements Journal {
  readonly replies = new Map<string, Reply>();
  private readonly work: string;
  private readonly journal: string;
  private readonly header: string;

  /** Takes up the answers of an interrupted run with the same oracle. Refuses a folder that holds anything else. */
  constructor(
    private readonly dir: string,
    oracle: string,
    screened: boolean,
  ) {
    this.work = path.join(dir, WORK);
    this.journal = path.join(this.work, "answers.jsonl");
    this.header = JSON.stringify({ format: 1, oracle, screened });
    this.requireEmpty();
    if (!fs.existsSync(this.journal)) return;
    const [header, ...lines] = readText(this.journal).split("\n");
    if (header !== this.header) {
      throw new UsageError(
        `${dir} holds an interrupted run with another --oracle or --no-reference. Repeat that run, or delete ${this.work}.`,
      );
    }
    for (const line of lines) this.restore(line);
  }

  add(replies: Map<string, Reply>): void {
    if (!fs.existsSync(this.journal)) writeAtomically(this.journal, this.header);
    // Each line starts with its line break, so one that was cut short spoils no other.
    const lines = [...replies].map((entry) => `\n${JSON.stringify(entry)}`);
    naming(this.journal, () => fs.appendFileSync(this.journal, lines.join("")));
    for (const [name, reply] of replies) this.replies.set(name, reply);
  }

  /** Writes a pack out of sight. `shown` is where it is bound. */
  stage(files: Map<string, string | Uint8Array>): Folder {
    const dir = path.join(this.work, "draft");
    fs.rmSync(dir, { recursive: true, force: true });
    for (const [name, contents] of files) writeAtomically(path.join(dir, name), contents);
    return { dir, shown: this.dir };
  }

  /** Moves the staged pack into place, and forgets the answers. */
  publish({ dir }: Folder): Promise<void> {
    return uninterrupted(() => {
      this.requireEmpty();
      for (const name of fs.readdirSync(dir)) fs.renameSync(path.join(dir, name), path.join(this.dir, name));
      fs.rmSync(this.work, { recursive: true });
    });
  }

  /** After a failure, leaves nothing unless there are answers to keep. */
  tidy(): void {
    if (this.replies.size > 0) return;
    fs.rmSync(this.work, { recursive: true, force: true });
    if (fs.existsSync(this.dir) && fs.readdirSync(this.dir).length === 0) fs.rmdirSync(this.dir);
  }

  private requireEmpty(): void {
    if (fs.existsSync(this.dir) && fs.readdirSync(this.dir).some((name) => name !== WORK))
      throw new UsageError(`${this.dir} already has files. Name an empty or a new folder with --out.`);
  }

  /** A damaged line only means that its probe is asked about again. */
  private restore(line: string): void {
    try {
      const [name, reply] = JSON.parse(line) as [string, Reply];
      const seen: Observation | string = FAILURES.includes(reply) ? {} : parseObservation(reply);
      if (typeof seen !== "string") this.replies.set(name, reply);
    } catch {}
  }
}
