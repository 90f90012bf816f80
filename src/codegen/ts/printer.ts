/** Conditions in TypeScript, over the engine's own runtime and `templates/ts/conditions.ts`. */
import type { Expr, Type } from "../../language/expression/expr.js";
import { runtimeName } from "../../language/expression/functions.js";
import type { Pack } from "../../language/pack/pack.js";
import {
  block,
  bracketed,
  call,
  type Doc,
  fill,
  group,
  hugging,
  indent,
  join,
  line,
  packed,
  pieces,
} from "../common/layout.js";
import { camelCase } from "../common/names.js";
import { chainOf, type ExprOf, type FunctionSpec, Printer, type Variable } from "../common/printer.js";
import type { LexicalScope, Root } from "../common/scope.js";

export const KEYWORDS: readonly string[] = `any arguments as async await boolean break case catch class const continue
  debugger default delete do else enum eval export exports extends false finally for function if implements import in
  instanceof interface let module new null package private protected public require return static super switch this throw
  true try typeof undefined var void while with yield`.split(/\s+/);

/** What generated functions call whatever their conditions are. */
const ALWAYS_CALLED = [
  "inputAt",
  "outputAt",
  "option",
  "list",
  "allOf",
  "anyOf",
  "choose",
  "holds",
  "formOf",
  "noForm",
];

const SCALARS: Partial<Record<Type["kind"], string>> = {
  bool: "boolean",
  int: "number",
  float: "number",
  double: "number",
  string: "string",
  version: "string",
  enum: "string",
  bytes: "Uint8Array",
};

/** ASCII only, so that no character can hide or reorder what a reviewer sees. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The type of a value that is decided. */
export function plainType(type: Type): string {
  return type.kind === "list" ? `ArrayLike<${plainType(type.of)}>` : (SCALARS[type.kind] ?? `${type.kind}Ref`);
}

export class TsPrinter extends Printer {
  readonly textType = "string";
  readonly intType = "number";
  readonly callsHooks = false;
  readonly text = (text: string): Doc => group(join(pieces(text).map(quoted), [" +", indent(line)]));
  /** The enums whose codes some condition reads. */
  readonly coded = new Set<string>();

  constructor(pack: Pack, reserved: string[]) {
    super(pack, [...KEYWORDS, ...reserved, "node", "model", "target", "judge", "out", "id", "cases"]);
    for (const name of pack.helpers.keys()) this.helperName(name);
  }

  type(type: Type): string {
    return `Maybe<${plainType(type)}>`;
  }

  array(items: Doc[]): Doc {
    return bracketed("[", items, "]");
  }

  support(name: "judge" | "out"): Omit<Variable, "used"> {
    return { name, type: name === "judge" ? "Judge" : "Lowering" };
  }

  member(_: string, member: string): Doc {
    return quoted(member);
  }

  described(table: "types" | "operations", name: string): Doc {
    return table.toUpperCase() + (/^\w+$/.test(name) ? `.${name}` : `[${quoted(name)}]`);
  }

  instance(className: string, name: string): Doc {
    return `const ${name} = new ${className}();`;
  }

  hook(name: string, form: Doc, args: Expr[], scope: LexicalScope): Doc {
    return call("out.addHook", quoted(name), form, ...args.map((arg) => this.value(arg, scope)));
  }

  typed(expr: Expr, scope: LexicalScope): Doc {
    return this.value(expr, scope);
  }

  functionName(name: string): string {
    return camelCase(name);
  }

  holds(doc: Doc): Doc {
    return hugging("holds", [], doc);
  }

  closure(statements: Doc[], parameter?: Variable): Doc {
    return block(`(${parameter?.name ?? ""}) =>`, statements);
  }

  constant({ name }: Variable, value: Doc): Doc {
    return [`const ${name} = `, value, ";"];
  }

  protected override lambdaBody(expr: Expr, scope: LexicalScope): (parameter?: Variable) => Doc {
    if (expr.kind === "bind") return super.lambdaBody(expr, scope);
    const value = this.value(expr, scope);
    return (parameter) => [`(${parameter?.name ?? ""}) =>`, group(indent([line, value]))];
  }

