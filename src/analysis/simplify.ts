/** Turns a typed expression into a term, writing helpers and `let`s out and working out all that is already known. */

import { evaluateCall } from "../compile/constant-call.js";
import { type Expr, typeName } from "../language/expression/expr.js";
import { runtimeName } from "../language/expression/functions.js";
import type { Formula, Helper, Pack, Rule, Stated, Target } from "../language/pack/pack.js";
import { parseOpName } from "../model/op-pattern.js";
import type { Logic, Term } from "./logic.js";
import { isStrictIn } from "./undecided.js";

type LocalTerms = ReadonlyMap<string, Term>;

const MIRRORED: Readonly<Record<string, string>> = { lt: "gt", le: "ge", gt: "lt", ge: "le" };
const COUNTS = ["size", "fact:rank"];
/** Longer work and longer results stay as calls, so that `range(1000000)` does not become a literal. */
const MAX_FOLDED_LENGTH = 1000;

export class Simplifier {
  /** Parameters that `target` leaves out stay open. `op` is the op that the conditions are about, if one is. */
  constructor(
    readonly logic: Logic,
    private readonly pack: Pick<Pack, "helpers">,
    private readonly target: Target,
    private readonly op?: string,
  ) {}

  /** An absent condition is true. */
  of(formula: Formula | undefined): Term {
    return formula ? this.term(formula.expr, new Map(), 0) : this.logic.yes;
  }

  /** Where a statement applies: its block's `when` and its own. */
  guard({ targetCondition, when }: Stated & { when?: Formula }): Term {
    return this.logic.and(this.logic.isTrue(this.of(targetCondition)), this.of(when));
  }

  /** Where a rule has no complaint. */
  holds(rule: Rule): Term {
    return this.logic.or(this.logic.not(this.guard(rule)), this.of(rule.check));
  }

  private term(expr: Expr, locals: LocalTerms, depth: number): Term {
    const { logic } = this;
    logic.effort++;
    const inner = (each: Expr): Term => this.term(each, locals, depth);
    switch (expr.kind) {
      case "literal":
        return logic.value(expr.value);
      case "undecided":
        return logic.undecided;
      case "list": {
        const items = expr.items.map(inner);
        return items.every(isScalar) ? logic.value(items.map(({ value }) => value)) : logic.term("list", ...items);
      }
      case "local":
        return locals.get(expr.name) ?? logic.term(`local:${expr.name}`);
      case "root":
        return logic.term(expr.name);
      case "parameter":
        return Object.hasOwn(this.target, expr.name)
          ? logic.value(this.target[expr.name])
          : logic.term(`parameter:${expr.name}`);
      case "operand":
        return logic.term(`${expr.side}:${expr.index}`);
      case "fact":
      case "option": {
        const of = inner(expr.of);
        if (this.op && of.op === "node" && expr.kind === "fact" && expr.name === "op")
          return logic.value(parseOpName(this.op).op);
        return logic.term(`${expr.kind}:${expr.name}`, of);
      }
      case "call":
        return this.call(expr, expr.args.map(inner));
      case "helper": {
        const { parameters, body } = this.pack.helpers.get(expr.name) as Helper;
        const args = expr.args.map(inner);
        const value = this.term(body.expr, new Map(parameters.map(({ name }, i) => [name, args[i] as Term])), depth);
        // A helper is undecided if an argument is, even where its body would not be.
        const guarded = args.filter((arg) => !logic.isDecided(arg) && !isStrictIn(value, arg));
        return this.choice(expr, logic.and(...guarded.map((arg) => logic.decided(arg))), value, logic.undecided);
      }
      case "and":
      case "or":
        return logic[expr.kind](inner(expr.left), inner(expr.right));
      case "if": {
        const test = inner(expr.test);
        if (test.op === "value") return inner(test.value ? expr.yes : expr.no);
        return this.choice(expr, test, inner(expr.yes), inner(expr.no));
      }
      case "loop": {
        const [list, item] = [inner(expr.list), logic.term(`item:${depth}`)];
        const body = this.term(expr.body, new Map(locals).set(expr.name, item), depth + 1);
        const isSettled = body === (expr.macro === "all" ? logic.yes : expr.macro === "exists" && logic.no);
        return isSettled && logic.isDecided(list) ? body : logic.term(expr.macro, list, body, item);
      }
      case "bind":
        return this.term(expr.body, new Map(locals).set(expr.name, inner(expr.value)), depth);
    }
  }

  private choice({ type }: Expr, test: Term, yes: Term, no: Term): Term {
    const { logic } = this;
    if (test.op === "value") return test.value ? yes : no;
    if (yes === no && logic.isDecided(test)) return yes;
    if (type.kind !== "bool") return logic.term("if", test, yes, no);
    // The last part is false but for an undecided test, which leaves the whole undecided.
    return logic.or(logic.and(test, yes), logic.and(logic.not(test), no), logic.and(test, logic.not(test)));
  }

  private call(expr: Expr & { kind: "call" }, args: Term[]): Term {
    const { logic } = this;
    const { name } = expr;
    const [left, right] = args as [Term, Term];
    if (name === "not") return logic.not(left);
    if (name === "decided" && logic.threeValued) return logic.decided(left);
    if (name !== "code" && args.every(({ op }) => op === "value")) {
      const result = evaluateCall(
        expr,
        args.map(({ value }) => value),
        MAX_FOLDED_LENGTH,
      );
      const { length = 0 } = Object(result?.value) as { length?: number };
      if (result && length <= MAX_FOLDED_LENGTH && [result.value].flat().every(hasJson))
        return result.value === undefined ? logic.undecided : logic.value(result.value);
    }
    const mayBeNaN = logic.threeValued && /float|double/.test(typeName((expr.args[0] as Expr).type));
    if (name === "eq" || name === "ne") {
      const equal = left === right && logic.isDecided(left) && !mayBeNaN ? logic.yes : this.equal(left, right);
      return name === "eq" ? equal : logic.not(equal);
    }
    if (name === "in" && right.op === "value")
      return logic.term(name, left, logic.value([...new Set(right.value as unknown[])].sort()));
    const mirrored = MIRRORED[name];
    if (!mirrored) return logic.term(runtimeName(expr), ...args);
    const [order, subject, bound] = left.op === "value" ? [mirrored, right, left] : [name, left, right];
    return this.ordered(order, mayBeNaN ? logic.term("real", subject) : subject, bound);
  }

  /** `x == 1` is held as `x in [1]`, so that it can be compared with other sets. */
  private equal(left: Term, right: Term): Term {
    const { logic } = this;
    const [subject, other] =
      left.op === "value" || (right.op !== "value" && left.id > right.id) ? [right, left] : [left, right];
    return other.op === "value"
      ? logic.term("in", subject, logic.value([other.value]))
      : logic.term("eq", subject, other);
  }

  private ordered(order: string, subject: Term, bound: Term): Term {
    const { logic } = this;
    const term = logic.term(order, subject, bound);
    if (!COUNTS.includes(subject.op) || !logic.isDecided(subject)) return term;
    const given = logic.term("ge", subject, logic.value(0));
    return logic.implies(given, term) ? logic.yes : logic.implies(given, logic.not(term)) ? logic.no : term;
  }
}

/** Values are told apart by their JSON, which an infinity, a NaN and -0 lack. */
const hasJson = (value: unknown): boolean =>
  typeof value !== "number" || (Number.isFinite(value) && !Object.is(value, -0));

const isScalar = ({ op, value }: Term): boolean => op === "value" && !Array.isArray(value);
