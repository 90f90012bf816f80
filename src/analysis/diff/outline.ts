/** What a pack says of one op, or of the model, on one target: the parts that two packs can be compared by. */
import type { ExtensionId } from "../../language/mapping/mapping.js";
import type { Fold, Loader, Pack, Rule, Target } from "../../language/pack/pack.js";
import { closestPattern, isCustomOp } from "../../model/op-pattern.js";
import { isFormula } from "../formulas.js";
import { Logic, type Term } from "../logic.js";
import { Simplifier } from "../simplify.js";

export const WHOLE_MODEL = "model";

export interface Outline {
  subject: string;
  /** Where the backend knows the op, or for the model where it is part of the build. */
  granted: Term;
  /** Without those that can never fail. */
  rules: { rule: Rule; holds: Term; types?: Map<string, Set<string>> }[];
  /** A folded node passes without its rules, and makes other nodes' operands constant. */
  folds: Term;
  /** By the keys of `placement`. */
  placement: Map<string, Term>;
  /** For the model: the place in its table of the runtime that must load a file, or `null` if none must. */
  runtime: Term;
  /** Other things that can differ, by their name in a sentence. */
  aspects: Map<string, Term>;
  /** Extension IDs and operation codes, by their name in a sentence. */
  ids: Map<string, Term>;
}

/** Keys that say nothing of what the backend does. */
const WORDING = new Set(["place", "says", "fix", "found", "id", "message", "citations"]);

/** Makes each outline once. They share one `Logic`, so that their terms can be compared. */
export class Outlines {
  readonly logic = new Logic({ threeValued: true });
  private readonly known = new Map<Pack, Map<string, Outline>>();

  of(pack: Pack, subject: string, target: Target): Outline {
    const ofPack = this.known.get(pack) ?? new Map<string, Outline>();
    const key = JSON.stringify([subject, target]);
    if (!ofPack.has(key)) this.known.set(pack, ofPack.set(key, outline(this.logic, pack, subject, target)));
    return ofPack.get(key) as Outline;
  }
}

function outline(logic: Logic, pack: Pack, subject: string, target: Target): Outline {
  // A custom op that this pack does not name has the rules of its closest prefix.
  const key = isCustomOp(subject) ? closestPattern(subject, Object.fromEntries(pack.ops)) : subject;
  const entry = pack.ops.get(key ?? subject);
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
          "operand conversions": logicOf(mappings?.conversions),
          "exported function": logicOf(mappings?.entry),
        }
      : {
          mapping: logicOf([
            mappings?.ops.get(key ?? subject),
            mappings?.fusions.filter(({ ops }) => ops.flat().includes(key ?? subject)),
          ]),
          "choice of kernel": applying(entry?.kernels),
          requirements: applying(entry?.demands),
        };
  const isModel = subject === WHOLE_MODEL;
  const ways = isModel ? pack.availability.map(({ when }) => when) : entry?.grants.map((each) => each.targetCondition);
  const granted =
    isModel && ways?.length === 0
      ? logic.yes
      : logic.or(...(ways ?? []).map((way) => logic.isTrue(simplifier.of(way))));
  const settings = Object.entries(isModel ? placement : {}).filter(([name, value]) => !WORDING.has(name) && value);
  return {
    subject,
    granted,
    rules: rulesOf(isModel ? pack.modelRules : (entry?.rules ?? []), simplifier),
    folds: foldsOf(entry?.folds ?? [], granted, simplifier),
    placement: new Map(settings.map(([name, value]) => [name, logicOf(value)])),
    runtime: runtimeOf(isModel ? pack.loader : undefined, simplifier),
    aspects: new Map(Object.entries(aspects)),
    ids: new Map(subject === WHOLE_MODEL ? idsOf(pack, simplifier) : []),
  };
}

function rulesOf(rules: Rule[], simplifier: Simplifier): Outline["rules"] {
  const { logic } = simplifier;
  // Where the rules of a name hold up those that need them. A failed check is left out, since it refuses the node anyway.
  const unmet = new Map<string, Term>();
  const outlined = rules.map((rule) => {
    const [exists, holds] = [simplifier.guard({ ...rule, when: undefined }), simplifier.holds(rule)];
    const skipped = logic.or(...rule.needs.map((name) => unmet.get(name) ?? logic.no));
    const warns = rule.effect ? logic.not(logic.isTrue(holds)) : logic.no;
    unmet.set(rule.name, logic.or(unmet.get(rule.name) ?? logic.no, logic.and(exists, skipped), warns));
    return { rule, holds: logic.or(skipped, holds), types: acceptedTypes(rule, simplifier) };
  });
  return outlined.filter(({ holds }) => holds !== logic.yes);
}

function runtimeOf(loader: Loader | undefined, simplifier: Simplifier): Term {
  const { logic } = simplifier;
  const applies = loader ? logic.isTrue(simplifier.of(loader.when)) : logic.no;
  if (!loader || applies === logic.no) return logic.value(null);
  const release = simplifier.of({ ...loader.when, expr: loader.release });
  return applies === logic.yes ? release : logic.term("if", applies, release, logic.value(null));
}

function foldsOf(folds: Fold[], granted: Term, simplifier: Simplifier): Term {
  const { logic } = simplifier;
  const cases = folds.map((fold) => logic.term(fold.follows, logic.and(granted, simplifier.guard(fold))));
  return logic.term("folds", ...cases.filter(({ args }) => args[0] !== logic.no));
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
export function termsOf({ granted, rules, folds, placement, runtime, aspects, ids }: Outline, logic: Logic): Term {
  const named = (map: Map<string, Term>): Term[] => [...map].map(([name, term]) => logic.term(name, term));
  return logic.term(
    "outline",
    granted,
    ...rules.map(({ rule, holds }) => logic.term(rule.effect ?? "check", holds)),
    folds,
    runtime,
    ...named(placement),
    ...named(aspects),
    ...named(ids),
  );
}
