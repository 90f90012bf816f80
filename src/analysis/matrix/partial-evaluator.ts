/** Works out what a condition can come to when only the target, the op and perhaps some operands' type are known. */
import { evaluateCall } from "../../compile/constant-call.js";
import * as runtime from "../../engine/conditions/runtime.js";
import { children, type Expr, type Side } from "../../language/expression/expr.js";
import type { Formula, Pack, Target } from "../../language/pack/pack.js";
import { FACTS } from "../../model/facts.js";
import { parseOpName } from "../../model/op-pattern.js";

type Truth = boolean | undefined;
type LocalValues = ReadonlyMap<string, unknown>;

/** A value that depends on the node. If it is a condition, it is one of `truths`. */
class Open {
  constructor(readonly truths: Truth[] = [true, false, undefined]) {}
}

/** A list that holds `members`, and perhaps more. */
class OpenList extends Open {
  constructor(
    readonly members: unknown[],
    readonly side?: Side,
  ) {
    super();
  }
}

/** A call that takes more is left open, since every rule is worked out for many targets and types. */
const MAX_STEPS = 10_000;
const OPEN = new Open();
const THIS_NODE = new Open();
const OPERAND = new Open();
const TYPED: Record<Side, Open> = { inputs: new Open(), outputs: new Open() };
const POSITIVE = new Open();

const isTyped = (value: unknown): boolean => value === TYPED.inputs || value === TYPED.outputs;

const truthsOf = (value: unknown): Truth[] => (value instanceof Open ? value.truths : [value as Truth]);
const membersOf = (list: unknown): unknown[] =>
  list instanceof OpenList ? list.members : Array.isArray(list) ? list : [];

function oneOf(truths: Truth[]): unknown {
  const distinct = [...new Set(truths)];
  return distinct.length === 1 ? distinct[0] : new Open(distinct);
}

const combine = (kind: "and" | "or", left: unknown, right: unknown): unknown =>
  oneOf(truthsOf(left).flatMap((a) => truthsOf(right).map((b) => (kind === "and" ? runtime.and : runtime.or)(a, b))));

export interface Premises {
  target: Target;
  op?: string;
  /** Operands that are present and of `type`. Without a type, nothing is known of them. */
  typed?: { side: Side; index: number }[];
  type?: string;
  /**
   * Takes outputs to be computed when the model runs, and lists to be decided. That is so of ordinary nodes only, so
   * it may show that a type is refused, but never that one is accepted.
   */
  ordinary?: boolean;
}

export class PartialEvaluator {
  /** Whether a condition so far has asked about a typed operand, so that another type might change it. */
  askedType = false;

  /** `read` gains the name of each parameter that a condition reaches. */
  constructor(
    private readonly helpers: Pack["helpers"],
    private readonly premises: Premises,
    private readonly read = new Set<string>(),
  ) {}

  /** Every value that the condition may have, and perhaps more. One that is left out holds. */
  truths(formula: Formula | undefined): Truth[] {
    return formula ? truthsOf(this.value(formula.expr, new Map())) : [true];
  }

  always(formula: Formula | undefined): boolean {
    return this.truths(formula).every((truth) => truth === true);
  }

  private value(expr: Expr, locals: LocalValues): unknown {
    const value = (inner: Expr): unknown => this.value(inner, locals);
    switch (expr.kind) {
      case "literal":
        return expr.value;
      case "undecided":
        return undefined;
      case "local":
        return locals.has(expr.name) ? locals.get(expr.name) : OPEN;
      case "root":
        return expr.name === "node" ? THIS_NODE : OPEN;
      case "parameter":
        this.read.add(expr.name);
        return this.premises.target[expr.name];
      case "operand":
        return this.operand(expr.side, expr.index);
      case "option":
        return OPEN;
      case "fact":
        return this.fact(value(expr.of), expr.name);
      case "list": {
        const items = expr.items.map(value);
        if (items.includes(undefined)) return undefined;
        return items.some((item) => item instanceof Open) ? new OpenList(items) : items;
      }
      case "call":
        return this.call(expr, children(expr).map(value));
      case "helper":
        return this.helper(expr.name, expr.args.map(value));
      case "and":
      case "or": {
        const left = value(expr.left);
        return left === (expr.kind === "or") ? left : combine(expr.kind, left, value(expr.right));
      }
      case "if": {
        const ends = truthsOf(value(expr.test)).map((test) =>
          test === undefined ? undefined : value(test ? expr.yes : expr.no),
        );
        if (ends.length === 1) return ends[0];
        return expr.type.kind === "bool" ? oneOf(ends.flatMap(truthsOf)) : OPEN;
      }
      case "bind":
        return this.value(expr.body, new Map(locals).set(expr.name, value(expr.value)));
      case "loop":
        return this.loop(expr, value(expr.list), locals);
    }
  }

