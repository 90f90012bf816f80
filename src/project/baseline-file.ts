/** A baseline on disk. Its model paths are relative to it, so it works from any folder and on any system. */
import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import schema from "../../rules/schema/baseline.schema.json";
import type { Result } from "../engine/report.js";
import type { BaselineFile as Stored } from "../language/schema/baseline.generated.js";
import { fileOf } from "../report/formats/format.js";
import { Baseline, type BaselineEntry } from "../report/gate/baseline.js";
import type { Policy } from "../report/gate/gate.js";
import { count, specOf } from "../report/style.js";
import { UsageError } from "./errors.js";
import { readText, writeAtomically } from "./files.js";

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

export class BaselineFile {
  private readonly baseline: Baseline;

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

  /** The files that it was recorded for and that still exist. */
  get models(): string[] {
    const files = this.baseline.entries.map(({ model }) => this.pathOf(model));
    return [...new Set(files)].filter((file) => fs.existsSync(file));
  }

  /** What it held for this result. When updating, the result then takes its place. */
  visit(result: Result): Policy["known"] {
    const file = fileOf(result.model);
    const model =
      path.relative(path.dirname(this.file), file).replaceAll(path.sep, "/") + result.model.slice(file.length);
    const known = this.baseline.known(model, result);
    if (this.updating) this.baseline.record(model, result);
    return known;
  }

  /** Writes it, keeping the entries that this run did not reach unless their model is gone. Gives a line to print. */
  save(): string {
    for (const { model } of this.baseline.entries) if (!fs.existsSync(this.pathOf(model))) this.baseline.forget(model);
    writeAtomically(fs.existsSync(this.file) ? fs.realpathSync(this.file) : this.file, this.baseline.toString());
    const findings = this.baseline.entries.flatMap((entry) => entry.findings);
    return `Wrote ${this.file} with ${count(findings.length, "finding")}.`;
  }

  private pathOf(model: string): string {
    return path.isAbsolute(model) ? fileOf(model) : path.join(path.dirname(this.file), fileOf(model));
  }
}
