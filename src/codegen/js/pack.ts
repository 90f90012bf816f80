/** Prints a typed pack as the JSON that the engine runs. */
import type { CompiledPack, CompiledRule, CompiledText, Statement } from "../../engine/compiled.js";
import { call, joined } from "../../language/build.js";
import { BOOL } from "../../language/expr.js";
import type { Formula, KernelCase, OpRules, Pack, Place, Rule } from "../../language/pack.js";
import { printCode } from "./expression.js";

const ALWAYS = "return true";

const sourceOf = ({ file, line }: Place): string => `${file}:${line}`;
const codeOf = (formula: Formula | undefined): string | undefined => formula && printCode(formula.expr);

export const mapValues = <T, R>(map: Map<string, T>, convert: (value: T) => R): Record<string, R> =>
  Object.fromEntries([...map].map(([key, value]) => [key, convert(value)]));

export function compileHelpers(helpers: Pack["helpers"]): CompiledPack["helpers"] {
  return mapValues(helpers, ({ body, parameters }) =>
    printCode(
      body.expr,
      parameters.map(({ name }) => name),
    ),
  );
}

export function compilePack(pack: Pack): CompiledPack {
  const { id, name, scope, parameters, requirements, advice, placement } = pack;
  const statements = new Map<string, number>();
  const indexOf = (statement: Statement): number => {
    const text = JSON.stringify(statement);
    if (!statements.has(text)) statements.set(text, statements.size);
    return statements.get(text) as number;
  };
  const ops = mapValues(pack.ops, (op) => statementsOf(op).map(indexOf));
  return {
    id,
    extends: pack.extends,
    site: pack.site,
    name,
    scope,
    parameters,
    requirements,
    advice,
    source: sourceOf(pack.place),
    placement: {
      kind: placement.kind,
      maxPartitions: codeOf(placement.maxPartitions),
      minNodes: codeOf(placement.minNodes),
      staticOnly: codeOf(placement.staticOnly),
      source: sourceOf(placement.place),
    },
    availability: pack.availability.map(({ when, says }) => ({
      when: printCode(when.expr),
      says,
      source: sourceOf(when.place),
    })),
    helpers: compileHelpers(pack.helpers),
    modelRules: pack.modelRules.map(compileRule),
    evidence: pack.evidence.map(({ against, covers, ops }) => ({ against, covers, ops })),
    statements: [...statements.keys()],
    ops,
    preparation: mapValues(pack.preparation, (each) => ({
      dynamic: codeOf(each.dynamic),
      precomputed: codeOf(each.precomputed),
      stateful: codeOf(each.stateful),
    })),
  };
}

function statementsOf({ grants, rules, kernels, folds, demands }: OpRules): Statement[] {
  return [
    ...grants.map((grant): Statement => ({ kind: "grant", scope: codeOf(grant.scope) })),
    ...rules.map(compileRule),
    ...kernels.map(
      (kernel): Statement => ({
        kind: "kernel",
        ...textOf(kernel),
        use: kernel.use,
        when: codeOf(kernel.when) ?? ALWAYS,
      }),
    ),
    ...folds.map(
      ({ scope, when, follows, says }): Statement => ({
        kind: "fold",
        scope: codeOf(scope),
        when: codeOf(when) ?? ALWAYS,
        follows,
        says,
      }),
    ),
    ...demands.map(
      ({ scope, requirement, value }): Statement => ({
        kind: "demand",
        scope: codeOf(scope),
        requirement,
        value: printCode(value.expr),
      }),
    ),
  ];
}

function textOf({ id, scope, says, fix, place, found }: Rule | KernelCase): CompiledText {
  const name = id.slice(id.lastIndexOf("/") + 1);
  return {
    name,
    scope: codeOf(scope),
    says,
    fix,
    source: sourceOf(place),
    found: found.map(({ label, expr }) => [label, printCode(expr)]),
  };
}

function compileRule(rule: Rule): CompiledRule {
  const { when, check, needs, effect } = rule;
  const owner = rule.id.split("/")[1];
  return {
    kind: "rule",
    ...textOf(rule),
    owner: owner === "all" || owner === "model" ? owner : undefined,
    holds: printCode(when ? joined("or", [call("not", BOOL, when.expr), check.expr]) : check.expr),
    when: codeOf(when),
    saysOnTarget: rule.saysOnTarget && printCode(rule.saysOnTarget),
    needs: needs.length > 0 ? needs : undefined,
    effect,
  };
}
