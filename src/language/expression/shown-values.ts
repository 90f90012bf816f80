/** Works out which values to print when a check fails, so that no rule has to ask for them. */

import { FACTS } from "../../model/facts.js";
import type { ShownValue } from "../pack/pack.js";
import { call, fact, local } from "./build.js";
import { children, type Expr, listOf, type Type } from "./expr.js";
import { close } from "./formula.js";
import type { Scope } from "./scope.js";

const MAX_SHOWN = 8;
/** A loop's body is visited once for each source of its elements, which nested loops multiply. */
const MAX_VISITS = 2000;
const EACH = "each";

/** A way from the node, model or target to a value. With `over`, `expr` is that of each element of this list. */
interface Path extends ShownValue {
  over?: Expr;
}

/** What each local stands for, if it is a path. */
type LocalPaths = ReadonlyMap<string, Path | undefined>;

const isPrintable = (type: Type): boolean =>
  type.kind === "list" ? isPrintable(type.of) : !(type.kind in FACTS) && type.kind !== "bytes";

/** `expr` may name the scope's `let`s. */
export function shownValuesOf(expr: Expr, scope: Scope): ShownValue[] {
  const collector = new Collector(scope);
  collector.visit(expr, collector.lets);
  const findings = [...collector.found.values()];
  // Whether an operand is present shows in its other facts.
  const telling = findings.filter(({ label }) => !label.endsWith(".present"));
  return (telling.length > 0 ? telling : findings).slice(0, MAX_SHOWN);
}

/** The path to each element of a list, leaving out omitted operands. */
function eachOf(list: Path | undefined): Path | undefined {
  if (!list || list.over || list.expr.type.kind !== "list" || isPrintable(list.expr.type)) return undefined;
  const { type } = list.expr;
  const expr = local(EACH, type.of);
  const body = type.of.kind === "Tensor" ? fact(expr, "present") : undefined;
  const over: Expr = body ? { kind: "loop", macro: "filter", name: EACH, list: list.expr, body, type } : list.expr;
  return { label: `${list.label}[*]`, expr, over };
}

/** The type of an operand, or the types of all `inputs` or `outputs`. */
export function shownType(label: string, operand: Expr): ShownValue {
  const path = eachOf({ label, expr: operand }) ?? { label, expr: operand };
  return toShownValue({ ...path, label: `${path.label}.type`, expr: fact(path.expr, "type") });
}

function toShownValue({ label, expr, over }: Path): ShownValue {
  if (!over) return { label, expr };
  return { label, expr: { kind: "loop", macro: "map", name: EACH, list: over, body: expr, type: listOf(expr.type) } };
}

class Collector {
  readonly found = new Map<string, ShownValue>();
  readonly lets = new Map<string, Path | undefined>();
  /** The expressions of `let`s that are a mere yes or no, which says little by itself. */
  private readonly opaque = new Map<string, Expr>();
  private visits = 0;

  constructor(private readonly scope: Scope) {
    for (const [i, { name, value }] of scope.lets.entries()) {
      if (!value) continue;
      const own = { label: name, expr: close(value, { ...scope, lets: scope.lets.slice(0, i) }) };
      this.lets.set(name, isPrintable(value.type) ? own : (this.pathTo(value, this.lets) ?? own));
      if (value.type.kind === "bool") this.opaque.set(name, value);
    }
  }

  visit(expr: Expr, locals: LocalPaths): void {
    if (this.found.size > 2 * MAX_SHOWN || ++this.visits > MAX_VISITS) return;
    const path = this.pathTo(expr, locals);
    if (path) this.record(path, expr);
    else if (expr.kind === "loop") {
      this.visit(expr.list, locals);
      for (const each of this.elementsOf(expr.list, locals))
        this.visit(expr.body, new Map(locals).set(expr.name, each));
    } else if (expr.kind === "bind") {
      this.visit(expr.value, locals);
      this.visit(expr.body, new Map(locals).set(expr.name, this.pathTo(expr.value, locals)));
    } else if (expr.kind === "helper") this.visitHelper(expr, locals);
    else if (expr.kind === "call" && expr.name === "dim") this.visit(fact(expr.args[0] as Expr, "shape"), locals);
    else for (const child of children(expr)) this.visit(child, locals);
  }

  /** Where the elements of a list come from: `inputs + outputs` has two sources. */
  private elementsOf(list: Expr, locals: LocalPaths): (Path | undefined)[] {
    if (isPrintable(list.type)) return [undefined];
    if (list.kind === "list") return list.items.map((item) => this.pathTo(item, locals));
    if (list.kind === "loop" && list.macro === "filter") return this.elementsOf(list.list, locals);
    if (list.kind === "call" && list.name === "concat") return list.args.flatMap((arg) => this.elementsOf(arg, locals));
    const constant = list.kind === "helper" && list.args.length === 0 && this.scope.helpers.get(list.name);
    return constant ? this.elementsOf(constant.body.expr, new Map()) : [eachOf(this.pathTo(list, locals))];
  }

  private record(path: Path, written: Expr): void {
    if (!isPrintable(written.type) || this.found.has(path.label)) return;
    this.found.set(path.label, toShownValue(path));
    const inner = written.kind === "local" ? this.opaque.get(path.label) : undefined;
    if (inner) this.visit(inner, this.lets);
  }

  private visitHelper({ name, args }: Expr & { kind: "helper" }, locals: LocalPaths): void {
    const helper = this.scope.helpers.get(name);
    if (!helper) return;
    for (const arg of args) this.visit(arg, locals);
    const bound = helper.parameters.map((each, i) => [each.name, this.pathTo(args[i] as Expr, locals)] as const);
    this.visit(helper.body.expr, new Map(bound));
  }

  private pathTo(expr: Expr, locals: LocalPaths): Path | undefined {
    const step = (from: Expr, label: (base: string) => string, rebuild: (base: Expr) => Expr): Path | undefined => {
      const base = this.pathTo(from, locals);
      return (
        base && {
          ...base,
          label: label(base.label).replace(/^node\.(?=inputs|outputs|options)/, ""),
          expr: rebuild(base.expr),
        }
      );
    };
    switch (expr.kind) {
      case "root":
      case "operand":
        return { label: expr.name, expr };
      case "parameter":
        return { label: `target.${expr.name}`, expr };
      case "local":
        return locals.get(expr.name);
      case "fact":
        return step(
          expr.of,
          (base) => `${base}.${expr.name}`,
          (of) => ({ ...expr, of }),
        );
      case "option":
        return step(
          expr.of,
          (base) => `${base}.options.${expr.name}`,
          (of) => ({ ...expr, of }),
        );
      case "call": {
        const [subject, key] = expr.args as [Expr, Expr | undefined];
        const rebuild = (base: Expr): Expr => call(expr.name, expr.type, base, ...expr.args.slice(1));
        // The elements of a printable list are shown with the list.
        if (isPrintable(subject.type)) return undefined;
        if (expr.name === "size") return step(subject, (base) => `size(${base})`, rebuild);
        if (expr.name === "index" && key?.kind !== "literal") return eachOf(this.pathTo(subject, locals));
        if (key?.kind !== "literal" || expr.name === "dim" || expr.args.length > 2) return undefined;
        if (expr.name === "index") return step(subject, (base) => `${base}[${key.value}]`, rebuild);
        return subject.type.kind === "bytes"
          ? step(subject, (base) => `${expr.name}(${base}, ${key.value})`, rebuild)
          : undefined;
      }
      default:
        return undefined;
    }
  }
}
