/** Turns a rule about one tensor or node into a model rule about all of them, which names the first that fails. */
import { bool, call, fact, int, joined, local } from "../expression/build.js";
import { BOOL, type Expr, listOf, type Macro, NODE, TENSOR } from "../expression/expr.js";
import type { Scope } from "../expression/scope.js";
import type { Rule, ShownValue } from "./pack.js";

const ITEMS = {
  tensor: { type: TENSOR, list: "tensors", names: ["index", "name"] },
  node: { type: NODE, list: "nodes", names: ["index", "op"] },
};
export type Each = keyof typeof ITEMS;

const MODEL: Expr = { kind: "root", name: "model", type: { kind: "Model" } };
const SUBGRAPHS = fact(MODEL, "subgraphs");
const SUBGRAPH = local("graph", { kind: "Subgraph" });

const itemOf = (each: Each): Expr => local("element", ITEMS[each].type);
const bind = (name: string, value: Expr, body: Expr): Expr => ({ kind: "bind", name, value, body, type: body.type });

function loop(macro: Macro, list: Expr, name: string, body: Expr): Expr {
  const type = macro === "map" ? listOf(body.type) : macro === "filter" ? list.type : BOOL;
  return { kind: "loop", macro, name, list, body, type };
}

/** The scope in which the rule can name `tensor` or `node`. */
export const withItem = (each: Each, scope: Scope): Scope => ({
  ...scope,
  lets: [...scope.lets, { name: each, value: itemOf(each) }],
});

/** `rule` was read in the scope that `withItem` gives. */
export function forEach(each: Each, { when, check, ...rule }: Rule): Rule {
  const { type, list, names } = ITEMS[each];
  const holds = when ? joined("or", [call("not", BOOL, when.expr), check.expr]) : check.expr;
  const over = (macro: Macro, body: Expr): Expr => loop(macro, fact(SUBGRAPH, list), "element", body);
  const outcome = local("holds", BOOL);
  const fails = bind(
    "holds",
    holds,
    joined("and", [call("decided", BOOL, outcome), call("eq", BOOL, outcome, bool(false))]),
  );
  const first = (items: Expr): Expr => call("index", type, items, int(0));
  const failing = call("flatten", listOf(type), loop("map", SUBGRAPHS, "graph", over("filter", fails)));
  const subgraphs = loop("filter", SUBGRAPHS, "graph", over("exists", fails));
  const ofItem = new Map([
    ...names.map((name): [string, Expr] => [`${each}.${name}`, fact(itemOf(each), name)]),
    ...rule.found.map(({ label, expr }): [string, Expr] => [label, expr]),
  ]);
  const found: ShownValue[] = [
    { label: "subgraph.index", expr: fact(call("index", SUBGRAPH.type, subgraphs, int(0)), "index") },
    ...Array.from(ofItem, ([label, expr]) => ({ label, expr: bind("element", first(failing), expr) })),
  ];
  const text = `for each ${each}${when ? ` where ${when.text}` : ""}: ${check.text}`;
  return { ...rule, found, check: { ...check, text, expr: loop("all", SUBGRAPHS, "graph", over("all", holds)) } };
}
