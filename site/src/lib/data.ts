/** What `rules site` has written beside the site's sources. For pages only: browsers cannot import this. */
import fs from "node:fs";
import type { Data } from "#oprules";
import type { Spellings } from "./op-finder.js";

interface Settings {
  base: string;
  title: string;
  examples: string[];
  spellings: Spellings;
  /** By backend, what `rules diff` says of each target and the next. */
  changes: Record<string, { before: string; after: string; sections: [string, { ops: string[]; text: string }[]][] }[]>;
}

const read = <T>(file: string): T => JSON.parse(fs.readFileSync(file, "utf8"));

export const matrix = read<Data.Matrix>("public/data/v1/matrix.json");
export const settings = read<Settings>("settings.json");

/** The address of a path within the site. */
export const href = (path = ""): string => settings.base + path;

/**
 * For an attribute that starts with text from a rule file. Astro leaves a string unescaped there if it reads as an
 * http address with an ampersand, quotes and all, but escapes any other kind of value.
 */
export const attribute = (text: string): { toString(): string } => ({ toString: () => text });

export const supportOf = (backend: Data.Backend, op: string): Data.Support => backend.ops[op] as Data.Support;
export const defaultCell = (backend: Data.Backend, op: string): Data.Cell =>
  supportOf(backend, op).cells[backend.defaultTarget] as Data.Cell;

export function tally(backend: Data.Backend): Record<Data.Status, number> {
  const counts = { supported: 0, conditional: 0, unknown: 0, unsupported: 0 };
  for (const { name } of matrix.ops) counts[defaultCell(backend, name).status]++;
  return counts;
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** Only a repository on GitHub has a known address for a file. */
export function citationUrl({ repository, commit, path }: Data.Citation): string | undefined {
  const name = /^(?:https:\/\/github\.com\/)?(\w[\w.-]*\/[\w.-]+)$/.exec(repository)?.[1];
  return name && `https://github.com/${name}/blob/${[commit, ...path.split("/")].map(encodeURIComponent).join("/")}`;
}

export const PLACEMENTS: Record<Data.Backend["placement"], string> = {
  partition: "Takes the nodes that it supports, in partitions. The rest stay on the CPU.",
  "whole-model": "Takes the whole model or nothing.",
  kernel: "Takes the whole model or nothing, and runs each node on an optimized or a reference kernel.",
};
