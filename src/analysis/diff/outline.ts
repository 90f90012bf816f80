/** What a pack says of one op, or of the model, on one target: the parts that two packs can be compared by. */
import type { ExtensionId } from "../../language/mapping/mapping.js";
import type { Pack, Rule, Target } from "../../language/pack/pack.js";
import { isFormula } from "../formulas.js";
import type { Logic, Term } from "../logic.js";
import { Simplifier } from "../simplify.js";

export const WHOLE_MODEL = "model";

export interface Outline {
  granted: Term;
  /** Without those that can never fail. */
  rules: { rule: Rule; holds: Term; types?: Map<string, Set<string>> }[];
  /** Other things that can differ, by their name in a sentence. */
  aspects: Map<string, Term>;
  /** Extension IDs and operation codes, by their name in a sentence. */
  ids: Map<string, Term>;
}

/** Keys that say nothing of what the backend does. */
const WORDING = new Set(["place", "says", "fix", "found", "id", "message", "citations"]);

export function outline(logic: Logic, pack: Pack, subject: string, target: Target): Outline {
  const entry = pack.ops.get(subject);
  const simplifier = new Simplifier(logic, pack, target, entry?.op);
  const logicOf = (part: unknown): Term => {
    if (typeof part !== "object" || part === null) return logic.value(part ?? null);
    if (isFormula(part)) return simplifier.of(part);
    if ("kind" in part && part.kind === "if" && "test" in part && "yes" in part && "no" in part) {
      const test = logicOf(part.test);
      if (test.op === "value") return logicOf(test.value ? part.yes : part.no);
    }
    const pairs =
      part instanceof Map
        ? [...part]
        : Object.entries(part).filter(([key, value]) => !WORDING.has(key) && value !== undefined);
    return logic.term(`{${pairs.map(([key]) => key)}}`, ...pairs.map(([, value]) => logicOf(value)));
  };
  const applying = <T extends Parameters<Simplifier["guard"]>[0]>(list: T[] = []): Term =>
    logicOf(list.filter((each) => simplifier.guard(each) !== logic.no));
  const { mappings, placement } = pack;
  const aspects =
    subject === WHOLE_MODEL
      ? {
          placement: logicOf(placement),
          availability: logic.or(...pack.availability.map(({ when }) => simplifier.of(when))),
          "operand conversions": logicOf(mappings?.conversions),
          "exported function": logicOf(mappings?.entry),
        }
      : {
          mapping: logicOf(mappings?.ops.get(subject)),
          "choice of kernel": applying(entry?.kernels),
          folding: applying(entry?.folds),
          requirements: applying(entry?.demands),
        };
  const rules = (subject === WHOLE_MODEL ? pack.modelRules : (entry?.rules ?? [])).map((rule) => ({
    rule,
    holds: simplifier.holds(rule),
    types: acceptedTypes(rule, simplifier),
  }));
  return {
    granted:
      subject === WHOLE_MODEL
        ? logic.yes
        : logic.or(...(entry?.grants ?? []).map(({ targetCondition }) => simplifier.of(targetCondition))),
    rules: rules.filter(({ holds }) => holds !== logic.yes),
    aspects: new Map(Object.entries(aspects)),
    ids: new Map(subject === WHOLE_MODEL ? idsOf(pack, simplifier) : []),
  };
}

/** By operand, the types of all rows that can apply. An operand that some row leaves free is left out. */
function acceptedTypes({ types }: Rule, simplifier: Simplifier): Map<string, Set<string>> | undefined {
  const rows = types?.filter(({ when }) => simplifier.of(when) !== simplifier.logic.no);
  const names = Object.keys(rows?.[0]?.operands ?? {}).filter((name) => rows?.every(({ operands }) => operands[name]));
  return rows && new Map(names.map((name) => [name, new Set(rows.flatMap(({ operands }) => operands[name] ?? []))]));
}

function* idsOf({ mappings }: Pack, simplifier: Simplifier): Generator<[string, Term]> {
  const { logic } = simplifier;
  const idOf = (cases: ExtensionId): Term =>
    cases.reduceRight((otherwise, { id, when }) => {
      const test = simplifier.of(when);
      return test === logic.no
        ? otherwise
        : test === logic.yes
          ? logic.value(id)
          : logic.term("if", test, logic.value(id), otherwise);
    }, logic.value(null));
  for (const [extension, { operands, operations }] of mappings?.extensions ?? []) {
    for (const [name, cases] of operands) yield [`operand ${name} of ${extension}`, idOf(cases)];
    for (const [name, cases] of operations) yield [`operation ${name} of ${extension}`, idOf(cases)];
  }
  for (const [name, { code }] of mappings?.operations ?? [])
    if (code !== undefined) yield [`operation ${name}`, logic.value(code)];
  for (const [name, { code }] of mappings?.types ?? [])
    if (code !== undefined) yield [`operand type ${name}`, logic.value(code)];
}

/** All the terms of an outline, for telling whether two are the same and which parameters they read. */
export function termsOf({ granted, rules, aspects, ids }: Outline, logic: Logic): Term {
  const named = (map: Map<string, Term>): Term[] => [...map].map(([name, term]) => logic.term(name, term));
  return logic.term(
    "outline",
    granted,
    ...rules.map(({ rule, holds }) => logic.term(rule.effect ?? "check", holds)),
    ...named(aspects),
    ...named(ids),
  );
}
