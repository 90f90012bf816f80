/** Searches for facts that would make a condition true. */
import type { Logic, Term } from "./logic.js";

const MAX_TRIES = 2000;
/** Stands for any value that no term names. */
const OTHER = Symbol("other");

const isChoice = (term: Term): boolean => term.op === "in" && term.args[1]?.op === "value";
const isJunction = ({ op }: Term): boolean => op === "and" || op === "or" || op === "not";
const atomsOf = (term: Term): Term[] => (isJunction(term) ? term.args.flatMap(atomsOf) : [term]);

/**
 * Whether no contradiction shows in the terms. Each `x in [...]` is tried by the values of x, and whatever else is
 * taken as true or false where `logic` sees no clash. `isWhole` tells that values are all that x can have.
 * A search that takes too long counts as a contradiction.
 */
export function isSatisfiable(logic: Logic, terms: Term[], isWhole: (x: Term, values: unknown[]) => boolean): boolean {
  const named = new Map<Term, Set<unknown>>();
  for (const { args } of terms.flatMap(atomsOf).filter(isChoice)) {
    const [subject, list] = args as [Term, Term];
    named.set(subject, new Set([...(named.get(subject) ?? []), ...(list.value as unknown[])]));
  }
  const values = new Map<Term, unknown>();
  const assumed: Term[] = [];

  /** The term's truth, or an atom that it hangs on. */
  const settle = (term: Term): boolean | Term => {
    const [first, second] = term.args as [Term, Term];
    if (term.op === "value" || term === logic.undecided) return term.value === true;
    if (term.op === "not") {
      const inner = settle(first);
      return typeof inner === "boolean" ? !inner : inner;
    }
    if (isJunction(term)) return settleAll(term.args, term.op === "or");
    if (isChoice(term)) return values.has(first) ? (second.value as unknown[]).includes(values.get(first)) : term;
    if (assumed.some((each) => logic.implies(each, term))) return true;
    return assumed.some((each) => logic.implies(each, logic.not(term))) ? false : term;
  };
  const settleAll = (parts: Term[], decisive: boolean): boolean | Term => {
    const truths = parts.map(settle);
    return truths.includes(decisive) ? decisive : (truths.find((truth) => typeof truth !== "boolean") ?? !decisive);
  };

  let tries = 0;
  const search = (): boolean => {
    const atom = ++tries > MAX_TRIES ? false : settleAll(terms, false);
    if (typeof atom === "boolean") return atom;
    if (!isChoice(atom))
      return [atom, logic.not(atom)].some((literal) => {
        assumed.push(literal);
        const found = search();
        assumed.pop();
        return found;
      });
    const subject = atom.args[0] as Term;
    const known = [...(named.get(subject) ?? [])];
    const found = (isWhole(subject, known) ? known : [...known, OTHER]).some((value) => {
      values.set(subject, value);
      return search();
    });
    values.delete(subject);
    return found;
  };
  return search();
}
