/**
 * Prints a typed expression as the body of a JavaScript function with the engine's `CODE_PARAMETERS`.
 * No name from a rule file is printed as an identifier: locals are numbered, and all else is a string literal.
 */
import type { Code } from "../../engine/compiled.js";
import { COMMON_FACTS } from "../../engine/likeness.js";
import { ALL_ENUMS } from "../../language/enums.js";
import { type Expr, typeName } from "../../language/expr.js";
import { runtimeName } from "./runtime-names.js";

/** What each local's name prints as. */
export type Locals = ReadonlyMap<string, string>;

/** `parameters` name the locals that the caller passes in `args`. */
export function printCode(expr: Expr, parameters: readonly string[] = []): Code {
  const printer = new Printer();
  const value = printer.print(expr, new Map(parameters.map((name, i) => [name, `args[${i}]`])));
  return `${printer.declarations()}return ${value}`;
}

const quote = JSON.stringify;

/** Tells the backend when a result may not hold for other nodes that are alike. */
const reading = (owner: string, isCommon = false): string => (isCommon ? owner : `(b.particulars++,${owner})`);

/** A tensor has a zero point for each of thousands of channels, nearly always the same, and a test needs each once. */
const repeats = ({ macro, list }: Expr & { kind: "loop" }): boolean =>
  (macro === "all" || macro === "exists") && list.kind === "fact" && list.name === "zeroPoints";

export class Printer {
  private variables = 0;

  print(expr: Expr, locals: Locals): string {
    const print = (inner: Expr): string => this.print(inner, locals);
    switch (expr.kind) {
      case "literal":
        return quote(expr.value);
      case "undecided":
        return "undefined";
      case "list": {
        const items = `[${expr.items.map(print)}]`;
        return expr.items.every(({ kind }) => kind === "literal") ? items : `r.list(${items})`;
      }
      case "local":
        return locals.get(expr.name) as string;
      case "root":
        return expr.name;
      case "parameter":
        return `b.target[${quote(expr.name)}]`;
      case "operand":
        return `(node.${expr.side}[${expr.index}]??r.ABSENT)`;
      case "fact":
        return `${reading(print(expr.of), COMMON_FACTS[expr.of.type.kind]?.includes(expr.name))}?.${expr.name}`;
      case "option":
        return `${reading(print(expr.of), !["list", "bytes"].includes(expr.type.kind))}?.options?.[${quote(expr.name)}]`;
      case "call": {
        const codes = expr.name === "code" ? [quote(ALL_ENUMS.get(typeName((expr.args[0] as Expr).type)))] : [];
        // `dim` reads a tensor's shape.
        return reading(`r.${runtimeName(expr)}(${[...expr.args.map(print), ...codes]})`, expr.name !== "dim");
      }
      case "helper":
        return `b.call(${quote(expr.name)},node,model,[${expr.args.map(print)}])`;
      case "and":
      case "or": {
        const [left, settles] = [this.variable(), expr.kind === "or"];
        return `((${left}=${print(expr.left)})===${settles}?${settles}:r.${expr.kind}(${left},${print(expr.right)}))`;
      }
      case "if": {
        const test = this.variable();
        return `((${test}=${print(expr.test)})?${print(expr.yes)}:${test}===false?${print(expr.no)}:undefined)`;
      }
      case "loop": {
        const item = this.variable();
        return `r.${expr.macro}(${repeats(expr) ? `r.distinct(${print(expr.list)})` : print(expr.list)},${item}=>${this.print(expr.body, new Map(locals).set(expr.name, item))})`;
      }
      case "bind": {
        const name = this.variable();
        return `(${name}=${print(expr.value)},${this.print(expr.body, new Map(locals).set(expr.name, name))})`;
      }
    }
  }

  /** Declares the variables of all that has been printed. */
  declarations(): string {
    return this.variables > 0 ? `let ${Array.from({ length: this.variables }, (_, i) => `v${i}`)};` : "";
  }

  protected variable(): string {
    return `v${this.variables++}`;
  }
}
