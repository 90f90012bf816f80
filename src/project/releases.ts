/** Reads the release that `--backend` names, by its product (`litert=2.4.1`) or by its parameter (`version=2.4.1`). */
import { isOlder, productsOf, releasesFor } from "../engine/releases/table.js";
import type { Parameter, Release, Target } from "../language/pack/pack.js";
import { UsageError } from "./errors.js";

export interface Setting {
  /** The parameter's value. For a release between known ones, its number is also under its product. */
  values: Target;
  /** The known releases around one that is not known. */
  between?: Release[];
  /** Set if the number could mean another product's release. */
  warning?: string;
}

const spell = ({ product, number }: Omit<Release, "value">): string => `${product}=${number}`;
const series = (number: string): string => number.split(".").slice(0, 2).join(".");

export const listReleases = (releases: Release[]): string => releases.map(spell).join(", ");

/** `key` is the parameter's name or one of its products. */
export function readRelease(id: string, name: string, parameter: Parameter, key: string, text: string): Setting {
  const { releases = [], numbering } = parameter;
  if (!/^\d[\w.+-]*$/.test(text))
    throw new UsageError(
      `The ${id} parameter ${key} must be a version such as ${releases.at(-1)?.number}, not ${text || "empty"}.`,
    );
  const products = productsOf(parameter);
  const byValue = key === name ? releases.find(({ value }) => value === text) : undefined;
  const product = products.includes(key) ? key : (byValue?.product ?? numbering ?? guessProduct(releases, text));
  const rival = releases.find((row) => row.product !== product && series(row.number) === series(text));
  const warning =
    rival && !products.includes(key)
      ? `In ${id}:${key}=${text}, the number is read as a release of ${product}, but may mean one of ${rival.product}. ` +
        `Write ${spell({ product, number: text })} or ${spell({ product: rival.product, number: text })}.`
      : undefined;
  if (byValue || (numbering && key === name)) return { values: { [name]: text }, warning };
  const rows = releasesFor(releases, product, text);
  if (rows.length === 1) return { values: { [name]: (rows[0] as Release).value }, warning };
  // The rules know every number of this product up to its last row.
  if (product === numbering && releases.some((row) => row.product === product && isOlder(text, row.number)))
    return { values: { [name]: text } };
  if (rows.length > 1) return { values: { [product]: text, [name]: text }, between: rows, warning };
  throw new UsageError(`The rules of ${id} do not reach to ${product} ${text}. They know ${listReleases(releases)}.`);
}

/** The product of the nearest number in the table. */
function guessProduct(releases: Release[], number: string): string {
  const rank = (text: string): number =>
    text.split(".", 2).reduce((sum, part, i) => sum + Number.parseInt(part, 10) / 1000 ** i, 0);
  const distance = (row: Release): number => Math.abs(rank(row.number) - rank(number));
  return releases.reduce((best, row) => (distance(row) < distance(best) ? row : best)).product;
}
