/** Conditions in C++, over the operators and functions of `templates/cpp/support`. */

import type { Expr, Macro, Type } from "../../language/expression/expr.js";
import { infixOf } from "../../language/expression/functions.js";
import {
  bracketed,
  call,
  type Doc,
  fill,
  group,
  hardline,
  hugging,
  indent,
  join,
  line,
  packed,
} from "../common/layout.js";
import { Names, pascalCase, snakeCase } from "../common/names.js";
import { chainOf, type ExprOf, type FunctionSpec, itemType, Printer, type Variable } from "../common/printer.js";
import type { LexicalScope, Root } from "../common/scope.js";
import { constantName, realLiteral, stringLiteral, variableName } from "./words.js";

const MACROS: Record<Macro, string> = { all: "All", exists: "Exists", map: "MapEach", filter: "Filter" };

/** How tightly an expression's outermost operator binds. */
function tightness(expr: Expr): number {
  if (expr.kind === "and" || expr.kind === "or") return 1;
  if (expr.kind !== "call") return 6;
  if (expr.name === "not" || expr.name === "neg") return 5;
  const operator = infixOf(expr.name);
  if (!operator) return 6;
  return "*/%".includes(operator) ? 4 : "+-".includes(operator) ? 3 : 2;
}

const declaration = ({ type, name, used }: Variable): string => `${type} ${used ? name : `/*${name}*/`}`;

export class CppPrinter extends Printer {
  private readonly fields = new Names();
  private readonly members = new Map<string, Names>();

  /** The field of `Target` that holds a parameter. Parameters are often named after macros, so it is in lower case. */
  field(parameter: string): string {
    return this.fields.of(parameter, variableName(parameter));
  }

  /** The name of an enum's member, which differs from the others' even if only case set them apart. */
  memberName(enumName: string, member: string): string {
    const names = this.members.get(enumName) ?? new Names();
    this.members.set(enumName, names);
    return names.of(member, constantName(member));
  }

  readonly textType = "std::string_view";
  readonly intType = "int";
  readonly callsHooks = true;
  readonly text = stringLiteral;

  member(enumName: string, member: string): Doc {
    return `${enumName}::${this.memberName(enumName, member)}`;
  }

  array(items: Doc[]): Doc {
    return bracketed("{", items, "}");
  }

  support(name: "judge" | "out"): Omit<Variable, "used"> {
    return { name, type: name === "judge" ? "Judge&" : "Lowering&" };
  }

  described(table: "types" | "operations", name: string): Doc {
    return this.member(table, name);
  }

  instance(className: string, name: string): Doc {
    return `${className} ${name};`;
  }

  hookName(name: string): string {
    return this.functions.of(`hook ${name}`, this.functionName(name));
  }

  hook(name: string, form: Doc, args: Expr[], scope: LexicalScope): Doc {
    const method = `&Builder::${this.hookName(name)}`;
    const values = args.map((arg) => this.typed(arg, scope));
    return call("out.AddHook", this.text(name), form, this.root("hooks", scope), method, ...values);
  }

  /** One without a small letter could be a macro. */
  functionName(name: string): string {
    return pascalCase(name).replace(/^[^a-z]+$/, "$&_");
  }

  holds(doc: Doc): Doc {
    return hugging("IsTrue", [], doc);
  }

  protected variableName(name: string): string {
    return variableName(name);
  }

  /** Variables are in lower case and functions are not, so only keywords are in the way. */
  protected reserved(): () => boolean {
    return () => false;
  }

  protected rootType(root: Root): string {
    return { node: "Node", model: "Model", target: "const Target&", hooks: "Builder*" }[root];
  }

  protected modelOfNode(): string {
    return "node.model()";
  }

  protected operand({ side, index }: ExprOf<"operand">): Doc {
    return `node.${side.slice(0, -1)}(${index})`;
  }

  type(type: Type): string {
    if (type.kind === "list") return `List<${this.type(type.of)}>`;
    if (type.kind === "enum") return `Maybe<${type.name}>`;
    return type.kind === "version" ? "String" : pascalCase(type.kind);
  }

  closure(statements: Doc[], parameter?: Variable): Doc {
    const head = parameter ? `[&](${declaration(parameter)}) {` : "[&] {";
    return statements.length ? group(head, indent([line, join(statements, hardline)]), line, "}") : `${head}}`;
  }

  constant({ type, name, used }: Variable, value: Doc): Doc {
    return [used ? "" : "[[maybe_unused]] ", `const ${type} ${name} = `, value, ";"];
  }

  protected heading({ name, result = "void", inline }: FunctionSpec, parameters: Variable[]): Doc {
    return call(`${inline ? "inline " : ""}${result} ${name}`, ...parameters.map(declaration));
  }

