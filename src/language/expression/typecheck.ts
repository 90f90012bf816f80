/** Types the syntax of a condition against a scope. */

import type { Entity } from "../../model/facts.js";
import { RuleError } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Helper } from "../pack/pack.js";
import { releaseNames, sinceCondition } from "../releases/table.js";
import { didYouMean, suggestOrList } from "../suggest.js";
import { call, enumCode, fact, literal, local, THIS_NODE } from "./build.js";
import { coerce, unify } from "./coerce.js";
import { BOOL, type Expr, enumOf, INT, listOf, type Macro, optionType, type Type, typeName } from "./expr.js";
import { FUNCTION_NAMES, RESERVED_FUNCTIONS, resolveCall } from "./functions.js";
import { ConditionError, parseCondition, type Syntax } from "./parse.js";
import type { Scope } from "./scope.js";

type CallSyntax = Syntax & { kind: "call" };

const MACROS = ["all", "exists", "map", "filter"];
const ROOTS = ["node", "model", "inputs", "outputs", "options", "target", "undecided"];
const REACHES = ["target", "model", "node"];

/** Names that a helper cannot take. */
export const BUILT_IN_NAMES: ReadonlySet<string> = new Set([
  ...ROOTS,
  ...MACROS,
  ...RESERVED_FUNCTIONS,
  "has",
  "bind",
  "cel",
]);

export function typeAs(syntax: Syntax, scope: Scope, type: Type): Expr {
  const expr = typeOf(syntax, scope, type);
  const converted = coerce(expr, type);
  if (converted) return converted;
  throw new ConditionError(syntax.at, `This must be ${typeName(type)}, but is ${typeName(expr.type)}.`);
}

/** `hint` settles which enum a bare member belongs to, and the type of `undecided` and `[]`. */
export function typeOf(syntax: Syntax, scope: Scope, hint?: Type): Expr {
  const expr = typeByKind(syntax, scope, hint);
  if (listDepth(expr.type) <= LIMITS.listDepth) return expr;
  throw new ConditionError(syntax.at, `Lists nest at most ${LIMITS.listDepth} levels deep.`);
}

const listDepth = (type: Type): number => (type.kind === "list" ? 1 + listDepth(type.of) : 0);

function typeByKind(syntax: Syntax, scope: Scope, hint?: Type): Expr {
  switch (syntax.kind) {
    case "literal":
      return literal(syntax.value, { kind: syntax.type });
    case "name":
      return typeIdentifier(syntax.name, syntax.at, scope, hint);
    case "member":
      return typeMember(syntax, scope);
    case "list": {
      const itemHint = hint?.kind === "list" ? hint.of : undefined;
      const items = typeAlike(syntax.items, scope, itemHint, "The items of a list");
      return { kind: "list", items, type: listOf(items[0]?.type ?? itemHint ?? INT) };
    }
    case "call":
      return typeCall(syntax, scope, hint);
  }
}

function needReach(reach: Scope["reach"], what: string, at: number, scope: Scope): void {
  if (REACHES.indexOf(scope.reach) >= REACHES.indexOf(reach)) return;
  const allowed = scope.reach === "target" ? "only target" : "only model and target";
  throw new ConditionError(at, `${what} cannot be used here: this condition can read ${allowed}.`);
}

