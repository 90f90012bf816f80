/** Prints a typed pack as the JSON that the engine runs. */
import type { Code, CompiledLoader, CompiledPack, CompiledRule, CompiledText, Statement } from "../engine/compiled.js";
import { bool, call, joined } from "../language/expression/build.js";
import { BOOL, type Expr } from "../language/expression/expr.js";
import type { Formula, Helpers, KernelCase, Loader, OpRules, Pack, Place, Rule } from "../language/pack/pack.js";
import { onOpAndTarget } from "./applicability.js";
import { cachedPer } from "./effort.js";
import { printCode, printHelper } from "./expression.js";
import { readsFolds } from "./long-lists.js";
import { compileMappings } from "./mapping.js";

/** Gives what the pack holds for a piece of code: the code itself, or a name that the engine has been given for it. */
type Store = (code: Code) => Code;
type Print = (expr: Expr) => Code;

const asText: Store = (code) => code;

const sourceOf = ({ file, line }: Place): string => `${file}:${line}`;
const codeOf = (formula: Formula | undefined, print: Print): Code | undefined => formula && print(formula.expr);

export const mapValues = <T, R>(map: Map<string, T>, convert: (value: T) => R): Record<string, R> =>
  Object.fromEntries([...map].map(([key, value]) => [key, convert(value)]));

export function compileHelpers(helpers: Pack["helpers"], store = asText): CompiledPack["helpers"] {
  return mapValues(helpers, (helper) => ({
    code: store(printHelper(helper, helpers)),
    cachedPer: cachedPer(helper, helpers),
    readsFolds: readsFolds(helper.body.expr, helpers) || undefined,
  }));
}

export function compilePack(pack: Pack, store = asText): CompiledPack {
  const print: Print = (expr) => store(printCode(expr, pack.helpers));
  const { id, name, description, parameters, requirements, advice, placement } = pack;
  const statements = new Map<string, number>();
  const indexOf = (statement: Statement): number => {
    const text = JSON.stringify(statement);
    if (!statements.has(text)) statements.set(text, statements.size);
    return statements.get(text) as number;
  };
  const ops = mapValues(pack.ops, (op) => statementsOf(op, print, pack.helpers).map(indexOf));
  return {
    id,
    dialect: pack.dialect.catalogue.dialect,
    extends: pack.extends,
    site: pack.site,
    name,
    description,
    device: pack.device,
    deprecated: pack.deprecated,
    caveat: pack.caveat,
    parameters,
    requirements,
    advice,
    opTopics: pack.opTopics,
    topics: pack.topics,
    compilers: pack.compilers,
    flexOps: [...pack.ops].filter(([, { rules }]) => rules.some(({ flexPack }) => flexPack)).map(([op]) => op),
    source: sourceOf(pack.place),
    placement: {
      kind: placement.kind,
      plugin: placement.plugin,
      grouping: placement.grouping,
      fix: placement.fix,
      bypass: placement.bypass && { ...placement.bypass, when: print(placement.bypass.when.expr) },
      maxPartitions: codeOf(placement.maxPartitions, print),
      minNodes: codeOf(placement.minNodes, print),
      staticOnly: codeOf(placement.staticOnly, print),
      allOrNothing: codeOf(placement.allOrNothing, print),
      composites: placement.composites,
      source: sourceOf(placement.place),
    },
    availability: pack.availability.map(({ when, says }) => ({
      when: print(when.expr),
      says,
      source: sourceOf(when.place),
    })),
    helpers: compileHelpers(pack.helpers, store),
    loader: pack.loader && compileLoader(pack.loader, print),
    modelRules: pack.modelRules.map((rule) => compileRule(rule, print)),
    notes: pack.notes.map((rule) => compileRule(rule, print)),
    precision: codeOf(pack.precision, print),
    evidence: pack.evidence.map(({ against, covers, ops }) => ({ against, covers, ops })),
    statements: [...statements.keys()],
    ops,
    mappings: pack.mappings && compileMappings(pack.mappings, pack.helpers, store),
    preparation: mapValues(pack.dialect.preparation, (each) => ({
      dynamic: codeOf(each.dynamic, print),
      precomputed: codeOf(each.precomputed, print),
      stateful: codeOf(each.stateful, print),
    })),
  };
}

function compileLoader({ when, release, place, ...tables }: Loader, print: Print): CompiledLoader {
  return { ...tables, when: print(when.expr), release: print(release), source: sourceOf(place) };
}

function statementsOf(
  { grants, rules, kernels, folds, demands }: OpRules,
  print: Print,
  helpers: Helpers,
): Statement[] {
  const mayApply = ({ when }: Rule | KernelCase): Code | undefined => {
    const known = when && onOpAndTarget(when.expr, helpers);
    return known && print(known);
  };
  return [
    ...grants.map((grant): Statement => ({ kind: "grant", targetCondition: codeOf(grant.targetCondition, print) })),
    ...rules.map((rule) => ({ ...compileRule(rule, print), mayApply: mayApply(rule) })),
    ...kernels.map(
      (kernel): Statement => ({
        kind: "kernel",
        ...textOf(kernel, print),
        mayApply: mayApply(kernel),
        use: kernel.use,
        when: print(kernel.when?.expr ?? bool(true)),
      }),
    ),
    ...folds.map(
      ({ targetCondition, when, follows, says }): Statement => ({
        kind: "fold",
        targetCondition: codeOf(targetCondition, print),
        when: print(when?.expr ?? bool(true)),
        follows,
        says,
      }),
    ),
    ...demands.map(
      ({ targetCondition, requirement, value }): Statement => ({
        kind: "demand",
        targetCondition: codeOf(targetCondition, print),
        requirement,
        value: print(value.expr),
      }),
    ),
  ];
}

function textOf({ id, targetCondition, says, fix, place, found }: Rule | KernelCase, print: Print): CompiledText {
  const name = id.slice(id.lastIndexOf("/") + 1);
  return {
    name,
    targetCondition: codeOf(targetCondition, print),
    says,
    fix,
    source: sourceOf(place),
    found: found.map(({ label, expr }) => [label, print(expr)]),
  };
}

function compileRule(rule: Rule, print: Print): CompiledRule {
  const { when, check, needs, effect } = rule;
  const owner = rule.id.split("/")[1];
  return {
    kind: "rule",
    ...textOf(rule, print),
    owner: owner === "all" || owner === "model" ? owner : undefined,
    holds: print(when ? joined("or", [call("not", BOOL, when.expr), check.expr]) : check.expr),
    when: codeOf(when, print),
    saysOnTarget: rule.saysOnTarget && print(rule.saysOnTarget),
    advice: rule.advice,
    types: rule.types?.map(({ operands, when, ofTarget }) => ({
      operands,
      targetCondition: ofTarget ? codeOf(when, print) : undefined,
    })),
    needs: needs.length > 0 ? needs : undefined,
    effect,
    flexPack: rule.flexPack,
    ofLoader: rule.ofLoader,
  };
}
