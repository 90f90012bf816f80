/** Turns what is known of an op into rules as a pack states them. */
import type { Specimen } from "../../probes/spec.js";
import { samplesOf, smallestOf } from "../examples.js";
import { allOf, slug } from "../features/feature.js";
import { meets, refuses, type Test } from "../hypothesis.js";
import type { Knowledge, LearnedRule, Region } from "../knowledge.js";
import type { Sample } from "../sampler.js";
import { conditionOf, featureOf, fixFor, literalsOf, sentence, wordsOf } from "./wording.js";

export type TypeRow = Record<string, string | string[]>;

/** One rule. Those with equal bodies are one rule of several ops. */
export interface Statement {
  knowledge: Knowledge;
  name: string;
  body: { types: TypeRow[] } | { maxVersion: number } | { when?: string; check: string; says: string; fix: string };
  passing?: Specimen;
  failing?: Specimen;
  /** `unknown` for a region that no rule explains. */
  failsAs: "unsupported" | "unknown";
}

export interface Conclusion {
  knowledge: Knowledge;
  rules: LearnedRule[];
  regions: Region[];
}

/** The first feature of an op is the type of its main operand. */
const isOnMainType = ({ feature }: Test): boolean => feature === 0;

export function statementsOf({ knowledge, rules, regions }: Conclusion): Statement[] {
  const { sampler } = knowledge;
  const isSure = (sample: Sample): boolean => !regions.some(({ tests }) => meets(tests, sampler.valuesOf(sample)));
  const shown = (rule: LearnedRule): Pick<Statement, "knowledge" | "passing" | "failing" | "failsAs"> => ({
    knowledge,
    passing: smallestOf(sampler, samplesOf(knowledge, rule, "passing").filter(isSure)),
    failing: smallestOf(sampler, samplesOf(knowledge, rule, "failing")),
    failsAs: "unsupported",
  });
  const main = rules.find(({ guards, check }) => guards.length === 0 && isOnMainType(check));
  const isTabular = ({ guards, check }: LearnedRule): boolean =>
    featureOf(sampler.reader, check).typeOf !== undefined && guards.every(isOnMainType);
  const tabular = main ? rules.filter(isTabular) : [];
  const others = mergedByType(rules.filter((rule) => !tabular.includes(rule)));
  return [
    ...(main ? [{ ...shown(main), name: "types", body: { types: rowsOf(knowledge, main, tabular) } }] : []),
    ...others.map((rule) => ({ ...shown(rule), ...ruleOf(knowledge, rule) })),
    ...regions.map((region) => unknownIn(knowledge, region)),
  ];
}

/** Rules that differ only in the type that they are for become one. */
function mergedByType(rules: LearnedRule[]): LearnedRule[] {
  const merged = new Map<string, LearnedRule>();
  for (const rule of rules) {
    const [guard, ...more] = rule.guards;
    const key = JSON.stringify([
      rule.check,
      guard?.form === "oneOf" && isOnMainType(guard) ? more : rule.guards,
      !guard,
    ]);
    const twin = merged.get(key);
    const values = [...(twin?.guards[0]?.values ?? []), ...(guard?.values ?? [])];
    merged.set(key, twin && guard ? { ...twin, guards: [{ ...guard, values }, ...more] } : rule);
  }
  return [...merged.values()].sort((a, b) => a.guards.length - b.guards.length || a.check.feature - b.check.feature);
}

/** A row for each type of the main operand, with what the rules leave of the others' types. Equal rows are joined. */
function rowsOf({ sampler: { reader } }: Knowledge, main: LearnedRule, rules: LearnedRule[]): TypeRow[] {
  const rows = new Map<string, Record<string, string[]>>();
  const operandOf = (test: Test): string => featureOf(reader, test).typeOf as string;
  const inOrder = rules.filter((rule) => rule !== main).sort((a, b) => a.check.feature - b.check.feature);
  for (const type of main.check.values) {
    const others: Record<string, string[]> = {};
    for (const { check } of inOrder.filter(({ guards }) => meets(guards, Float32Array.of(type)))) {
      const types = literalsOf(reader, check);
      others[operandOf(check)] = types.filter((each) => others[operandOf(check)]?.includes(each) ?? true);
    }
    const [key, name] = [JSON.stringify(others), operandOf(main.check)];
    rows.set(key, { [name]: [...(rows.get(key)?.[name] ?? []), reader.spell(type)].sort(), ...others });
  }
  const written = [...rows.values()].map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, types]) => [name, types.length > 1 ? types : `${types}`])),
  );
  return written.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b), "en"));
}

