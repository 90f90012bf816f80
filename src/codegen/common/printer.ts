/** What printing a pack has in common between languages. A subclass supplies the syntax. */

import { isCostly } from "../../compile/cost.js";
import { descendants, type Expr, type Type } from "../../language/expression/expr.js";
import type { Helper, Pack } from "../../language/pack/pack.js";
import { block, call, comment, type Doc, group, hardline, hugging, indent, join, render, softline } from "./layout.js";
import { Names } from "./names.js";
import { Frame, LexicalScope, type Local, ROOTS, type Root } from "./scope.js";

export type ExprOf<Kind> = Expr & { kind: Kind };

export interface Variable {
  name: string;
  /** As the language spells it. */
  type: string;
  used: boolean;
}

export interface FunctionSpec {
  name: string;
  about?: string;
  /** As the language spells it. */
  result?: string;
  /** Whether it is defined in a header. */
  inline?: boolean;
  /** The roots that its callers hand it. One that is `optional` is left out if the body does not read it. */
  roots: Root[];
  optional?: boolean;
  parameters?: { name: string; type: Type }[];
  /** Last parameters, of the support code's types, such as the judge. */
  extra?: Omit<Variable, "used">[];
  /** All the expressions that `body` prints. */
  reads: Expr[];
  body(scope: LexicalScope, parameters: Local[]): Doc[];
}

/** A printed function, and the roots to pass to it. */
export interface Routine {
  name: string;
  roots: Root[];
  doc: Doc;
}

export const sources = (routines: Iterable<Routine>): string[] => Array.from(routines, ({ doc }) => render(doc));

export abstract class Printer {
  /** The helpers that printed code has called so far, each after those that it calls. */
  readonly helpers = new Map<string, Routine>();
  readonly functions: Names;

  constructor(
    readonly pack: Pack,
    reservedFunctions: Iterable<string>,
  ) {
    this.functions = new Names(reservedFunctions);
  }

  /** The types of a string and of an int that are never undecided. */
  abstract readonly textType: string;
  abstract readonly intType: string;
  /** Whether mappings call the vendor's hooks, or only name them. */
  abstract readonly callsHooks: boolean;
  abstract readonly text: (text: string) => Doc;
  abstract type(type: Type): string;
  abstract array(items: Doc[]): Doc;
  /** The parameter by which a function is handed an object of the support code. */
  abstract support(name: "judge" | "out"): Omit<Variable, "used">;
  /** A member of one of the support code's enums. */
  abstract member(enumName: string, member: string): Doc;
  /** The object that describes one of the target's operand types or operations. */
  abstract described(table: "types" | "operations", name: string): Doc;
  /** A variable that starts as a new object of a class of the support code. */
  abstract instance(className: string, name: string): Doc;
  /** Adds a hook's operand to `out`. */
  abstract hook(name: string, form: Doc, args: Expr[], scope: LexicalScope): Doc;
  abstract functionName(name: string): string;
  abstract value(expr: Expr, scope: LexicalScope): Doc;
  /** As `value`, where the expression's type must show for an overload to be chosen. */
  abstract typed(expr: Expr, scope: LexicalScope): Doc;
  abstract closure(statements: Doc[], parameter?: Variable): Doc;
  /** Whether `doc`, a condition, is true rather than false or undecided. */
  abstract holds(doc: Doc): Doc;
  abstract constant(variable: Variable, value: Doc): Doc;
  protected abstract variableName(name: string): string;
  /** The names that no variable may take in a function that prints these expressions. */
  protected abstract reserved(reads: Expr[]): (name: string) => boolean;
  protected abstract rootType(root: Root): string;
  protected abstract modelOfNode(): string;
  protected abstract operand(operand: ExprOf<"operand">): Doc;
  protected abstract heading(spec: FunctionSpec, parameters: Variable[]): Doc;
  /** Leaves a helper with no value if one of these has none. */
  protected abstract guard(names: string[]): Doc;

  freshFunction(words: string): string {
    return this.functions.fresh(this.functionName(words));
  }

  /** Calls a method of the support code. */
  method(receiver: Doc, name: string, ...args: Doc[]): Doc {
    return call([receiver, ".", this.functionName(name)], ...args);
  }

  /** Calls that each act on the result of the one before. */
  chain(first: Doc, ...rest: Doc[]): Doc {
    return group(first, indent(rest.map((each) => [softline, each])));
  }

  /** As `method`, with a last argument that is evaluated only if the method needs it. */
  lazyMethod(receiver: Doc, name: string, leading: Doc[], last: Expr, scope: LexicalScope): Doc {
    if (!this.isDeferred(last)) return this.method(receiver, name, ...leading, this.value(last, scope));
    return hugging([receiver, ".", this.functionName(name)], leading, this.lambda(last, scope));
  }

  isDeferred(expr: Expr): boolean {
    return expr.kind === "bind" || isCostly(expr, this.pack.helpers);
  }

  /** Binds `name` while `body` is printed, and hands back what became of the variable. */
  within<T>(
    scope: LexicalScope,
    name: string,
    type: Type,
    decided: boolean,
    body: (inner: LexicalScope) => T,
  ): [T, Variable] {
    // Loading a mapping numbers the locals that share a name. Here only those in one scope need that.
    const written = name.replace(/_\d+$/, "");
    const [inner, local] = scope.with(name, this.variableName(written), decided);
    const printed = body(inner);
    return [printed, { name: local.name, type: this.type(type), used: local.used }];
  }

