/**
 * Prints a typed expression as the body of a JavaScript function with the engine's `CODE_PARAMETERS`.
 * No name from a rule file is printed as an identifier: locals are numbered, and all else is a string literal.
 * Most of this code runs too few times for V8 to optimize it, so it is kept short and makes few calls.
 */
import type { Code } from "../engine/compiled.js";
import type { Expr } from "../language/expression/expr.js";
import { PRIMITIVES, runtimeName } from "../language/expression/functions.js";
import type { Helper, Helpers } from "../language/pack/pack.js";
import { stepsOf } from "./effort.js";
import { inputsOf, lookupOf, mayBeLong, readsFolds } from "./long-lists.js";
import { type Operator, operatorFor } from "./operators.js";

/** What each local's name prints as. */
export type LocalNames = ReadonlyMap<string, string>;

/** Without `helpers`, the meter does not count their terms. */
export function printCode(expr: Expr, helpers: Helpers = new Map()): Code {
  const printer = new JsPrinter(helpers);
  const value = printer.metered(expr, new Map());
  return `${printer.declarations()}return ${value}`;
}

/** The result is undecided if an argument is. The caller has counted the terms. */
export function printHelper({ body, parameters }: Helper, helpers: Helpers): Code {
  const printer = new JsPrinter(helpers);
  const value = printer.print(body.expr, new Map(parameters.map(({ name }, i) => [name, printer.sure(`a${i}`)])));
  const unnamed = (i: number): string => (i < 4 ? "" : `var a${i}=arguments[${4 + i}];`);
  const guards = parameters.map((_, i) => `${unnamed(i)}if(a${i}===undefined)return;`);
  return `${guards.join("")}${printer.declarations()}return ${value}`;
}

const quote = JSON.stringify;

export class JsPrinter {
  private count = 0;
  /** Those of the function being printed. A loop's body has its own, since captured variables are slower. */
  private variables: string[] = [];
  private readonly operands = new Set<string>();
  /** The printed expressions that can never be undecided, for which JavaScript's own logic is right. */
  private readonly decided = new Set<string>();

  constructor(private readonly helpers: Helpers) {}

  print(expr: Expr, locals: LocalNames): string {
    const print = (inner: Expr): string => this.print(inner, locals);
    switch (expr.kind) {
      case "literal":
        return this.sure(quote(expr.value));
      case "undecided":
        return "undefined";
      case "list": {
        const items = expr.items.map(print);
        return items.every((item) => this.decided.has(item)) ? this.sure(`[${items}]`) : `r.list([${items}])`;
      }
      case "local":
        return locals.get(expr.name) as string;
      case "root":
        return expr.name;
      case "parameter":
        return this.sure(`b.target[${quote(expr.name)}]`);
      case "operand": {
        const name = `${expr.side[0]}${expr.index}`;
        this.operands.add(`${name}=node.${expr.side}[${expr.index}]??r.ABSENT`);
        return this.sure(name);
      }
      case "fact": {
        const owner = print(expr.of);
        if (!this.decided.has(owner)) return `${owner}?.${expr.name}`;
        return expr.name === "present" ? this.sure(`${owner}.present`) : `${owner}.${expr.name}`;
      }
      case "option":
        return `${print(expr.of)}?.options?.[${quote(expr.name)}]`;
      case "call":
        return this.call(expr, print);
      case "helper":
        return `b.helpers[${quote(expr.name)}](${["r,b,node,model", ...expr.args.map(print)]})`;
      case "and":
      case "or":
        return this.connect(expr.kind, print(expr.left), print(expr.right));
      case "if": {
        const test = this.variable();
        return `((${test}=${print(expr.test)})?${print(expr.yes)}:${test}===false?${print(expr.no)}:undefined)`;
      }
      case "loop":
        return this.loop(expr, locals);
      case "bind": {
        const name = this.variable();
        return `(${name}=${print(expr.value)},${this.print(expr.body, new Map(locals).set(expr.name, name))})`;
      }
    }
  }

