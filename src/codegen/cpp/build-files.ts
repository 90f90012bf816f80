/** The preprocessor guard and the Bazel targets. The schema allows only plain macros, labels and libraries. */
import type { Pack } from "../../language/pack/pack.js";
import { comment, render } from "../common/layout.js";
import { snakeCase } from "../common/names.js";
import { fillTemplate } from "../common/templates.js";

export const quote = (text: string): string => JSON.stringify(text);
export const list = (items: string[]): string => `[${items.map(quote).join(", ")}]`;

export interface Naming {
  /** The start of the pack's file names. */
  stem: string;
  /** The start of its macros. */
  guard: string;
}

export function namingOf({ id }: Pack): Naming {
  const stem = snakeCase(id);
  return { stem, guard: `OPRULES_${stem.toUpperCase()}` };
}

/** `sources` and `support` are the names of the pack's other files and of those that all packs share. */
export function buildFiles(
  pack: Pack,
  { stem, guard }: Naming,
  sources: string[],
  support: string[],
): [string, string][] {
  const ways = pack.availability.flatMap(({ name, says, build }) => (build ? [{ name, says, ...build }] : []));
  const choice = (i: number): string => quote(i === 0 ? "_linkopts" : `_linkopts_after_${ways[i - 1]?.name}`);
  const builds = ways.map(({ name, says, macro, constraints, linkopts = [] }, i) => ({
    macro,
    comment: render(comment(says)),
    setting: quote(`_on_${name}`),
    matches: constraints ? `constraint_values = ${list(constraints)}` : `values = {"copt": ${quote(`-D${macro}`)}}`,
    library: quote(`_linkopts_on_${name}`),
    linkopts: list(linkopts),
    alias: choice(i),
    next: choice(i + 1),
  }));
  const header = `${stem}_availability.h`;
  const split = (names: string[]): object => {
    const isHeader = (name: string): boolean => name.endsWith(".h") && name !== `${stem}_helpers.h`;
    const sorted = names.toSorted();
    return {
      headers: sorted.filter(isHeader).map(quote),
      sources: sorted.filter((name) => !isHeader(name)).map(quote),
    };
  };
  const targets = fillTemplate("cpp/targets.bzl", {
    macroName: `${stem}_targets`,
    id: quote(`${stem}_rules`),
    own: split([...sources, header]),
    support: split(support),
    builds,
    noLibrary: choice(ways.length),
  });
  return [
    [header, fillTemplate("cpp/availability.h", { guard, builds })],
    [`${stem}_targets.bzl`, targets],
  ];
}
