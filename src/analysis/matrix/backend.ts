/** One pack as a column of the matrix. */

import { BUILT_IN_RULES, builtInRuleId } from "../../engine/built-in-rules.js";
import { typeName } from "../../language/expression/expr.js";
import type { Example, OpRules, Pack, Target } from "../../language/pack/pack.js";
import type * as Data from "../../language/schema/matrix.generated.js";
import { withMappingRules } from "../mapping-gaps.js";
import { Judge, type Judgement, type OpJudgement, type StatedRule } from "./outcome.js";
import type { Premises } from "./partial-evaluator.js";
import { extensionsOf, pictureOf } from "./picture.js";
import { describeRule, type Locate, RuleList } from "./rules.js";
import { type Survey, type Surveyed, surveyTargets, versionParameter, versionsOf } from "./targets.js";

/** A pack, with what the matrix needs to know of it from elsewhere. */
export interface Column {
  pack: Pack;
  locate: Locate;
  /** As the engine has them: the key of `pack.ops` that applies to an op, and the advice for an op that is refused. */
  keyOf(op: string): string;
  adviceFor(op: string): string;
  evidenceFor(target: Target, key: string): string;
}

export interface MatrixRow {
  name: string;
  typed: Premises["typed"];
}

interface Findings extends Survey {
  judge: Judge;
  ops: Map<string, OpJudgement>;
  extensionIds: (number | null)[];
}

export function describeBackend(given: Column, rows: MatrixRow[], types: string[]): Data.Backend {
  const column = { ...given, pack: withMappingRules(given.pack) };
  const { pack, locate } = column;
  const extensions = extensionsOf(pack.mappings);
  const judges = rows.map((row) => [row.name, judgeOfRow(column, row, types)] as const);
  const targets = surveyTargets(pack, (target): Findings => {
    const judge = new Judge(pack, target);
    const ops = new Map(
      judges.map(([name, judgeOn]) => {
        const { read, judgement } = judgeOn(judge);
        for (const parameter of read) judge.read.add(parameter);
        return [name, judgement];
      }),
    );
    const extensionIds = extensions.map(
      ({ cases }) => cases.find(({ when }) => judge.onTarget.always(when))?.id ?? null,
    );
    return { read: judge.read, judge, ops, extensionIds };
  });
  const defaultTarget = targets.findIndex(({ isDefault }) => isDefault);
  const home = targets[defaultTarget] as Surveyed<Findings>;
  const axis = versionParameter(pack, home.survey);
  const versions = versionsOf(targets, defaultTarget, axis);
  const list = new RuleList();
  const ops = rows.map(({ name }): [string, Data.Support] => {
    const lastWithout = versions.findLastIndex(({ survey }) => survey.ops.get(name)?.any.status === "unsupported");
    const since = lastWithout < 0 ? undefined : versions[lastWithout + 1]?.parameters[axis as string];
    return [name, { ...describeSupport(column, name, targets, list), since: since?.toString() }];
  });
  return {
    ...describePack(pack, locate),
    versionParameter: axis,
    targets: targets.map(({ spec, name, label, parameters }) => ({ spec, name, label, parameters })),
    defaultTarget,
    extensions: extensions.map(({ cases, ...named }, i) => ({
      ...named,
      source: locate(cases[0]?.place ?? pack.place),
      ids: targets.map(({ survey }) => survey.extensionIds[i] ?? null),
    })),
    rules: list.rules,
    ops: Object.fromEntries(ops),
  };
}

/** Judges an op once for all the targets that agree on the parameters which its rules reach. */
function judgeOfRow(
  { pack, keyOf }: Column,
  { name, typed }: MatrixRow,
  types: string[],
): (on: Judge) => Survey & { judgement: OpJudgement } {
  const known: { judge: Judge; read: Set<string>; judgement: OpJudgement }[] = [];
  return ({ target, available }) => {
    const fits = ({ judge, read }: (typeof known)[number]): boolean =>
      judge.available === available && [...read].every((each) => judge.target[each] === target[each]);
    const found = known.find(fits);
    if (found) return found;
    const judge = new Judge(pack, target);
    const made = { judge, read: judge.read, judgement: judge.judge(pack.ops.get(keyOf(name)), typed, types) };
    known.push(made);
    return made;
  };
}