/** What must hold for the test's feature to have a value, as far as some accepted probe lacks it. */
function precondition({ sampler, accepted }: Knowledge, test: Test, under: Test[]): string | undefined {
  const lacks = (sample: Sample): boolean => {
    const values = sampler.valuesOf(sample);
    return Number.isNaN(values[test.feature]) && meets(under, values);
  };
  return accepted.some(lacks) ? featureOf(sampler.reader, test).when : undefined;
}

function guardsOf(knowledge: Knowledge, guards: Test[]): (string | undefined)[] {
  return guards.flatMap((guard, index) => [
    precondition(knowledge, guard, guards.slice(0, index)),
    conditionOf(knowledge.sampler.reader, guard),
  ]);
}

export function ruleOf(knowledge: Knowledge, { guards, check }: LearnedRule): Pick<Statement, "name" | "body"> {
  const { reader } = knowledge.sampler;
  const feature = featureOf(reader, check);
  if (feature.expr === "node.version" && guards.length === 0)
    return { name: "version", body: { maxVersion: check.values[0] as number } };
  const when = allOf(...guardsOf(knowledge, guards), precondition(knowledge, check, guards));
  const premise = guards.map((guard) => wordsOf(reader, guard)).join(" and ");
  const types = guards.flatMap((guard) =>
    isOnMainType(guard) && guard.form === "oneOf" ? literalsOf(reader, guard) : [],
  );
  const suffix = { multipleOf: "multiple", atLeast: "minimum" }[check.form as string];
  return {
    name: slug([types.length === 1 ? types[0] : "", feature.name, suffix].join(" ")),
    body: {
      ...(when ? { when } : {}),
      check: conditionOf(reader, check),
      says: sentence(`${premise && `if ${premise}, `}${wordsOf(reader, check)}`),
      fix: fixFor(feature, check),
    },
  };
}

function unknownIn(knowledge: Knowledge, { tests, samples }: Region): Statement {
  const { sampler } = knowledge;
  const when = allOf(...guardsOf(knowledge, tests));
  const where = tests.length > 0 ? ` where ${tests.map((test) => wordsOf(sampler.reader, test)).join(" and ")}` : "";
  const hung = samples.every(({ answer }) => answer === "hung");
  const says = `The backend ${hung ? "gave no answer for" : "refused"} some nodes${where}, and no rule explains which.`;
  return {
    knowledge,
    name: "unexplained",
    body: { ...(when ? { when } : {}), check: "undecided", says, fix: "None is known. Try the model on the backend." },
    failing: smallestOf(sampler, samples),
    failsAs: "unknown",
  };
}

const RIVAL_COST = 0.7;

/** Of the features that would do for a rule, picks the one that most ops can use, so that it is stated once. */
export function harmonize(conclusions: Conclusion[]): void {
  const choices = conclusions.flatMap(({ knowledge, rules }) =>
    rules.map((rule, index) => {
      const rivals = rivalsOf(knowledge, rule).map(
        (each) => [JSON.stringify(ruleOf(knowledge, each).body), each] as const,
      );
      return { rules, index, rivals: new Map(rivals) };
    }),
  );
  const uses = new Map<string, number>();
  for (const { rivals } of choices) for (const key of rivals.keys()) uses.set(key, (uses.get(key) ?? 0) + 1);
  for (const { rules, index, rivals } of choices) {
    const [best] = [...rivals].sort(([a], [b]) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
    if (best) rules[index] = best[1];
  }
}

/** The rule itself, and then the same check of each other feature that no probe tells from it. */
function rivalsOf({ sampler, accepted }: Knowledge, rule: LearnedRule): LearnedRule[] {
  const { features } = sampler.reader;
  const own = featureOf(sampler.reader, rule.check);
  if (own.kind === "choice" || own.kind === "flag") return [rule];
  const topic = (name: string): string | undefined => name.split("-").at(-1);
  const rivals = features.flatMap((feature, index): LearnedRule[] => {
    const fits = feature !== own && feature.cost <= own.cost + RIVAL_COST && topic(feature.name) === topic(own.name);
    if (!fits || (feature.forEach && rule.check.form !== "atMost")) return [];
    const rival = { ...rule, check: { ...rule.check, feature: index } };
    const isRefused = (sample: Sample): boolean => refuses(rival, sampler.valuesOf(sample));
    return rule.witnesses.every(isRefused) && !accepted.some(isRefused) ? [rival] : [];
  });
  return [rule, ...rivals];
}
