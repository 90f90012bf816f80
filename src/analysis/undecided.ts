/** What can be told of when a term is undecided. Both answers err towards false. */
import type { Term } from "./logic.js";

/** These have a value wherever their arguments do. */
const TOTAL = new Set("and or not in eq lt le gt ge real compareVersions size list fact:present".split(" "));
const LEAVES = /^(value|node|model|decided|(parameter|inputs|outputs|item):.*)$/s;
const FACTS_OF_NODE = /^fact:(inputs|outputs|version|customName|hasOptions)$/;

const decidedTerms = new WeakMap<Term, boolean>();

export function isAlwaysDecided(term: Term): boolean {
  const { op, args } = term;
  const known =
    decidedTerms.get(term) ??
    (LEAVES.test(op) ||
      (FACTS_OF_NODE.test(op) && args[0]?.op === "node") ||
      (TOTAL.has(op) && args.every(isAlwaysDecided)));
  decidedTerms.set(term, known);
  return known;
}

/** Whether `term` is undecided wherever `part` is. */
export function isStrictIn(term: Term, part: Term, known = new Map<Term, boolean>()): boolean {
  if (term === part || term.op === "undecided") return true;
  const { op, args } = term;
  const strict = (arg: Term): boolean => isStrictIn(arg, part, known);
  const judge = (): boolean => {
    if (op === "and" || op === "or") return args.every(strict);
    // A condition or a list is always looked at, and a branch or a loop's body may not be.
    if (/^(if|all|exists|map|filter)$/.test(op)) return strict(args[0] as Term);
    return op !== "decided" && args.some(strict);
  };
  if (!known.has(term)) known.set(term, judge());
  return known.get(term) as boolean;
}