function describeSupport(column: Column, op: string, targets: Surveyed<Findings>[], list: RuleList): Data.Support {
  const { pack, locate } = column;
  const key = column.keyOf(op);
  const entry = pack.ops.get(key);
  const indices = new Map(
    statementsOf(entry).map((statement) => {
      const rule = describeRule(statement, `${pack.id}/${key}`, locate, (row) =>
        targets.flatMap(({ survey }, i) => (survey.judge.admits(row, key) ? [i] : [])),
      );
      return [statement, list.add(rule)];
    }),
  );
  const numbered = (judgement: Judgement): Data.Outcome => ({
    ...judgement,
    rules: judgement.rules.map((statement) => indices.get(statement) as number),
  });
  const cells = targets.map(({ survey, parameters }): Data.Cell => {
    const { any, byType } = survey.ops.get(op) as OpJudgement;
    return {
      ...numbered(any),
      evidence: column.evidenceFor(parameters, key),
      byType: Object.fromEntries([...byType].map(([type, judgement]) => [type, numbered(judgement)])),
    };
  });
  return {
    source: locate(entry?.grants[0]?.place ?? pack.place),
    advice: (cells.some(({ status }) => status === "unsupported") && column.adviceFor(op)) || undefined,
    rules: [...indices.values()],
    cells,
    mapping: entry?.grants.length ? pictureOf(pack.mappings, key) : undefined,
    examples: entry?.examples.map((example) => describeExample(example, pack)) ?? [],
  };
}

/** The rules of an op that nothing grants can never run. */
const statementsOf = (entry: OpRules | undefined): StatedRule[] =>
  entry?.grants.length ? [...entry.rules, ...entry.folds, ...entry.kernels] : [];

function describeExample({ written, target, expect, rule }: Example, { parameters }: Pack): Data.Example {
  const show = (value: unknown): string => {
    if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
    if (value === null || typeof value !== "object") return String(value ?? "omitted");
    return Object.entries(value)
      .map(([name, inner]) => `${name} = ${show(inner)}`)
      .join(", ");
  };
  return {
    node: Object.fromEntries(Object.entries(written).map(([name, value]) => [name, show(value)])),
    target: Object.fromEntries(Object.entries(target).filter(([name, value]) => value !== parameters[name]?.default)),
    expect,
    rule,
  };
}

/** What is the same on every target. */
function describePack(pack: Pack, locate: Locate) {
  const { id, name, description: scope, placement, citations, device, caveat, deprecated, explains } = pack;
  return {
    id,
    name,
    scope,
    device,
    caveat,
    deprecated,
    explains,
    extends: pack.extends,
    placement: placement.kind,
    limits: (["maxPartitions", "minNodes", "staticOnly"] as const).flatMap((name) =>
      placement[name] ? [{ name, text: placement[name].text }] : [],
    ),
    source: locate(pack.place),
    parameters: Object.entries(pack.parameters).map(([name, parameter]) => ({ name, ...parameter })),
    availability: pack.availability.map(({ name, when, says, build }) => ({
      name,
      when: when.text,
      says,
      macro: build?.macro,
      linkopts: build?.linkopts ?? [],
    })),
    measurements: pack.evidence.map(({ name, against, method, parameters, models, agreement, changed }) => {
      const { wrongSupported, ...tallies } = agreement;
      return { name, against, method, parameters, models, tallies, wrongSupported, changedOps: changed };
    }),
    citations,
    helpers: [...pack.helpers.values()].map(({ name, parameters, body }) => {
      const list = parameters.map((each) => `${each.name}: ${typeName(each.type)}`).join(", ");
      return { name, signature: list ? `${name}(${list})` : name, text: body.text };
    }),
    builtInRules: builtInRulesOf(pack),
    modelRules: pack.modelRules.map((rule) => describeRule(rule, `${id}/model`, locate, () => [])),
  } satisfies Partial<Data.Backend>;
}

/** Those that concern a whole model or every op, and that the pack can meet. */
function builtInRulesOf({ id, placement, loader, parameters }: Pack): Data.Backend["builtInRules"] {
  const hasPartitions = placement.kind === "partition";
  const applies: Partial<Record<keyof typeof BUILT_IN_RULES, unknown>> = {
    availability: false,
    static: placement.staticOnly && placement.staticOnly.text !== "false",
    "all-or-nothing": placement.allOrNothing,
    "schema-version": hasPartitions || loader,
    "op-code": loader,
    complete: loader,
    "subgraph-name": hasPartitions && loader,
    release: Object.values(parameters).some(({ releases }) => releases),
  };
  return (Object.keys(BUILT_IN_RULES) as (keyof typeof BUILT_IN_RULES)[])
    .filter((name) => "owner" in BUILT_IN_RULES[name] && (!(name in applies) || applies[name]))
    .map((name) => ({ id: builtInRuleId(id, name), says: BUILT_IN_RULES[name].says }));
}
