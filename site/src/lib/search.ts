/** Finds ops, layers, backends, rules and parts of the manual, from words or from a pasted error. */
import MiniSearch from "minisearch";
import type { Spellings } from "#oprules";
import { findOps } from "./op-finder.js";
import { shortName } from "./row-filter.js";

export interface Entry {
  kind: "op" | "layer" | "backend" | "rule" | "page";
  name: string;
  path: string;
  /** Searched and shown. */
  text?: string;
  /** Only shown. */
  note?: string;
  /** Only searched. */
  terms?: string;
  /** Of an op. */
  code?: number;
  /** What a layer becomes. */
  ops?: string[];
  /** Patterns of the messages that a rule explains. */
  explains?: string[];
}

export interface SearchData {
  entries: Entry[];
  spellings: Spellings;
}

const HEADINGS = { op: "Ops", layer: "Layers", backend: "Backends", page: "Manual", rule: "Rules" } as const;

/** A flag is one word. */
const tokenize = (text: string): string[] => text.match(/--[a-z][\w-]*|[\p{L}\p{N}]+/gu) ?? [];
const simplify = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");

/** Whether the text has the pattern's parts, in their order. */
function fits(text: string, pattern: string): boolean {
  let from = 0;
  return simplify(pattern)
    .split("*")
    .every((part) => {
      const at = text.indexOf(part, from);
      from = at + part.length;
      return at >= 0;
    });
}

export class Search {
  private readonly index = new MiniSearch<Entry & { id: number }>({
    fields: ["name", "terms", "text"],
    tokenize,
    searchOptions: { combineWith: "AND", prefix: ({ length }) => length > 2, boost: { name: 4, terms: 2 } },
  });

  constructor(private readonly data: SearchData) {
    this.index.addAll(data.entries.map((entry, id) => ({ ...entry, id })));
  }

  /** The groups that have something, the most telling first. */
  find(query: string): [heading: string, entries: Entry[]][] {
    const { entries, spellings } = this.data;
    const ofKind = (kind: Entry["kind"], among = entries): Entry[] => among.filter((each) => each.kind === kind);
    const named = findOps(query, ofKind("op"), spellings);
    const explaining = this.explaining(query, named);
    const words = query.toLowerCase().split(/[\s[\]]+/);
    // A line of a report holds a rule's id among other words.
    const cited = ofKind("rule").filter(({ name }) => words.includes(name.toLowerCase()));
    const layers = words.length === 1 ? ofKind("layer").filter(({ name }) => shortName(name) === shortName(query)) : [];
    const exact = [...named, ...cited, ...layers];
    const search = (fuzzy: number): Entry[] =>
      this.index.search(query, { fuzzy }).map(({ id }) => entries[id] as Entry);
    let matching = search(0);
    if (matching.length + exact.length + explaining.length === 0) matching = search(0.2);
    const meant = layers.some((layer) => matching.includes(layer))
      ? layers.filter((layer) => matching.includes(layer))
      : layers;
    const made = meant.flatMap(({ ops = [] }) => ofKind("op").filter(({ name }) => ops.includes(name)));
    const found = [...new Set([...named, ...made, ...cited, ...meant, ...matching])];
    const groups = Object.entries(HEADINGS).map(([kind, heading]): [string, Entry[]] => [
      heading,
      ofKind(kind as Entry["kind"], found),
    ]);
    groups.unshift(["Rules that explain this message", explaining]);
    return groups.filter(([, members]) => members.length > 0);
  }

  /** The longest pattern comes first. Where the message names an op, the rules of other ops are left out. */
  private explaining(message: string, named: Entry[]): Entry[] {
    const text = simplify(message);
    const ownerOf = ({ name }: Entry): string => name.slice(name.indexOf("/") + 1, name.lastIndexOf("/"));
    const fit = ({ explains = [] }: Entry): number =>
      Math.max(0, ...explains.filter((pattern) => fits(text, pattern)).map(({ length }) => length));
    const rules = this.data.entries
      .filter(fit)
      .sort((a, b) => fit(b) - fit(a))
      .flatMap((rule) =>
        ownerOf(rule) === "*"
          ? named.map(({ name, path }) => ({
              ...rule,
              name: rule.name.replace("*", () => name),
              path: `${path}#on-${rule.name.split("/")[0]}`,
            }))
          : [rule],
      );
    const own = rules.filter((rule) => ["all", "model", ...named.map(({ name }) => name)].includes(ownerOf(rule)));
    return named.length > 0 && own.length > 0 ? own : rules;
  }
}