  protected guard(names: string[]): Doc {
    const tests = names.map((name, i) => `!${name}.decided${i < names.length - 1 ? " ||" : ")"}`);
    return ["if (", indent(fill(tests), 4), " return {};"];
  }

  value(expr: Expr, scope: LexicalScope): Doc {
    switch (expr.kind) {
      case "literal":
        return this.literal(expr);
      case "undecided":
        return `${this.type(expr.type)}()`;
      case "list":
        return [`ListOf<${this.type(itemType(expr.type))}>(`, this.braced(expr.items, scope), ")"];
      case "local":
      case "root":
      case "operand":
        return this.reference(expr, scope);
      case "parameter": {
        const convert = expr.type.kind === "int" ? "Exact" : this.type(expr.type);
        return `${convert}(${this.root("target", scope)}.${this.field(expr.name)})`;
      }
      case "fact":
        return [this.value(expr.of, scope), `.${snakeCase(expr.name)}()`];
      case "option":
        return [this.value(expr.of, scope), `.option<${this.type(expr.type)}>(`, this.text(expr.name), ")"];
      case "call":
        return this.primitive(expr, scope);
      case "helper":
        return this.helperCall(expr, scope);
      case "and":
      case "or":
        return this.logic(expr.kind, chainOf(expr.kind, expr), scope);
      case "if": {
        const lazy = this.isDeferred(expr.yes) || this.isDeferred(expr.no);
        const sides = [expr.yes, expr.no].map((side) => (lazy ? this.lambda(side, scope) : this.value(side, scope)));
        return call(`If<${this.type(expr.type)}>`, this.value(expr.test, scope), ...sides);
      }
      case "loop": {
        const name = MACROS[expr.macro] + (expr.macro === "map" ? `<${this.type(expr.body.type)}>` : "");
        return hugging(name, [this.value(expr.list, scope)], this.loopBody(expr, scope));
      }
      case "bind":
        // Without the parentheses, two brackets in a row could open an attribute.
        return ["(", this.lambda(expr, scope), ")()"];
    }
  }

  typed(expr: Expr, scope: LexicalScope): Doc {
    const doc = this.value(expr, scope);
    return expr.kind === "literal" ? [this.type(expr.type), "(", doc, ")"] : doc;
  }

  literal({ type, value }: Pick<ExprOf<"literal">, "type" | "value">): Doc {
    if (type.kind === "enum") return this.member(type.name, String(value));
    if (type.kind === "float" || type.kind === "double") return realLiteral(Number(value), type.kind === "float");
    return typeof value === "string" ? this.text(value) : String(value);
  }

  private braced(items: Expr[], scope: LexicalScope): Doc {
    const docs = items.map((item) => this.value(item, scope));
    return items.every(({ kind }) => kind === "literal") ? packed("{", docs, "}") : this.array(docs);
  }

  /** An operator's operand, in parentheses unless it binds at least as tightly as `least`. */
  private side(expr: Expr, least: number, scope: LexicalScope, first = true): Doc {
    const doc = first ? this.typed(expr, scope) : this.value(expr, scope);
    return tightness(expr) >= least ? doc : ["(", doc, ")"];
  }

  private logic(kind: "and" | "or", terms: Expr[], scope: LexicalScope): Doc {
    const docs = terms.map((term, i) =>
      i > 0 && this.isDeferred(term) ? this.lambda(term, scope) : this.side(term, 2, scope, i === 0),
    );
    return group(indent(join(docs, [kind === "and" ? " &&" : " ||", line]), 4));
  }

  private primitive(expr: ExprOf<"call">, scope: LexicalScope): Doc {
    const { name, args } = expr;
    const [first, second] = args as [Expr, Expr];
    const operator = infixOf(name);
    if (operator) {
      const own = tightness(expr);
      const left = this.side(first, own === 2 ? (first.type.kind === "bool" ? 6 : 3) : own, scope);
      return group(left, ` ${operator}`, group(indent([line, this.side(second, own + 1, scope, false)], 4)));
    }
    if (name === "not" || name === "neg") return [name === "not" ? "!" : "-", this.side(first, 6, scope)];
    if (name === "index") return [this.side(first, 6, scope), "[", this.value(second, scope), "]"];
    if (name === "dim") return call([this.value(first, scope), ".dim"], this.value(second, scope));
    if (name === "in" && second.kind === "list" && second.items.length > 0)
      return hugging("In", [this.typed(first, scope)], this.braced(second.items, scope));
    const isConversion = name === expr.type.kind;
    const docs = args.map((arg, i) => (i === 0 && name !== "range" ? this.typed(arg, scope) : this.value(arg, scope)));
    return call(pascalCase(isConversion ? `to ${name}` : name), ...docs);
  }
}
