/** Reads one expression of a rule file: parses it, types it, and places any mistake in the file. */
import { type Diagnostics, RuleError } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Formula } from "../pack/pack.js";
import { entriesOf, placeOf, placeOfKey, placeWithin, spellingOf } from "../yaml/places.js";
import { BOOL, children, descendants, type Expr, type Type } from "./expr.js";
import { ConditionError, parseCondition, type Syntax } from "./parse.js";
import type { Scope } from "./scope.js";
import { typeAs, typeOf } from "./typecheck.js";

/** A block's conditions are typed once for each of its ops, but need parsing only once. */
const parsed = new WeakMap<object, Map<string | number, Syntax>>();

/** `container[key]` as a typed expression that still names the scope's `let`s. */
export function readOpenFormula(container: object, key: string | number, scope: Scope, type?: Type): Formula {
  const value = (container as Record<string, unknown>)[key];
  // YAML has already made 1.0 the same number as 1, but in CEL they differ in type.
  const text = typeof value === "number" ? spellingOf(container, key) : String(value).trimEnd();
  const place = placeOf(container, key);
  try {
    const known = parsed.get(container) ?? new Map<string | number, Syntax>();
    const syntax = known.get(key) ?? parseCondition(text);
    parsed.set(container, known.set(key, syntax));
    const expr = type ? typeAs(syntax, scope, type) : typeOf(syntax, scope);
    if (countTerms(expr, scope) <= LIMITS.conditionTerms) return { expr, text, place, lets: scope.lets };
    throw new RuleError(place, `With its helpers written out, this has over ${LIMITS.conditionTerms} terms.`);
  } catch (error) {
    throw error instanceof ConditionError ? new RuleError(placeWithin(container, key, error.at), error.message) : error;
  }
}

/** `container[key]` as a typed expression that carries the `let`s it uses. Throws a `RuleError`. */
export function readFormula(container: object, key: string | number, scope: Scope, type?: Type): Formula {
  const formula = readOpenFormula(container, key, scope, type);
  return { ...formula, expr: close(formula.expr, scope) };
}

/** The condition `container[key]`, if there is one. */
export function readCondition<T extends object>(
  container: T,
  key: keyof T & string,
  scope: Scope,
): Formula | undefined {
  return container[key] === undefined ? undefined : readFormula(container, key, scope, BOOL);
}

/** The scope with these `let`s added. */
export function withLets(lets: Record<string, unknown> | undefined, outer: Scope, diagnostics: Diagnostics): Scope {
  let scope = outer;
  for (const [name, written, map] of entriesOf(lets)) {
    const value = diagnostics.attempt(() => {
      if (scope.lets.length >= LIMITS.lets)
        throw new RuleError(placeOf(map), `There are over ${LIMITS.lets} lets here.`);
      if (typeof written !== "object" || written === null) return readOpenFormula(map, name, scope);
      const op = scope.op?.name ?? "";
      if (Object.hasOwn(written, op)) return readOpenFormula(written, op, scope);
      throw new RuleError(placeOfKey(map, name), `${name} has no value for ${op}.`);
    });
    scope = { ...scope, lets: [...scope.lets, { name, value: value?.expr, text: value?.text }] };
  }
  return scope;
}

/** Wraps an expression in the `let`s that it uses. */
export function close(expr: Expr, scope: Scope): Expr {
  const used = freeLocals(expr);
  const closed = scope.lets.reduceRight<Expr>((body, { name, value }) => {
    if (!value || !used.delete(name)) return body;
    freeLocals(value, [], used);
    return { kind: "bind", name, value, body, type: body.type };
  }, expr);
  scope.size?.addTerms(countTerms(closed, scope));
  return closed;
}

function freeLocals(expr: Expr, bound: string[] = [], into = new Set<string>()): Set<string> {
  if (expr.kind === "local" && !bound.includes(expr.name)) into.add(expr.name);
  const binds = expr.kind === "loop" || expr.kind === "bind";
  for (const [i, child] of children(expr).entries())
    freeLocals(child, binds && i > 0 ? [...bound, expr.name] : bound, into);
  return into;
}

export function countTerms(expr: Expr, { helpers }: Scope): number {
  const inHelper = (each: Expr): number => (each.kind === "helper" ? (helpers.get(each.name)?.terms ?? 0) : 0);
  return descendants(expr).reduce((terms, each) => terms + 1 + inHelper(each), 0);
}

/** Whether an expression reads the node, or the model, itself or through a helper. */
export function reads(expr: Expr, root: "node" | "model", helpers: Scope["helpers"]): boolean {
  return descendants(expr).some((each) => {
    if (each.kind === "helper") return helpers.get(each.name)?.[root === "node" ? "readsNode" : "readsModel"];
    return each.kind === "root" ? each.name === root : each.kind === "operand" && root === "node";
  });
}
