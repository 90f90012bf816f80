/**
 * Conditions in a normal form, and what can be proved of them. Equal terms are one object, so `===` compares them.
 * The reasoning is incomplete: "implies" means proved true wherever the premise is, and its opposite means only not proved.
 */
import { isAlwaysDecided, isStrictIn } from "./undecided.js";

export interface Term {
  id: number;
  /** `value`, `and`, `or`, `not`, a primitive, or anything else that is opaque here. */
  op: string;
  args: Term[];
  value?: unknown;
  /** Whether `undecided` is written anywhere in it. */
  hedged?: boolean;
}

/** Pairs of terms are compared only in junctions of up to this many. */
const MAX_COMPARED = 24;
const OPPOSITES: Readonly<Record<string, string>> = {
  lt: "ge",
  le: "gt",
  gt: "le",
  ge: "lt",
  and: "or",
  or: "and",
  all: "exists",
  exists: "all",
};
const ORDERS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

export class Logic {
  /** The expressions simplified and the proofs tried so far. */
  effort = 0;
  private readonly terms = new Map<string, Term>();
  private readonly negations = new Map<Term, Term>();
  private readonly proofs = new Map<string, boolean>();
  readonly yes = this.value(true);
  readonly no = this.value(false);
  readonly undecided = this.term("undecided");
  /** Without it, terms are taken to be decided, so that `a || !a` is true. That suits a lint, but proves nothing. */
  readonly threeValued: boolean;

  constructor({ threeValued = false } = {}) {
    this.threeValued = threeValued;
  }

  /** Whether the term may be treated as never undecided. */
  isDecided(term: Term): boolean {
    return this.threeValued ? isAlwaysDecided(term) : !term.hedged;
  }

  decided(term: Term): Term {
    return term === this.undecided ? this.no : this.isDecided(term) ? this.yes : this.term("decided", term);
  }

  /** True where the term is, and false where it is false or undecided. */
  isTrue(term: Term): Term {
    return this.and(this.decided(term), term);
  }

  value(value: unknown): Term {
    return this.intern(`=${JSON.stringify(value)}`, { op: "value", args: [], value });
  }

  term(op: string, ...args: Term[]): Term {
    const hedged = op === "undecided" || args.some((arg) => arg.hedged);
    return this.intern(`${op}(${args.map(({ id }) => id)})`, { op, args, hedged });
  }

  not(term: Term): Term {
    const negation = this.negations.get(term) ?? this.negate(term);
    this.negations.set(term, negation);
    return negation;
  }

  and(...terms: Term[]): Term {
    return this.junction("and", terms);
  }

  or(...terms: Term[]): Term {
    return this.junction("or", terms);
  }

  implies(a: Term, b: Term): boolean {
    if (a === b || a === this.no || a === this.undecided || b === this.yes) return true;
    this.effort++;
    const key = `${a.id} ${b.id}`;
    const proved = this.proofs.get(key) ?? this.prove(a, b);
    this.proofs.set(key, proved);
    return proved;
  }

  private intern(key: string, term: Omit<Term, "id">): Term {
    if (!this.terms.has(key)) this.terms.set(key, { id: this.terms.size, ...term });
    return this.terms.get(key) as Term;
  }

  private negate(term: Term): Term {
    const { op, args } = term;
    const [first, second] = args as [Term, Term];
    if (typeof term.value === "boolean") return this.value(!term.value);
    if (op === "not") return first;
    if (term === this.undecided) return term;
    // A NaN is neither less than a number nor at least as much.
    const opposite = first?.op === "real" && op in ORDERS ? undefined : OPPOSITES[op];
    if (opposite === "and" || opposite === "or")
      return this.junction(
        opposite,
        args.map((arg) => this.not(arg)),
        false,
      );
    if (opposite === "all" || opposite === "exists")
      return this.term(opposite, first, this.not(second), ...args.slice(2));
    return opposite ? this.term(opposite, ...args) : this.term("not", term);
  }

  private junction(op: "and" | "or", terms: Term[], compare = true): Term {
    const [neutral, decisive] = op === "and" ? [this.yes, this.no] : [this.no, this.yes];
    const flat = terms.flatMap((term) => (term.op === op ? term.args : [term]));
    const parts = [...new Set(flat)].filter((term) => term !== neutral).sort((a, b) => a.id - b.id);
    if (parts.includes(decisive)) return decisive;
    const decided = compare ? parts.filter((part) => this.isDecided(part)) : [];
    if (this.clash(op === "and" ? decided : decided.map((part) => this.not(part)))) return decisive;
    return parts.length > 1 ? this.term(op, ...parts) : (parts[0] ?? neutral);
  }

  /** Whether two of the terms are never true together. */
  private clash(terms: Term[]): boolean {
    const excludes = (a: Term, i: number): boolean => terms.slice(i + 1).some((b) => this.implies(a, this.not(b)));
    return terms.length <= MAX_COMPARED && terms.some(excludes);
  }

  private prove(a: Term, b: Term): boolean {
    if (a.op === "or") return a.args.every((each) => this.implies(each, b));
    if (b.op === "and") return b.args.every((each) => this.implies(a, each));
    if (a.op === "and" && a.args.some((each) => this.implies(each, b))) return true;
    if (a.op === "and" && this.threeValued && this.clash(a.args)) return true;
    if (b.op === "decided") return isStrictIn(a, b.args[0] as Term);
    if (b.op === "or") return b.args.some((each) => this.implies(a, each));
    // Of comparisons with one subject, both are decided or neither is.
    const compared = (term: Term): Term | undefined => term.args[0]?.args[0];
    if (a.op === "not")
      return b.op === "not" && compared(a) === compared(b) && this.implies(b.args[0] as Term, a.args[0] as Term);
    const [subject, bound] = a.args;
    const claim = b.op === "not" ? (b.args[0] as Term) : b;
    if (!subject || !bound || claim.args[0] !== subject) return false;
    if (a.op === "all" || a.op === "exists")
      return b.op === a.op && a.args[2] === b.args[2] && this.implies(bound, b.args[1] as Term);
    if (bound.op !== "value" || claim.args[1]?.op !== "value") return false;
    return narrows(a.op, bound.value, claim.op, claim.args[1].value, b.op === "not");
  }
}

/** Whether `x op bound` settles `x claim other`: as true, or with `negated` as false. */
function narrows(op: string, bound: unknown, claim: string, other: unknown, negated: boolean): boolean {
  const test = (kind: string, limit: unknown, x: unknown): boolean | undefined =>
    kind === "in"
      ? (limit as unknown[]).some((each) => JSON.stringify(each) === JSON.stringify(x))
      : ORDERS[kind]?.(x as number, limit as number);
  if (op === "in") return (bound as unknown[]).every((x) => test(claim, other, x) === !negated);
  if (!ORDERS[op]) return false;
  if (negated) return claim === "in" && (other as unknown[]).every((x) => !test(op, bound, x));
  // Both bound x from the same side, and the first at least as tightly.
  return (
    op[0] === claim[0] &&
    claim in ORDERS &&
    (test(claim, other, bound) === true || (bound === other && op.endsWith("t")))
  );
}