function typeIdentifier(name: string, at: number, scope: Scope, hint?: Type): Expr {
  const supplied = scope.locals.get(name);
  if (supplied) return supplied;
  const binding = scope.lets.findLast((each) => each.name === name);
  if (binding && !binding.value) throw new RuleError();
  if (binding?.value) return local(name, binding.value.type);
  const operand = scope.op?.operands.get(name);
  if (operand) return operand;
  if (name === "undecided") return { kind: "undecided", type: hint ?? BOOL };
  if (name === "target" || name === "options") throw new ConditionError(at, `Name a field of it: ${name}.<field>.`);
  if (ROOTS.includes(name)) {
    needReach(name === "model" ? "model" : "node", name, at, scope);
    if (name === "model") return { kind: "root", name, type: { kind: "Model" } };
    return name === "node" ? THIS_NODE : fact(THIS_NODE, name);
  }
  const helper = scope.helpers.get(name);
  if (helper) return typeHelperCall(helper, [], at, scope);
  const expected = hint?.kind === "enum" ? hint.name : undefined;
  const owner = scope.dialect.enumWithMember(name, expected);
  if (owner) return literal(name, enumOf(owner));
  if (scope.temporaries?.includes(name))
    throw new ConditionError(
      at,
      `${name} was given a temporary, which is only an operand or a like. Pass its facts too.`,
    );
  throw new ConditionError(at, `Unknown name ${name}.${adviseName(name, scope, expected)}`);
}

function adviseName(name: string, scope: Scope, expected?: string): string {
  const { dialect } = scope;
  const operands = [...(scope.op?.operands.keys() ?? [])];
  const members = (expected ? [expected] : [...dialect.enums.keys()]).flatMap((each) => dialect.membersOf(each));
  const names = [...scope.locals.keys(), ...scope.lets.map((each) => each.name), ...operands, ...scope.helpers.names()];
  if (!scope.op && (name === "input" || name === "output"))
    return scope.reach === "node" ? " Pass operands to a helper as parameters." : " This condition has no node.";
  const isUpper = name === name.toUpperCase();
  const suggestion = didYouMean(name, expected || isUpper ? [...members, ...names] : [...names, ...ROOTS, ...members]);
  return suggestion || (scope.op ? ` The operands of ${scope.op.name} are ${operands.join(", ")}.` : "");
}

const isBare = (syntax: Syntax, name: string, scope: Scope): boolean =>
  syntax.kind === "name" && syntax.name === name && !scope.locals.has(name);

function typeMember({ of, name, at }: Syntax & { kind: "member" }, scope: Scope): Expr {
  if (isBare(of, "target", scope)) {
    const { parameters } = scope;
    const parameter = Object.hasOwn(parameters, name) ? parameters[name] : undefined;
    if (parameter) return { kind: "parameter", name, type: { kind: parameter.type } };
    throw new ConditionError(at, `The pack has no parameter ${name}.${suggestOrList(name, Object.keys(parameters))}`);
  }
  if (isBare(of, "options", scope)) return typeOption(THIS_NODE, name, at, scope);
  if (of.kind === "member" && of.name === "options")
    return typeOption(typeAs(of.of, scope, THIS_NODE.type), name, at, scope);
  const owner = typeOf(of, scope);
  const facts = scope.dialect.facts[owner.type.kind as Entity] ?? {};
  if (Object.hasOwn(facts, name)) return fact(owner, name);
  const advice = name === "length" || name === "size" ? " Use size(x)." : suggestOrList(name, Object.keys(facts));
  throw new ConditionError(at, `${typeName(owner.type)} has no fact ${name}.${advice}`);
}

function typeOption(node: Expr, name: string, at: number, scope: Scope): Expr {
  needReach(node === THIS_NODE ? "node" : "model", "options", at, scope);
  if (node === THIS_NODE && scope.op) {
    const option = scope.op.options.get(name);
    if (option) return option;
    throw new ConditionError(
      at,
      `${scope.op.name} has no option ${name}.${suggestOrList(name, scope.op.options.keys())}`,
    );
  }
  const field = scope.dialect.optionsOfAnyOp.get(name);
  if (field) return { kind: "option", of: node, name, type: optionType(field) };
  throw new ConditionError(at, `No op has an option ${name}.${didYouMean(name, scope.dialect.optionsOfAnyOp.keys())}`);
}

/** Whether syntax takes its type from what stands beside it. */
function needsHint(syntax: Syntax): boolean {
  if (syntax.kind === "list") return syntax.items.every(needsHint);
  return syntax.kind === "name" && (syntax.name === "undecided" || /^[A-Z]/.test(syntax.name));
}

