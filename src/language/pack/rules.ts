/** Reads rules: those written out under `require`, and those that `maxVersion` and `types` stand for. */

import { type Diagnostics, RuleError } from "../diagnostics.js";
import { call, fact, THIS_NODE } from "../expression/build.js";
import { BOOL, INT } from "../expression/expr.js";
import { close, readFormula, readOpenFormula, withLets } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import { shownValuesOf } from "../expression/shown-values.js";
import type { BackendFile } from "../schema/backend.generated.js";
import type { Block, RuleSpec, Rules, Source } from "../schema/ops.generated.js";
import { didYouMean, suggestOrList } from "../suggest.js";
import { entriesOf, namesIn, placeOfKey, wasWritten } from "../yaml/places.js";
import { forEach, withItem } from "./each.js";
import type { Citation, Formula, Place, Rule, ShownValue } from "./pack.js";
import { readTable } from "./type-table.js";

/** What the rules of one block share when it is read for one op. */
export interface RuleContext {
  /** A rule's id up to its name, such as `acme/ADD`. */
  prefix: string;
  scope: Scope;
  /** The block's `when`. */
  targetCondition?: Formula;
  sources: NonNullable<BackendFile["sources"]>;
  citations: Citation[];
  diagnostics: Diagnostics;
}

export function readCitations(
  owner: { source?: Source },
  { sources, diagnostics }: Pick<RuleContext, "sources" | "diagnostics">,
): Citation[] {
  return diagnostics.attemptEach(namesIn(owner, "source"), ({ name, place }) => {
    if (Object.hasOwn(sources, name)) return sources[name] as Citation;
    throw new RuleError(place, `backend.yaml has no source ${name}.${suggestOrList(name, Object.keys(sources))}`);
  });
}

/** A condition, with the values that explain its outcome. */
export function readExplained<T extends object>(
  owner: T,
  key: keyof T & string,
  scope: Scope,
): { formula: Formula; found: ShownValue[] } | undefined {
  if (owner[key] === undefined) return undefined;
  const open = readOpenFormula(owner, key, scope, BOOL);
  return { formula: { ...open, expr: close(open.expr, scope) }, found: shownValuesOf(open.expr, scope) };
}

function common(
  name: string,
  place: Place,
  { prefix, targetCondition, citations }: RuleContext,
): Omit<Rule, "check" | "says" | "found"> {
  return { id: `${prefix}/${name}`, name, place, targetCondition, needs: [], citations };
}

export function readRules(rules: Rules | undefined, context: RuleContext): Rule[] {
  return context.diagnostics.attemptEach(entriesOf(rules), ([name, spec, map]) =>
    (spec.each ? readRuleForEach : readRule)(name, spec, placeOfKey(map, name), context),
  );
}

function readRuleForEach(name: string, spec: RuleSpec, place: Place, context: RuleContext): Rule {
  const { each } = spec;
  if (!each || context.scope.reach !== "model")
    throw new RuleError(placeOfKey(spec, "each"), "each goes with a model rule. A block's rules are about one node.");
  return forEach(each, readRule(name, spec, place, { ...context, scope: withItem(each, context.scope) }));
}

