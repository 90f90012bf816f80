/** Turns a typed expression into a term, writing helpers and `let`s out and working out all that is already known. */

import { evaluateCall } from "../compile/constant-call.js";
import type { Expr } from "../language/expression/expr.js";
import { runtimeName } from "../language/expression/functions.js";
import type { Formula, Helper, Pack, Rule, Stated, Target } from "../language/pack/pack.js";
import { parseOpName } from "../model/op-pattern.js";
import type { Logic, Term } from "./logic.js";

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
    return this.logic.and(this.of(targetCondition), this.of(when));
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
        return logic.term("undecided");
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
        return this.term(
          body.expr,
          new Map(parameters.map(({ name }, i) => [name, inner(expr.args[i] as Expr)])),
          depth,
        );
      }
      case "and":
      case "or":
        return logic[expr.kind](inner(expr.left), inner(expr.right));
      case "if": {
        const test = inner(expr.test);
        if (test.op === "value") return inner(test.value ? expr.yes : expr.no);
        const [yes, no] = [inner(expr.yes), inner(expr.no)];
        if (yes === no) return yes;
        return expr.type.kind === "bool"
          ? logic.or(logic.and(test, yes), logic.and(logic.not(test), no))
          : logic.term("if", test, yes, no);
      }
      case "loop": {
        const body = this.term(expr.body, new Map(locals).set(expr.name, logic.term(`item:${depth}`)), depth + 1);
        if (body === (expr.macro === "all" ? logic.yes : expr.macro === "exists" && logic.no)) return body;
        return logic.term(expr.macro, inner(expr.list), body);
      }
      case "bind":
        return this.term(expr.body, new Map(locals).set(expr.name, inner(expr.value)), depth);
    }
  }

  private call(expr: Expr & { kind: "call" }, args: Term[]): Term {
    const { logic } = this;
    const { name } = expr;
    const [left, right] = args as [Term, Term];
    if (name === "not") return logic.not(left);
    if (name !== "code" && args.every(({ op }) => op === "value")) {
      const result = evaluateCall(
        expr,
        args.map(({ value }) => value),
        MAX_FOLDED_LENGTH,
      );
      const { length = 0 } = Object(result?.value) as { length?: number };
      if (result && length <= MAX_FOLDED_LENGTH)
        return result.value === undefined ? logic.term("undecided") : logic.value(result.value);
    }
    if (name === "eq" || name === "ne")
      return name === "eq" ? this.equal(left, right) : logic.not(this.equal(left, right));
    if (name === "in" && right.op === "value")
      return logic.term(name, left, logic.value([...new Set(right.value as unknown[])].sort()));
    const mirrored = MIRRORED[name];
    if (mirrored) return left.op === "value" ? this.ordered(mirrored, right, left) : this.ordered(name, left, right);
    return logic.term(runtimeName(expr), ...args);
  }

  /** `x == 1` is held as `x in [1]`, so that it can be compared with other sets. */
  private equal(left: Term, right: Term): Term {
    const { logic } = this;
    if (left === right) return logic.yes;
    const [subject, other] =
      left.op === "value" || (right.op !== "value" && left.id > right.id) ? [right, left] : [left, right];
    return other.op === "value"
      ? logic.term("in", subject, logic.value([other.value]))
      : logic.term("eq", subject, other);
  }

  private ordered(order: string, subject: Term, bound: Term): Term {
    const { logic } = this;
    const term = logic.term(order, subject, bound);
    if (!COUNTS.includes(subject.op)) return term;
    const given = logic.term("ge", subject, logic.value(0));
    return logic.implies(given, term) ? logic.yes : logic.implies(given, logic.not(term)) ? logic.no : term;
  }
}

const isScalar = ({ op, value }: Term): boolean => op === "value" && !Array.isArray(value);