/** Types siblings, letting the first that has a type of its own guide the others. */
function typeSiblings(siblings: Syntax[], scope: Scope, hint?: Type): Expr[] {
  const leader = siblings.find((each) => !needsHint(each)) ?? siblings[0];
  if (!leader) return [];
  const typed = typeOf(leader, scope, hint);
  return siblings.map((each) => (each === leader ? typed : typeOf(each, scope, typed.type)));
}

function typeAlike(siblings: Syntax[], scope: Scope, hint: Type | undefined, what: string): Expr[] {
  const typed = typeSiblings(siblings, scope, hint);
  const unified = unify(typed);
  if (unified) return unified;
  const types = [...new Set(typed.map(({ type }) => typeName(type)))].join(" and ");
  throw new ConditionError(siblings[0]?.at ?? 0, `${what} must have one type, but are ${types}.`);
}

function typeCall(syntax: CallSyntax, scope: Scope, hint?: Type): Expr {
  const { name, args, at } = syntax;
  const [first, second, third] = args as [Syntax, Syntax, Syntax];
  if (name === "&&" || name === "||") {
    const [left, right] = [typeAs(first, scope, BOOL), typeAs(second, scope, BOOL)];
    return { kind: name === "&&" ? "and" : "or", left, right, type: BOOL };
  }
  if (name === "?:") {
    const test = typeAs(first, scope, BOOL);
    const [yes, no] = typeAlike([second, third], scope, hint, "The two sides of ? :") as [Expr, Expr];
    return { kind: "if", test, yes, no, type: yes.type };
  }
  if (name === "bind") return typeBind(syntax, scope, hint);
  if (name === "since" && first && isBare(first, "target", scope)) return typeSince(syntax, scope);
  if (name === "has") return typeHas(syntax, scope);
  if (MACROS.includes(name)) return typeMacro(syntax, scope);
  const helper = RESERVED_FUNCTIONS.has(name) ? undefined : scope.helpers.get(name);
  if (helper) return typeHelperCall(helper, args, at, scope);
  if (FUNCTION_NAMES.has(name)) return typeFunction(syntax, scope, hint);
  const candidates = [...scope.helpers.names(), ...MACROS, ...FUNCTION_NAMES];
  throw new ConditionError(at, `Unknown function ${name}.${didYouMean(name, candidates)}`);
}

function typeFunction({ name, args, at }: CallSyntax, scope: Scope, hint?: Type): Expr {
  const typed =
    name === "in"
      ? typeMembership(args as [Syntax, Syntax], scope)
      : typeSiblings(args, scope, name === "+" ? hint : undefined);
  const resolved = resolveCall(name, typed);
  if (resolved?.kind === "call" && resolved.name === "code")
    return enumCode(typed[0] as Expr, scope.dialect.enums.get(typeName((typed[0] as Expr).type)));
  if (resolved) {
    checkParameterValue(name, typed, at, scope);
    return resolved;
  }
  const types = typed.map(({ type }) => typeName(type));
  const quote = types.some((type) => /version|string/.test(type)) && typed.some(({ kind }) => kind === "literal");
  const advice = types.includes("TensorType") ? " Write a type without quotes." : " Write a version in quotes.";
  throw new ConditionError(at, `${name} cannot take ${types.join(" and ") || "no arguments"}.${quote ? advice : ""}`);
}

function typeMembership([item, list]: [Syntax, Syntax], scope: Scope): Expr[] {
  if (needsHint(item)) {
    const items = typeOf(list, scope);
    return [typeOf(item, scope, items.type.kind === "list" ? items.type.of : undefined), items];
  }
  const typed = typeOf(item, scope);
  return [typed, typeOf(list, scope, listOf(typed.type))];
}

