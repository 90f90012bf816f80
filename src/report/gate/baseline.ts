/** The findings and figures that a team has accepted, by model and target. */
import type { FindingCount, Result } from "../../engine/report.js";
import { specOf } from "../style.js";
import { type Figures, figuresOf } from "./figures.js";
import { countOf, findingKey, findingsOf, isGated } from "./findings.js";
import type { Policy } from "./gate.js";

export interface BaselineEntry extends Pick<Result, "model" | "backend" | "parameters"> {
  /** Release 0.1.0 recorded none. */
  figures?: Figures;
  findings: FindingCount[];
}

const OUTDATED =
  "The baseline has only this model's findings. Run with --update-baseline to watch its delegated share, partitions and verdict too.";

/** `model` is the result's path as the baseline spells it. */
export function entryOf(model: string, result: Result): BaselineEntry {
  const { backend, parameters } = result;
  const findings = findingsOf(result).filter(isGated).map(countOf);
  return { model, backend, parameters, figures: figuresOf(result), findings };
}

const byText =
  <T>(key: (item: T) => string) =>
  (a: T, b: T): number =>
    Number(key(a) > key(b)) - Number(key(a) < key(b));

/** A parameter that only one side has came or went with a release of the pack, and is no difference. */
function differences({ parameters: recorded }: BaselineEntry, { parameters }: Pick<Result, "parameters">): string[] {
  return Object.keys(recorded).filter((name) => Object.hasOwn(parameters, name) && parameters[name] !== recorded[name]);
}

export class Baseline {
  private readonly byModel = new Map<string, BaselineEntry[]>();

  constructor(entries: BaselineEntry[]) {
    for (const entry of entries) this.byModel.set(entry.model, [...(this.byModel.get(entry.model) ?? []), entry]);
  }

  get entries(): BaselineEntry[] {
    return [...this.byModel.values()].flat();
  }

  known(model: string, result: Result): NonNullable<Policy["known"]> {
    const entries = (this.byModel.get(model) ?? []).filter(({ backend }) => backend === result.backend);
    const match = entries.find((entry) => differences(entry, result).length === 0);
    if (match?.figures) return { findings: match.findings, figures: match.figures };
    if (match) return { findings: match.findings, note: OUTDATED, outdated: true };
    const [other] = entries;
    if (!other) return { findings: [], note: "The baseline does not have this model on this backend." };
    const recorded = differences(other, result).map((name) => `${name}=${other.parameters[name]}`);
    return { findings: [], note: `The baseline has this model only with other parameters: ${recorded.join(",")}.` };
  }

  /** The entry takes the place of the one for its model and target. */
  record(fresh: BaselineEntry): void {
    const others = this.byModel
      .get(fresh.model)
      ?.filter((entry) => entry.backend !== fresh.backend || differences(entry, fresh).length > 0);
    this.byModel.set(fresh.model, [...(others ?? []), fresh]);
  }

  /** Sorted, with one finding on each line, so that a change reviews as the lines that it adds and removes. */
  toString(): string {
    const inline = (record: object): string => JSON.stringify(record, null, 1).replace(/\n ?/g, " ");
    const block = (lines: string[], indent: string): string =>
      lines.length === 0 ? "[]" : `[\n${lines.join(",\n")}\n${indent}]`;
    const entries = this.entries.sort(
      byText(({ model, backend, parameters }) => `${model}\0${specOf(backend, parameters)}`),
    );
    const texts = entries.map(({ model, backend, parameters, figures, findings }) =>
      [
        "    {",
        `      "model": ${JSON.stringify(model)},`,
        `      "backend": ${JSON.stringify(backend)},`,
        `      "parameters": ${inline(parameters)},`,
        ...(figures ? [`      "figures": ${inline(figures)},`] : []),
        `      "findings": ${block(
          findings.toSorted(byText(findingKey)).map((each) => `        ${inline(each)}`),
          "      ",
        )}`,
        "    }",
      ].join("\n"),
    );
    return `{\n  "format": 1,\n  "entries": ${block(texts, "  ")}\n}\n`;
  }
}
