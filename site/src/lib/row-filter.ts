/** Which rows of a matrix a reader means by what they type. */
import { bareName, squeeze } from "./op-finder.js";

export interface NamedRow {
  name: string;
  /** Other names for it. */
  aliases: string[];
  /** Of an op, the layers that become it, and of a layer, its ops. */
  related: string[];
}

/** `torch.nn.Linear` and `nn.Linear, no bias` are both `linear`. */
export const shortName = (name: string): string => squeeze(name.replace(/,.*/, "").replace(/^.*\./, ""));

/** Commas separate what is asked for. So do spaces, unless the words name something together. */
export function matchingRows<T extends NamedRow>(query: string, rows: T[]): Set<T> {
  const matching = (text: string): T[] => {
    const word = shortName(text);
    const containing = rows.filter(({ name }) =>
      squeeze(word.startsWith("custom") ? name : bareName(name)).includes(word),
    );
    if (containing.some(({ name }) => shortName(bareName(name)) === word)) return containing;
    const among = (list: "aliases" | "related"): T[] =>
      rows.filter((row) => row[list].some((each) => shortName(each) === word));
    return [among("aliases"), among("related"), containing].find(({ length }) => length > 0) ?? [];
  };
  const phrases = query.split(",").filter(shortName);
  if (phrases.length === 0) return new Set(rows);
  return new Set(
    phrases.flatMap((phrase) => {
      const whole = /\s.*\./.test(phrase.trim()) ? [] : matching(phrase);
      return whole.length > 0 ? whole : phrase.split(/\s+/).filter(shortName).flatMap(matching);
    }),
  );
}
