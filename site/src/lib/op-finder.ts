/** Finds the ops that a text names, however a runtime, converter or delegate spells them. */
import type { Spellings } from "#oprules";

export interface NamedOp {
  name: string;
  code?: number;
}

/** What is left of a name without its case and punctuation. */
export const squeeze = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, "");
export const bareName = (op: string): string => op.replace(/^custom:/, "");

/** In the order of the text. Ordinary words that happen to be ops, as "while" is, count only if nothing else does. */
export function findOps<T extends NamedOp>(text: string, ops: T[], { prefixes, codeAfter, aliases }: Spellings): T[] {
  const aliasesOf = ({ name }: T): string[] => (Object.hasOwn(aliases, name) && aliases[name]) || [];
  const named = (word: string): T[] =>
    ops.filter((op) =>
      [bareName(op.name), ...aliasesOf(op)].some((each) => !each.endsWith("*") && squeeze(each) === squeeze(word)),
    );
  const [certain, likely]: [T[], T[]] = [[], []];
  const words = text.match(/[A-Za-z]\w*(?:[.-]\w+)*/g) ?? [];
  for (const word of new Set(words)) {
    const prefix = prefixes.find((each) => word.startsWith(each)) ?? "";
    const isQuoted = new RegExp(`["'\`(]${word}["'\`)]`).test(text);
    const looksLikeCode = words.length === 1 || isQuoted || /.[A-Z\d_.-]/.test(word);
    (looksLikeCode ? certain : likely).push(...named(word.slice(prefix.length)));
    const stems = ops.map((op) => [op, /^custom:(.+)\*$/.exec(op.name)?.[1]] as const);
    for (const [op, stem] of stems)
      if (stem && word.startsWith(stem) && /^[^a-z]/.test(word.slice(stem.length))) certain.push(op);
  }
  const lead = codeAfter.map((each) => each.replaceAll(" ", "[ _]?")).join("|");
  for (const [, alone, code = alone] of text.matchAll(new RegExp(`^(\\d+)$|(?:${lead})\\W{0,4}(\\d+)\\b`, "gi")))
    certain.push(...ops.filter((op) => op.code === Number(code)));
  const byPhrase = ops.filter((op) =>
    aliasesOf(op).some((each) => each.includes(" ") && text.toLowerCase().includes(each.toLowerCase())),
  );
  return [...new Set([certain, byPhrase, likely].find((found) => found.length > 0))];
}
