/** How far a node is from giving a condition a wanted value, counted in comparisons that would have to change. */
import type { NodeFacts } from "../engine/facts.js";
import { descendants, type Expr } from "../language/expr.js";
import type { Subject } from "./subject.js";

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
    const helper = expr.kind === "helper" && depth < MAX_HELPER_DEPTH && subject.pack.helpers.get(expr.name);
    if (!helper) return comparison(subject, enclose(expr), want);
    // In two steps, so that a parameter's name cannot capture a name in a later argument.
    const withArguments: Enclose = (inner) => {
      const named = helper.parameters.reduce(
        (body, { name, type }, i) => bind(name, { kind: "local", name: `#${i}`, type }, body),
        inner,
      );
      return enclose(expr.args.reduce((body, arg, i) => bind(`#${i}`, arg, body), named));
    };
    return visit(helper.body.expr, want, withArguments, depth + 1);
  };
  return condition ? visit(condition, wanted, (expr) => expr, 0) : ZERO;
}

function comparison({ backend, print }: Subject, expr: Expr, want: boolean): Distance {
  const code = print(expr);
  // With no node, all that reads one is undecided. What is still decided depends on the target alone.
  if (!descendants(expr).some((part) => part.kind === "call" && part.name === "decided")) {
    const nodeless = JSON.parse(JSON.stringify(expr), (_, part) =>
      part?.kind === "operand" ? { ...part, kind: "undecided" } : part,
    );
    const fixed = backend.run(print(nodeless));
    if (fixed !== undefined) return fixed === want ? ZERO : undefined;
  }
  return (node) => Number(backend.run(code, node) !== want);
}
