/** A baseline on disk. Its model paths are relative to it, so it works from any folder and on any system. */
import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import schema from "../../rules/schema/baseline.schema.json";
import type { Result } from "../engine/report.js";
import type { BaselineFile as Stored } from "../language/schema/baseline.generated.js";
import { fileOf } from "../report/formats/format.js";
import { Baseline, type BaselineEntry, entryOf } from "../report/gate/baseline.js";
import type { Policy } from "../report/gate/gate.js";
import { count, specOf } from "../report/style.js";
import { UsageError } from "./errors.js";
import { naming, readText, sleep, writeAtomically } from "./files.js";
import { fileHolding, isDeleted } from "./models/names.js";
import { destinationOf, uninterrupted } from "./output-file.js";

const LOCK_WAIT_MS = 5000;

function readEntries(file: string, updating: boolean): BaselineEntry[] {
  const text = fs.existsSync(file) ? readText(file) : "";
  if (text.trim() === "" && updating) return [];
  if (text.trim() === "") throw new UsageError(`There is no baseline in ${file}. Make one with --update-baseline.`);
  const refuse = (reason: string): UsageError =>
    new UsageError(`${file} is not a baseline: ${reason}. Mend it, or delete it and run with --update-baseline.`);
  let stored: Stored;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    throw refuse(/^<{7} /m.test(text) ? "it has an unresolved merge conflict" : (error as Error).message);
  }
  if (stored?.format > 1)
    throw new UsageError(`${file} has format ${stored.format}, which is newer than this release. Upgrade oprules.`);
  const ajv = new Ajv({ allowUnionTypes: true, validateSchema: false });
  if (!ajv.validate(schema, stored)) throw refuse(ajv.errorsText(ajv.errors, { dataVar: "the file" }));
  return stored.entries;
}

/** Runs `work` while no other process does so for this file. */
function locked<T>(file: string, work: () => T): T {
  const lock = `${file}.lock`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; sleep(20)) {
    try {
      fs.closeSync(fs.openSync(lock, "wx"));
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (Date.now() > deadline)
        throw new UsageError(`Another run is updating ${file}. If none is, delete ${lock} and try again.`);
    }
  }
  try {
    return work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}

export class BaselineFile {
  private readonly baseline: Baseline;
  /** This run's entries, when updating. */
  private readonly fresh: BaselineEntry[] = [];
  private readonly checkedFiles = new Set<string>();

  constructor(
    readonly file: string,
    private readonly updating: boolean,
  ) {
    this.baseline = new Baseline(readEntries(file, updating));
  }

  /** The targets that it was recorded for, as `--backend` takes them. */
  get targets(): string[] {
    return [...new Set(this.baseline.entries.map(({ backend, parameters }) => specOf(backend, parameters)))];
  }

  /** The files that it was recorded for and that have not been deleted. */
  get models(): string[] {
    const files = this.baseline.entries.map(({ model }) => this.pathOf(model));
    return [...new Set(files)].filter((file) => !isDeleted(file));
  }

  /** What it held for this result. When updating, the result is kept for `save`. */
  visit(result: Result): Policy["known"] {
    const file = fileOf(result);
    const model =
      path.relative(path.dirname(this.file), file).replaceAll(path.sep, "/") + result.model.slice(file.length);
    const { note, outdated, ...known } = this.baseline.known(model, result);
    if (!this.updating) return { ...known, note, outdated };
    this.fresh.push(entryOf(model, result));
    this.checkedFiles.add(path.resolve(file));
    return { ...known, note: outdated ? undefined : note };
  }

  /**
   * Adds this run's entries to the file as it is now, which another run may have updated meanwhile. Other entries stay
   * unless their model is gone. Gives a line to print.
   */
  save(): Promise<string> {
    const destination = destinationOf(this.file);
    const seen = new Set(this.fresh.map(({ model }) => model));
    const isGone = ({ model }: BaselineEntry): boolean => {
      const file = this.pathOf(model);
      return isDeleted(file) || (this.checkedFiles.has(path.resolve(file)) && !seen.has(model));
    };
    const update = (): string => {
      const baseline = new Baseline(readEntries(this.file, true).filter((entry) => !isGone(entry)));
      for (const entry of this.fresh) baseline.record(entry);
      writeAtomically(destination, baseline.toString());
      return `Wrote ${this.file} with ${count(baseline.entries.flatMap(({ findings }) => findings).length, "finding")}.`;
    };
    return uninterrupted(() => naming(this.file, () => locked(destination, update)));
  }

  private pathOf(model: string): string {
    return fileHolding(path.isAbsolute(model) ? model : path.join(path.dirname(this.file), model));
  }
}