  /** As `print`, for what may be evaluated many times. A short expression is covered by the step that leads to it. */
  metered(expr: Expr, locals: LocalNames): string {
    const steps = stepsOf(expr, this.helpers);
    const value = this.print(expr, locals);
    return steps > 1 ? `(b.meter.take(${steps}),${value})` : value;
  }

  /** Declares the variables of all that has been printed. */
  declarations(): string {
    const names = [...this.operands, ...this.variables];
    return names.length > 0 ? `var ${names};` : "";
  }

  /** Notes that a printed expression is never undecided. */
  sure(value: string): string {
    this.decided.add(value);
    return value;
  }

  protected variable(): string {
    const name = `v${this.count++}`;
    this.variables.push(name);
    return name;
  }

  private call(expr: Expr & { kind: "call" }, print: (inner: Expr) => string): string {
    const [first] = expr.args;
    if (expr.name === "size" && first?.kind === "fact" && (first.name === "scales" || first.name === "zeroPoints"))
      return `${print(first.of)}?.${first.name}Length`;
    const operator = operatorFor(expr);
    if (operator) return this.operate(operator, print);
    if (PRIMITIVES[expr.name].visits && expr.name !== "slice" && expr.args.some(mayBeLong))
      return `b.lists.walk(model,r.${runtimeName(expr)},${expr.args.map(print)})`;
    const codes = expr.codes ? [quote(expr.codes)] : [];
    return `r.${runtimeName(expr)}(${[...expr.args.map(print), ...codes]})`;
  }

  private loop(expr: Expr & { kind: "loop" }, locals: LocalNames): string {
    const print = (inner: Expr): string => this.print(inner, locals);
    const list = print(expr.list);
    const inputs = mayBeLong(expr.list) ? inputsOf(expr, this.helpers) : undefined;
    if (!inputs) return `r.${expr.macro}(${list},${this.lambda(expr, locals)})`;
    const lookup = lookupOf(expr, this.helpers);
    if (lookup)
      return `b.lists.lookUp(model,${list},${this.lambda({ ...expr, body: lookup.key }, locals)},${print(lookup.value)})`;
    const guard = readsFolds(expr.body, this.helpers) ? "!model?.hasFolds&&" : "";
    return `b.lists.walk(model,r.${expr.macro},${list},${this.lambda(expr, locals)},${guard}[${inputs.map(print)}])`;
  }

  private operate(operator: Operator, print: (inner: Expr) => string): string {
    const tests: string[] = [];
    const values = operator.args.map(print).map((value, i) => {
      if (this.decided.has(value) && !(operator.repeats && i === 0)) return value;
      const name = this.variable();
      tests.push(`(${name}=${value})===undefined`);
      return name;
    });
    const result = `(${operator.print(...values)})`;
    // The single bar evaluates every argument, as a call would.
    return tests.length === 0 ? this.sure(result) : `(${tests.join("|")}?undefined:${result})`;
  }

  private connect(kind: "and" | "or", left: string, right: string): string {
    if (this.decided.has(left)) {
      const result = `(${left}${kind === "and" ? "&&" : "||"}${right})`;
      return this.decided.has(right) ? this.sure(result) : result;
    }
    const first = this.variable();
    if (kind === "and") return `((${first}=${left})!==false&&${right}&&${first})`;
    const second = this.variable();
    return `((${first}=${left})||((${second}=${right})===false?${first}:${second}))`;
  }

  /** The body's variables are declared as further parameters, after the one for the item. */
  private lambda({ name, body }: Expr & { kind: "loop" }, locals: LocalNames): string {
    const outer = this.variables;
    this.variables = [];
    const value = this.metered(body, new Map(locals).set(name, this.sure(this.variable())));
    const own = this.variables;
    this.variables = outer;
    // The outer brackets make V8 compile it with the function around it, in place of parsing it twice.
    return `(function(${own}){return ${value}})`;
  }
}