/** A string parameter compared with a value that it cannot take is a misspelling. */
function checkParameterValue(name: string, [subject, other]: Expr[], at: number, scope: Scope): void {
  if (!["==", "!=", "in"].includes(name) || subject?.kind !== "parameter" || subject.type.kind !== "string") return;
  const allowed = scope.parameters[subject.name]?.values?.map(String);
  for (const each of other?.kind === "list" ? other.items : [other]) {
    if (!allowed || each?.kind !== "literal" || allowed.includes(String(each.value))) continue;
    const advice = suggestOrList(String(each.value), allowed);
    throw new ConditionError(at, `target.${subject.name} is never "${each.value}".${advice}`);
  }
}

function typeHelperCall(helper: Helper, args: Syntax[], at: number, scope: Scope): Expr {
  const { name, parameters } = helper;
  if (args.length !== parameters.length) {
    const signature = parameters.map((each) => `${each.name}: ${typeName(each.type)}`).join(", ");
    throw new ConditionError(at, `${name}(${signature}) takes ${parameters.length} arguments, not ${args.length}.`);
  }
  if (helper.readsNode) needReach("node", `The helper ${name}, which reads the node,`, at, scope);
  if (helper.readsModel) needReach("model", `The helper ${name}, which reads the model,`, at, scope);
  const typed = parameters.map(({ type }, i) => typeAs(args[i] as Syntax, scope, type));
  return { kind: "helper", name, args: typed, type: helper.body.expr.type };
}

const withLocal = (scope: Scope, name: string, type: Type): Scope => ({
  ...scope,
  locals: new Map(scope.locals).set(name, local(name, type)),
});

function typeMacro({ name: macro, args, at }: CallSyntax, scope: Scope): Expr {
  const [items, variable, inner] = args;
  if (!items || variable?.kind !== "name" || !inner || args.length > 3)
    throw new ConditionError(at, `Write ${macro} as list.${macro}(x, ...), with a name for the element.`);
  const list = typeOf(items, scope);
  if (list.type.kind !== "list") throw new ConditionError(at, `${macro} needs a list, not ${typeName(list.type)}.`);
  const within = withLocal(scope, variable.name, list.type.of);
  const body = macro === "map" ? typeOf(inner, within) : typeAs(inner, within, BOOL);
  const type = macro === "map" ? listOf(body.type) : macro === "filter" ? list.type : BOOL;
  return { kind: "loop", macro: macro as Macro, name: variable.name, list, body, type };
}

function typeBind({ args, at }: CallSyntax, scope: Scope, hint?: Type): Expr {
  const [receiver, variable, bound, inner] = args;
  if (!receiver || !isBare(receiver, "cel", scope) || variable?.kind !== "name" || !bound || !inner || args.length > 4)
    throw new ConditionError(at, "Write bind as cel.bind(name, value, body).");
  const value = typeOf(bound, scope);
  const body = typeOf(inner, withLocal(scope, variable.name, value.type), hint);
  return { kind: "bind", name: variable.name, value, body, type: body.type };
}

function typeHas({ args, at }: CallSyntax, scope: Scope): Expr {
  const field = args.length === 1 ? typeOf(args[0] as Syntax, scope) : undefined;
  if (field?.kind === "call" && field.name.startsWith("flex")) return call("flexHas", BOOL, ...field.args);
  throw new ConditionError(at, "has() takes a field of a FlexBuffer's options. For an operand, use .present.");
}

function typeSince({ args, at }: CallSyntax, scope: Scope): Expr {
  const release = args.length === 2 && args[1]?.kind === "literal" ? String(args[1].value) : "";
  const condition = sinceCondition(release, scope.parameters);
  if (condition) return typeAs(parseCondition(condition), { ...scope, lets: [] }, BOOL);
  const advice = suggestOrList(release, releaseNames(scope.parameters));
  throw new ConditionError(at, `target.since takes a row of a parameter's releases, as "litert 2.4.1".${advice}`);
}
