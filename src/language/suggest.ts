import { distance } from "fastest-levenshtein";

/** ` Did you mean X?` for the candidate that `word` most plausibly misspells, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  if (word.length > 100) return "";
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(plain(word), plain(candidate));
    if (edits < least && edits < word.length) [best, least] = [candidate, edits];
  }
  return best === undefined ? "" : ` Did you mean ${best}?`;
}

/** A suggestion if there is one, and else the choices if they are few. */
export function suggestOrList(word: string, candidates: Iterable<string>): string {
  const all = [...candidates];
  return didYouMean(word, all) || (all.length > 0 && all.length <= 24 ? ` Choose from ${all.join(", ")}.` : "");
}
