/** What `rules site` has written beside the site's sources. For pages only: browsers cannot import this. */

import fs from "node:fs";
import { text } from "node:stream/consumers";
import { type Answer, type Data, DEVICES, type PlacedSection, type Settings } from "#oprules";

const read = <T>(file: string): T => JSON.parse(fs.readFileSync(file, "utf8"));

// `rules site` works the data out while Astro bundles the sources, and then closes Astro's input.
await text(process.stdin);

export const settings = read<Settings>("settings.json");
/** One for each dialect. */
export const sections = read<PlacedSection[]>("sections.json");
export const backends = sections.flatMap(({ matrix }) => matrix.backends);
export const hasChecker = !settings.omit.includes("conditions");

export const sectionOf = ({ id }: Data.Backend): PlacedSection =>
  sections.find(({ answers }) => Object.hasOwn(answers, id)) as PlacedSection;

export type RowKind = "ops" | "layers";

/** One for each of the section's recipes. */
export function answersOf(backend: Data.Backend, kind: RowKind, row: string, target = backend.defaultTarget): Answer[] {
  const { list, rows } = sectionOf(backend).answers[backend.id]?.[kind] ?? { list: [], rows: {} };
  return (rows[row]?.[kind === "ops" ? target : 0] ?? []).map((index) => list[index] as Answer);
}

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

/** The kinds of device that some of the backends are for. */
export function byDevice(some: Data.Backend[]): { device: string; title: string; members: Data.Backend[] }[] {
  return Object.entries(DEVICES)
    .map(([device, title]) => ({ device, title, members: some.filter((each) => (each.device ?? "other") === device) }))
    .filter(({ members }) => members.length > 0);
}

export const inDeviceOrder = (some: Data.Backend[]): Data.Backend[] => byDevice(some).flatMap(({ members }) => members);

/** A value for `data-recipes` for each distinct item, of which styles show the one of the chosen recipe. */
export function byRecipe<T>({ recipes }: PlacedSection, items: T[]): [recipes: string, item: T][] {
  return groupBy([...items.entries()], ([, item]) => JSON.stringify(item)).map((alike) => [
    alike.map(([i]) => recipes[i]).join(" "),
    alike[0][1],
  ]);
}

export const layerPath = (name: string): string => `layers/${name.replace(/[^\w.]+/g, "-")}/`;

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

/** For the pages that each dialect has. */
export const sectionPaths = () =>
  sections.map((section) => ({ params: { section: section.path.slice(0, -1) || undefined }, props: { section } }));

/** The names of the layers that become the op, in float32. */
export const layersOf = ({ layers }: PlacedSection, op: string): string[] =>
  layers.filter(({ became }) => became[0]?.ops.some(([name]) => name === op)).map(({ name }) => name);
