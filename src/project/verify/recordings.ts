/** Pairs the lines of a recording with the models that they speak of. */
import fs from "node:fs";
import path from "node:path";
import { type Line, type Observation, parseLine } from "../../conformance/oracles/recording.js";
import { UsageError } from "../errors.js";

export function readRecording(file: string): Line[] {
  const lines = new TextDecoder().decode(fs.readFileSync(file)).split("\n");
  return lines.flatMap((text, index) => {
    const line = text.trim() === "" ? [] : parseLine(text);
    if (typeof line === "string") throw new UsageError(`${file}:${index + 1}: ${line}`);
    return line;
  });
}

/** The files that the lines name, beside the recording or from the working folder. */
export function filesNamedIn(file: string, lines: Line[]): string[] {
  const found = lines.flatMap(
    ({ model }) => [path.join(path.dirname(file), model), model].find((each) => fs.existsSync(each)) ?? [],
  );
  return [...new Set(found)];
}

/** The path's last part, its last two parts and so on, longest first. */
function endings(file: string): string[] {
  const parts = file.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  return parts.map((_, start) => parts.slice(start).join("/"));
}

/**
 * A recording may come from another machine, so a line belongs to a model whose path ends with the line's. Failing
 * that, the two must share their folder's name and their own, and no other line may.
 */
export function matchLines(lines: Line[], files: string[]): Map<string, Observation> {
  const whole = new Map(lines.map((line) => [endings(line.model)[0], line]));
  const short = new Map<string | undefined, Line | undefined>();
  for (const line of whole.values()) {
    const key = endings(line.model).at(-2);
    short.set(key, short.has(key) ? undefined : line);
  }
  const matches = files.flatMap((file): [string, Line][] => {
    const own = endings(path.resolve(file));
    const line = own.map((ending) => whole.get(ending)).find(Boolean) ?? short.get(own.at(-2) ?? "");
    return line ? [[file, line]] : [];
  });
  const owners = new Map<Line, string>();
  for (const [file, line] of matches) {
    if (owners.has(line))
      throw new UsageError(`The recording's line for ${line.model} fits both ${owners.get(line)} and ${file}.`);
    owners.set(line, file);
  }
  return new Map(matches);
}