  protected variableName(name: string): string {
    const wanted = camelCase(name);
    return KEYWORDS.includes(wanted) ? `${wanted}_` : wanted;
  }

  /** A variable may hide a function that is not called, which lets an operand keep a name such as `filter`. */
  protected reserved(terms: Expr[]): (name: string) => boolean {
    const called = new Set(ALWAYS_CALLED);
    for (const term of terms) {
      if (term.kind === "call") called.add(runtimeName(term));
      if (term.kind === "loop") called.add(term.macro);
      if (term.kind === "helper") called.add(this.helperName(term.name));
    }
    return (name) => called.has(name) || this.functions.made(name);
  }

  protected rootType(root: Root): string {
    return { node: "NodeRef", model: "ModelRef", target: "Target", hooks: "undefined" }[root];
  }

  protected modelOfNode(): string {
    return "node.subgraph?.model";
  }

  protected operand({ side, index }: ExprOf<"operand">): Doc {
    return `${side.slice(0, -1)}At(node, ${index})`;
  }

  protected heading({ name, result = "void" }: FunctionSpec, parameters: Variable[]): Doc {
    const declared = parameters.map(({ name, type }) => `${name}: ${name === "model" ? `Maybe<${type}>` : type}`);
    return [call(`function ${name}`, ...declared), `: ${result}`];
  }

  protected guard(names: string[]): Doc {
    const tests = names.map((name, i) => `${name} === undefined${i < names.length - 1 ? " ||" : ")"}`);
    return ["if (", indent(fill(tests), 4), " return undefined;"];
  }

  value(expr: Expr, scope: LexicalScope): Doc {
    const values = (exprs: Expr[]): Doc[] => exprs.map((each) => this.value(each, scope));
    const lazily = (each: Expr): Doc => (this.isDeferred(each) ? this.lambda(each, scope) : this.value(each, scope));
    switch (expr.kind) {
      case "literal":
        return typeof expr.value === "string" ? this.text(expr.value) : String(expr.value);
      case "undecided":
        return `(undefined as ${this.type(expr.type)})`;
      case "list":
        if (expr.items.length === 0) return `([] as ${plainType(expr.type)})`;
        if (expr.items.every(({ kind }) => kind === "literal")) return packed("[", values(expr.items), "]");
        return ["list(", this.array(values(expr.items)), ")"];
      case "local":
      case "root":
      case "operand":
        return this.reference(expr, scope);
      case "parameter":
        return `${this.root("target", scope)}.${expr.name}`;
      case "fact":
        return [this.value(expr.of, scope), isDecided(expr.of, scope) ? "." : "?.", expr.name];
      case "option":
        return call(`option<${plainType(expr.type)}>`, this.value(expr.of, scope), quoted(expr.name));
      case "call":
        return call(runtimeName(expr), ...values(expr.args), ...this.codes(expr));
      case "helper":
        return this.helperCall(expr, scope);
      case "and":
      case "or": {
        const [first, ...rest] = chainOf(expr.kind, expr) as [Expr, ...Expr[]];
        return call(expr.kind === "and" ? "allOf" : "anyOf", this.value(first, scope), ...rest.map(lazily));
      }
      case "if":
        return call(`choose<${plainType(expr.type)}>`, this.value(expr.test, scope), lazily(expr.yes), lazily(expr.no));
      case "loop":
        return hugging(expr.macro, [this.value(expr.list, scope)], this.loopBody(expr, scope));
      case "bind":
        return ["(", this.lambda(expr, scope), ")()"];
    }
  }

  private codes({ name, args }: ExprOf<"call">): Doc[] {
    const type = args[0]?.type;
    if (name !== "code" || type?.kind !== "enum") return [];
    this.coded.add(type.name);
    return [`CODES.${type.name}`];
  }
}

function isDecided(expr: Expr, scope: LexicalScope): boolean {
  if (expr.kind === "local") return scope.find(expr.name).decided;
  return expr.kind === "operand" || (expr.kind === "root" && expr.name === "node");
}
