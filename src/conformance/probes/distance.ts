/** How far a node is from giving a condition a wanted value, counted in comparisons that would have to change. */
import type { NodeFacts } from "../../engine/conditions/facts.js";
import { call, int, local } from "../../language/expression/build.js";
import { BOOL, children, descendants, type Expr, INT } from "../../language/expression/expr.js";
import type { Subject } from "../subject.js";

/** `undefined` where no node can give the condition that value on this target. */
export type Distance = ((node: NodeFacts) => number) | undefined;

/** Puts a part of a condition back under the names that were bound around it. */
type Enclose = (part: Expr) => Expr;

const MAX_HELPER_DEPTH = 4;
const ZERO = (): number => 0;

export function allOf(...parts: Distance[]): Distance {
  const possible = parts.filter((part) => part !== undefined);
  if (possible.length < parts.length) return undefined;
  return (node) => possible.reduce((sum, part) => sum + part(node), 0);
}

function anyOf(...parts: Distance[]): Distance {
  const possible = parts.filter((part) => part !== undefined);
  return possible.length === 0 ? undefined : (node) => Math.min(...possible.map((part) => part(node)));
}

const bind = (name: string, value: Expr, body: Expr): Expr => ({ kind: "bind", name, value, body, type: body.type });

export function distanceTo(subject: Subject, condition: Expr | undefined, wanted = true): Distance {
  const visit = (expr: Expr, want: boolean, enclose: Enclose, depth: number): Distance => {
    const part = (inner: Expr, value = want): Distance => visit(inner, value, enclose, depth);
    if (expr.kind === "undecided") return undefined;
    if (expr.kind === "call" && expr.name === "not") return part(expr.args[0] as Expr, !want);
    if (expr.kind === "and" || expr.kind === "or") {
      return ((expr.kind === "and") === want ? allOf : anyOf)(part(expr.left), part(expr.right));
    }
    if (expr.kind === "if") {
      return anyOf(allOf(part(expr.test, true), part(expr.yes)), allOf(part(expr.test, false), part(expr.no)));
    }
    if (expr.kind === "bind")
      return visit(expr.body, want, (inner) => enclose(bind(expr.name, expr.value, inner)), depth);
    const body = depth < MAX_HELPER_DEPTH && inlined(subject, expr);
    return body ? visit(body, want, enclose, depth + 1) : comparison(subject, expr, want, enclose);
  };
  return condition ? visit(condition, wanted, (expr) => expr, 0) : ZERO;
}

/** A helper's call as its body under the arguments. */
function inlined({ pack }: Subject, expr: Expr): Expr | undefined {
  const helper = expr.kind === "helper" ? pack.helpers.get(expr.name) : undefined;
  if (!helper) return undefined;
  // In two steps, so that a parameter's name cannot capture a name in a later argument.
  const named = helper.parameters.reduce(
    (body, { name, type }, i) => bind(name, local(`#${i}`, type), body),
    helper.body.expr,
  );
  return children(expr).reduce((body, arg, i) => bind(`#${i}`, arg, body), named);
}

/** The difference of the two sides, if this compares integers. */
function differenceIn(expr: Expr): Expr | undefined {
  const compares = expr.kind === "call" && ["eq", "ne", "lt", "le", "gt", "ge"].includes(expr.name);
  return compares && expr.args[0]?.type.kind === "int" ? call("sub", INT, ...expr.args) : undefined;
}

function comparison({ backend, print }: Subject, part: Expr, want: boolean, enclose: Enclose): Distance {
  const expr = enclose(part);
  // With no node, all that reads one is undecided. What is still decided depends on the target alone.
  if (!descendants(expr).some((each) => each.kind === "call" && each.name === "decided")) {
    const nodeless = JSON.parse(JSON.stringify(expr), (_, each) =>
      each?.kind === "operand" ? { ...each, kind: "undecided" } : each,
    );
    const fixed = backend.run(print(nodeless));
    if (fixed !== undefined) return fixed === want ? ZERO : undefined;
  }
  const difference = differenceIn(part);
  const [code, gap] = [print(expr), difference && print(enclose(difference))];
  return (node) => {
    if (backend.run(code, node) === want) return 0;
    // A near miss counts a little less, which gives a search a slope to follow.
    const miss = gap === undefined ? undefined : backend.run<number>(gap, node);
    return miss === undefined ? 1 : 1 - 0.25 / (1 + Math.log2(1 + Math.abs(miss)));
  };
}

/** For each integer limit in a condition, one that holds on its last value and one on the first past it. */
export function edgesOf(subject: Subject, expr: Expr, depth = 0): Expr[] {
  const within = (inner: Expr): Expr[] => edgesOf(subject, inner, depth);
  if (expr.kind === "bind") return within(expr.body).map((edge) => bind(expr.name, expr.value, edge));
  if (expr.kind === "loop") return within(expr.body).map((body) => ({ ...expr, macro: "exists", body, type: BOOL }));
  const body = depth < MAX_HELPER_DEPTH && inlined(subject, expr);
  if (body) return edgesOf(subject, body, depth + 1);
  const difference = differenceIn(expr);
  if (!difference || expr.kind !== "call" || expr.name === "eq" || expr.name === "ne")
    return children(expr).flatMap(within);
  return [0, expr.name === "le" || expr.name === "gt" ? 1 : -1].map((offset) =>
    call("eq", BOOL, difference, int(offset)),
  );
}
