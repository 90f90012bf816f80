/** Finds the loops whose results the engine may keep, so that a rule about one node does not walk the model each time. */
import { children, type Expr, typeName } from "../language/expression/expr.js";
import type { Helpers } from "../language/pack/pack.js";
import { isCostly, measure } from "./cost.js";

type Loop = Expr & { kind: "loop" };

/** Whether a list may grow with the model or with a weight, as a node's operands and a tensor's dimensions do not. */
export function mayBeLong(list: Expr): boolean {
  if (list.kind === "list") return false;
  if (list.kind === "fact" && list.of.type.kind === "Node") return false;
  if (list.kind === "fact" && (list.name === "scales" || list.name === "zeroPoints")) return true;
  if (list.kind === "loop") return mayBeLong(list.list);
  return /^list<(Node|Tensor|Subgraph|Signature)>$/.test(typeName(list.type));
}

/** Whether the value may change when a node is folded. */
export const readsFolds = measure<boolean>(
  (expr, ofParts) => ofParts.includes(true) || (expr.kind === "fact" && expr.name === "constant"),
);

/** Whether it reads one of the locals, which may be hidden by a later one of that name. */
const reads = (expr: Expr, names: readonly string[]): boolean =>
  expr.kind === "local" ? names.includes(expr.name) : children(expr).some((part) => reads(part, names));

const callsOnNode = (expr: Expr, helpers: Helpers): boolean =>
  expr.kind === "helper" && helpers.get(expr.name)?.readsNode !== false;

const readsOutside = (expr: Expr, helpers: Helpers): boolean =>
  expr.kind === "local" ||
  expr.kind === "operand" ||
  (expr.kind === "root" && expr.name === "node") ||
  callsOnNode(expr, helpers) ||
  children(expr).some((part) => readsOutside(part, helpers));

/**
 * The values on which a loop's body depends besides its item, the model and the target. Each is the largest part that
 * is cheap to work out, so that nodes which differ in all else share a result. `undefined` if it needs the whole node.
 */
export function inputsOf({ name, body }: Loop, helpers: Helpers): Expr[] | undefined {
  const inputs: Expr[] = [];
  const collect = (expr: Expr, bound: readonly string[]): boolean => {
    if (!readsOutside(expr, helpers)) return true;
    if (!reads(expr, bound) && (expr.kind === "local" || (expr.type.kind !== "list" && isQuick(expr, helpers)))) {
      inputs.push(expr);
      return true;
    }
    if (callsOnNode(expr, helpers)) return false;
    const inBody = expr.kind === "bind" || expr.kind === "loop" ? [...bound, expr.name] : bound;
    return children(expr).every((part, i) => collect(part, i === 0 ? bound : inBody));
  };
  return collect(body, [name]) ? inputs : undefined;
}

const prepares = measure<boolean>(
  (expr, ofParts) => ofParts.includes(true) || (expr.kind === "fact" && /^(dynamic|precomputed)$/.test(expr.name)),
);

/** Evaluating it takes no steps, so doing that early or twice changes nothing. */
const isQuick = (expr: Expr, helpers: Helpers): boolean => !isCostly(expr, helpers) && !prepares(expr, helpers);

/** The two sides of a filter that only compares a key of each item with one value, which an index can answer. */
export function lookupOf(loop: Loop, helpers: Helpers): { key: Expr; value: Expr } | undefined {
  const { macro, name, body } = loop;
  if (macro !== "filter" || body.kind !== "call" || body.name !== "eq" || !isQuick(body, helpers)) return undefined;
  const [left, right] = body.args as [Expr, Expr];
  const [key, value] = reads(left, [name]) ? [left, right] : [right, left];
  const fits =
    /^(int|string|enum|Tensor|Node|Subgraph)$/.test(key.type.kind) &&
    !reads(value, [name]) &&
    !readsFolds(key, helpers);
  return fits && inputsOf({ ...loop, body: key }, helpers)?.length === 0 ? { key, value } : undefined;
}