function readRule(name: string, spec: RuleSpec, place: Place, context: RuleContext): Rule {
  const { diagnostics } = context;
  const scope = withLets(spec.let, context.scope, diagnostics);
  const { advice } = scope.dialect;
  const own = readCitations(spec, context);
  const when = diagnostics.attempt(() => readExplained(spec, "when", scope));
  const table = spec.types && readTable(spec.types, scope, diagnostics);
  const written = readExplained(spec, "check", scope);
  const check = written?.formula ?? table?.check;
  const says = spec.says ?? table?.says;
  // Where the schema has already refused a key, its absence is no second mistake.
  const lacks = (key: string, message: string): RuleError =>
    wasWritten(spec, key) ? new RuleError() : new RuleError(place, message);
  if (written && table) throw new RuleError(place, `The rule ${name} has both check and types. Make it two rules.`);
  if (!check) throw lacks("check", `The rule ${name} needs a check or a types table.`);
  if (!says) throw lacks("says", `The rule ${name} needs says: the requirement as a sentence.`);
  if (name === "op") throw new RuleError(place, "The name op is kept for an op that no block grants.");
  if (spec.flexPack && (spec.effect || !context.prefix.includes("/custom:Flex")))
    throw new RuleError(placeOfKey(spec, "flexPack"), "flexPack goes with a rule of Flex ops that has no effect.");
  const found = written?.found ?? table?.found ?? [];
  return {
    ...common(name, place, context),
    when: when?.formula,
    check,
    says,
    ...(table && !spec.fix && !spec.advice ? advice.ifStated("types") : advice.forRule(spec)),
    explains: spec.explains,
    effect: spec.effect,
    flexPack: spec.flexPack,
    needs: spec.needs ?? [],
    found: found.length > 0 ? found : (when?.found ?? []),
    types: table?.rows,
    saysOnTarget: spec.says === undefined ? table?.saysOnTarget : undefined,
    citations: own.length > 0 ? own : context.citations,
  };
}

export function readTypesRule(block: Block, context: RuleContext): Rule | undefined {
  if (!block.types) return undefined;
  const { rows, ...table } = readTable(block.types, context.scope, context.diagnostics);
  return {
    ...common("types", placeOfKey(block, "types"), context),
    ...table,
    types: rows,
    ...context.scope.dialect.advice.ifStated("types"),
  };
}

export function readVersionRule(block: Block, op: string, context: RuleContext): Rule | undefined {
  const { maxVersion } = block;
  if (maxVersion === undefined || (typeof maxVersion === "object" && !Object.hasOwn(maxVersion, op))) return undefined;
  const [owner, key] = typeof maxVersion === "object" ? [maxVersion, op] : [block, "maxVersion"];
  const { expr: highest, text, place } = readFormula(owner, key, context.scope, INT);
  const version = fact(THIS_NODE, "version");
  const fixed = highest.kind === "literal";
  return {
    ...common("version", place, context),
    check: { expr: call("le", BOOL, version, highest), text: `node.version <= ${fixed ? text : `(${text})`}`, place },
    says: fixed ? `The op's version is at most ${text}.` : "The op's version is one that this backend knows.",
    ...context.scope.dialect.advice.ifStated("version"),
    found: [{ label: "node.version", expr: version }, ...(fixed ? [] : [{ label: "highest", expr: highest }])],
  };
}

/** Reports each `needs` that names no earlier rule. `earlier` grows by the names in `specs`. */
export function checkNeeds(specs: Rules | undefined, earlier: Set<string>, diagnostics: Diagnostics): void {
  for (const [name, spec] of entriesOf(specs)) {
    for (const { name: needed, place } of namesIn(spec, "needs"))
      if (!earlier.has(needed))
        diagnostics.error(place, `No rule ${needed} comes before this one.${didYouMean(needed, earlier)}`);
    earlier.add(name);
  }
}

/** Adds a layer's rules to the inherited ones. One that has the id of inherited rules takes their place. */
export function overlay(inherited: Rule[], added: Rule[], diagnostics: Diagnostics): Rule[] {
  const byId = new Map<string, Rule[]>();
  for (const rule of added) {
    const twins = byId.get(rule.id) ?? [];
    const twin = twins.find(
      (other) =>
        !other.targetCondition || !rule.targetCondition || other.targetCondition.text === rule.targetCondition.text,
    );
    if (twin)
      diagnostics.error(
        rule.place,
        `Duplicate id ${rule.id}: it is also at ${twin.place.file}:${twin.place.line}. Rename one.`,
      );
    else byId.set(rule.id, [...twins, rule]);
  }
  const replaced = inherited.flatMap((rule) => byId.get(rule.id) ?? [rule]);
  return [...new Set([...replaced, ...added.filter((rule) => byId.get(rule.id)?.includes(rule))])];
}
