/** Reads a parameter's table of releases, and gives the conditions that compare with its rows. */
import { RuleError } from "../diagnostics.js";
import type { Parameter, Release } from "../pack/pack.js";
import type { ParameterSpec } from "../schema/backend.generated.js";
import { placeOf } from "../yaml/places.js";

export const inOrder = new Intl.Collator("en", { numeric: true }).compare;

export function readReleases(spec: ParameterSpec): Pick<Parameter, "releases" | "values"> {
  const { releases: rows, type, values, numbering } = spec;
  if (!rows) {
    if (numbering) throw new RuleError(placeOf(spec, "numbering"), "numbering goes with releases.");
    return {};
  }
  if (type !== "version" || values)
    throw new RuleError(placeOf(spec, "releases"), "releases goes with type: version, and takes the place of values.");
  const releases: Release[] = [];
  for (const row of rows) {
    const [first, ...more] = Object.entries(row).filter(([key]) => key !== "value");
    if (!first || more.length > 0)
      throw new RuleError(placeOf(row), 'A row names one product, as { litert: "2.4.1" }.');
    const [product, number] = first as [string, string];
    const value = row.value ?? number;
    const previous = releases.findLast((each) => each.product === product);
    if (previous && inOrder(previous.number, number) >= 0)
      throw new RuleError(placeOf(row), `List the oldest release first: ${number} is not after ${previous.number}.`);
    if (releases.some((each) => each.value === value))
      throw new RuleError(placeOf(row), `Two releases have the value ${value}. Give one a value of its own.`);
    releases.push({ product, number, value });
  }
  if (numbering && releases[0]?.product !== numbering)
    throw new RuleError(placeOf(spec, "numbering"), "numbering names the product of the first release.");
  return { releases, values: numbering ? undefined : releases.map(({ value }) => value) };
}

/** What `target.since("litert 2.1.6")` stands for, or `undefined` if no table has that release. */
export function sinceCondition(release: string, parameters: Readonly<Record<string, Parameter>>): string | undefined {
  for (const [name, { releases = [], numbering }] of Object.entries(parameters)) {
    const index = releases.findIndex(({ product, number }) => `${product} ${number}` === release);
    if (index < 0) continue;
    const is = (operator: string, row?: Release): string => `target.${name} ${operator} "${row?.value}"`;
    if (numbering)
      return `${is(">=", releases[index])} || ${index > 0 ? `${is(">", releases[index - 1])} && ` : ""}undecided`;
    const later = releases.slice(index);
    return later.map((row) => is("==", row)).join(" || ");
  }
  return undefined;
}

export const releaseNames = (parameters: Readonly<Record<string, Parameter>>): string[] =>
  Object.values(parameters).flatMap(({ releases = [] }) => releases.map((row) => `${row.product} ${row.number}`));
