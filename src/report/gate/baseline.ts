/** The findings that a team has accepted, by model and target. */
import type { FindingCount, Result } from "../../engine/report.js";
import { specOf } from "../style.js";
import { countOf, findingKey, findingsOf, isGated } from "./findings.js";
import type { Policy } from "./gate.js";

export interface BaselineEntry extends Pick<Result, "model" | "backend" | "parameters"> {
  findings: FindingCount[];
}

const byText =
  <T>(key: (item: T) => string) =>
  (a: T, b: T): number =>
    Number(key(a) > key(b)) - Number(key(a) < key(b));

/** A parameter that only one side has came or went with a release of the pack, and is no difference. */
function differences({ parameters: recorded }: BaselineEntry, { parameters }: Result): string[] {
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

  /** `model` is the result's path as the baseline spells it. */
  known(model: string, result: Result): NonNullable<Policy["known"]> {
    const entries = (this.byModel.get(model) ?? []).filter(({ backend }) => backend === result.backend);
    const match = entries.find((entry) => differences(entry, result).length === 0);
    if (match) return { findings: match.findings };
    const [other] = entries;
    if (!other) return { findings: [], note: "The baseline does not have this model on this backend." };
    const recorded = differences(other, result).map((name) => `${name}=${other.parameters[name]}`);
    return { findings: [], note: `The baseline has this model only with other parameters: ${recorded.join(",")}.` };
  }

  record(model: string, result: Result): void {
    const { backend, parameters } = result;
    const others = this.byModel
      .get(model)
      ?.filter((entry) => entry.backend !== backend || differences(entry, result).length > 0);
    this.byModel.set(model, [
      ...(others ?? []),
      { model, backend, parameters, findings: findingsOf(result).filter(isGated).map(countOf) },
    ]);
  }

  forget(model: string): void {
    this.byModel.delete(model);
  }

  /** Sorted, with one finding on each line, so that a change reviews as the lines that it adds and removes. */
  toString(): string {
    const inline = (record: object): string => JSON.stringify(record, null, 1).replace(/\n ?/g, " ");
    const block = (lines: string[], indent: string): string =>
      lines.length === 0 ? "[]" : `[\n${lines.join(",\n")}\n${indent}]`;
    const entries = this.entries.sort(
      byText(({ model, backend, parameters }) => `${model}\0${specOf(backend, parameters)}`),
    );
    const texts = entries.map(({ model, backend, parameters, findings }) =>
      [
        "    {",
        `      "model": ${JSON.stringify(model)},`,
        `      "backend": ${JSON.stringify(backend)},`,
        `      "parameters": ${inline(parameters)},`,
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