  /** Statements that return the expression's value. Its outer `let`s become constants. */
  returning(expr: Expr, scope: LexicalScope): Doc[] {
    if (expr.kind !== "bind") return [["return ", this.value(expr, scope), ";"]];
    const value = this.value(expr.value, scope);
    const [rest, variable] = this.within(scope, expr.name, expr.value.type, false, (inner) =>
      this.returning(expr.body, inner),
    );
    return [this.constant(variable, value), ...rest];
  }

  protected lambdaBody(expr: Expr, scope: LexicalScope): (parameter?: Variable) => Doc {
    const statements = this.returning(expr, scope);
    return (parameter) => this.closure(statements, parameter);
  }

  lambda(expr: Expr, scope: LexicalScope): Doc {
    return this.lambdaBody(expr, scope)();
  }

  protected loopBody({ name, list, body }: ExprOf<"loop">, scope: LexicalScope): Doc {
    const [finish, variable] = this.within(scope, name, itemType(list.type), true, (inner) =>
      this.lambdaBody(body, inner),
    );
    return finish(variable);
  }

  /** The name of a variable, a root or an operand. */
  protected reference(expr: ExprOf<"local" | "root" | "operand">, scope: LexicalScope): string {
    if (expr.kind === "root") return this.root(expr.name, scope);
    const local = scope.find(expr.kind === "local" ? expr.name : operandKey(expr));
    local.used = true;
    return local.name;
  }

  root(root: Root, scope: LexicalScope): string {
    scope.frame.roots.add(root);
    return root;
  }

  invoke({ name, roots }: Routine, scope: LexicalScope, ...args: Doc[]): Doc {
    return call(name, ...roots.map((root) => this.root(root, scope)), ...args);
  }

  protected helperCall({ name, args }: ExprOf<"helper">, scope: LexicalScope): Doc {
    const routine = this.helpers.get(name) ?? this.printHelper(this.pack.helpers.get(name) as Helper);
    this.helpers.set(name, routine);
    return this.invoke(routine, scope, ...args.map((arg) => this.value(arg, scope)));
  }

  protected helperName(name: string): string {
    return this.functions.of(`helper ${name}`, this.functionName(name));
  }

  private printHelper({ name, parameters, body, readsNode }: Helper): Routine {
    return this.function({
      name: this.helperName(name),
      result: this.type(body.expr.type),
      inline: true,
      roots: [readsNode ? "node" : "model", "target"],
      optional: true,
      parameters,
      reads: [body.expr],
      body: (scope, locals) => {
        for (const local of locals) local.used = true;
        const guards = locals.length ? [this.guard(locals.map((local) => local.name))] : [];
        return [...guards, ...this.returning(body.expr, scope)];
      },
    });
  }

  /** A function that starts by naming the operands that it reads. */
  function(spec: FunctionSpec): Routine {
    const { parameters = [], extra = [] } = spec;
    const terms = spec.reads.flatMap((expr) => descendants(expr));
    const isReserved = this.reserved(terms);
    const fixed = new Set([...ROOTS, "cases", ...extra.map(({ name }) => name)]);
    const frame = new Frame();
    let scope = new LexicalScope(frame, (name) => fixed.has(name) || isReserved(name));
    const declare = (key: string, name: string): Local => {
      const [inner, local] = scope.with(key, this.variableName(name), true);
      scope = inner;
      return local;
    };
    const operands = new Map(terms.filter((term) => term.kind === "operand").map((term) => [operandKey(term), term]));
    const named = [...operands.values()]
      .sort((a, b) => a.side.localeCompare(b.side, "en") || a.index - b.index)
      .map((operand) => ({ operand, local: declare(operandKey(operand), operand.name) }));
    const locals = parameters.map(({ name }) => declare(name, name));
    const body = spec.body(scope, locals);

    const prologue = named
      .filter(({ local }) => local.used)
      .map(({ operand, local }) => this.constant({ ...local, type: this.type(operand.type) }, this.operand(operand)));
    if (frame.roots.has("model") && !spec.roots.includes("model"))
      prologue.unshift(this.constant({ name: "model", type: this.rootType("model"), used: true }, this.modelOfNode()));
    if (prologue.length) frame.roots.add("node");
    const roots = spec.roots.filter((root) => !spec.optional || frame.roots.has(root));
    const heading = this.heading(spec, [
      ...roots.map((name) => ({ name, type: this.rootType(name), used: frame.roots.has(name) })),
      ...parameters.map(({ type }, i) => ({ ...(locals[i] as Local), type: this.type(type) })),
      ...extra.map((each) => ({ ...each, used: body.length > 0 })),
    ]);
    const about = spec.about ? [comment(spec.about)] : [];
    return { name: spec.name, roots, doc: join([...about, block(heading, [...prologue, ...body])], hardline) };
  }
}

const operandKey = ({ name, side, index }: ExprOf<"operand">): string => `${side}[${index}] ${name}`;

export const itemType = (type: Type): Type => (type.kind === "list" ? type.of : type);

/** The terms of `a && b && c`, however it is bracketed. */
export function chainOf(kind: "and" | "or", expr: Expr): Expr[] {
  return expr.kind === kind ? [...chainOf(kind, expr.left), ...chainOf(kind, expr.right)] : [expr];
}