  private operand(side: Side, index: number): Open {
    return this.premises.typed?.some((each) => each.side === side && each.index === index) ? TYPED[side] : OPERAND;
  }

  private fact(of: unknown, name: string): unknown {
    const { op, typed = [], type, ordinary } = this.premises;
    if (of === THIS_NODE && name === "op" && op) return parseOpName(op).op;
    if (of === THIS_NODE && (name === "inputs" || name === "outputs"))
      return new OpenList(typed.some(({ side }) => side === name) ? [TYPED[name]] : [], name);
    if (of === TYPED.outputs && FACTS.Tensor[name]?.falseIfComputed) {
      this.askedType = true;
      return ordinary ? false : OPEN;
    }
    if (!isTyped(of) || (name !== "type" && name !== "present")) return OPEN;
    this.askedType = true;
    return type === undefined ? OPEN : name === "present" || type;
  }

  private call(expr: Expr & { kind: "call" }, args: unknown[]): unknown {
    const [first, second] = args;
    if (expr.name === "not") return oneOf(truthsOf(first).map(runtime.not));
    if (expr.name === "index" && first instanceof OpenList && first.side && typeof second === "number")
      return this.operand(first.side, second) === OPERAND ? OPEN : TYPED[first.side];
    if (expr.name === "size" && first instanceof OpenList && first.members.length > 0 && this.premises.ordinary)
      return POSITIVE;
    if (expr.name === "eq" && first === POSITIVE && second === 0) return false;
    const lists = args.filter((arg) => arg instanceof OpenList);
    // A typed operand in a list that is joined to an unknown one is seen only by the ordinary reading.
    if (expr.name === "concat" && lists.length > 0 && lists.length < args.length) this.askedType = true;
    if (expr.name === "concat" && lists.length >= (this.premises.ordinary ? 1 : args.length))
      return new OpenList(args.flatMap(membersOf));
    if (expr.name === "code" || args.some((arg) => arg instanceof Open)) return OPEN;
    const result = evaluateCall(expr, args, MAX_STEPS);
    return result ? result.value : OPEN;
  }

  private helper(name: string, args: unknown[]): unknown {
    const helper = this.helpers.get(name);
    if (!helper || args.includes(undefined)) return undefined;
    const result = this.value(helper.body.expr, new Map(helper.parameters.map((each, i) => [each.name, args[i]])));
    // A call is undecided where an argument is, whatever the body makes of it.
    const doubtful = args.some((arg) => arg instanceof Open && arg !== OPERAND && !isTyped(arg));
    return doubtful && !this.premises.ordinary && result === true ? new Open([true, undefined]) : result;
  }

  /** Looks at one element only, so that nested loops stay cheap. */
  private loop({ macro, name, body }: Expr & { kind: "loop" }, list: unknown, locals: LocalValues): unknown {
    const member = membersOf(list).findLast((each) => isTyped(each) || !(each instanceof Open));
    const known = this.value(body, new Map(locals).set(name, member ?? OPEN));
    if (member === undefined) return OPEN;
    if (macro === "all" || macro === "exists") return combine(macro === "all" ? "and" : "or", known, OPEN);
    if (!this.premises.ordinary) return OPEN;
    return new OpenList(macro === "map" ? [known] : known === true ? [member] : []);
  }
}
