/** Says in words how two outlines of one op differ. */
import type { Rule } from "../../language/pack/pack.js";
import type { Logic, Term } from "../logic.js";
import { type Outline, WHOLE_MODEL } from "./outline.js";
import { placementChanges, runtimeChanges } from "./placement.js";

/** `reworked` is a change that could be proved neither to lose nothing nor to gain nothing. */
export type ChangeKind =
  "lost" | "tightened" | "reworked" | "id" | "gained" | "loosened" | "hazard" | "mapping" | "other";

export interface Difference {
  kind: ChangeKind;
  text: string;
}

type ChangeEntry = Outline["rules"][number];

const conditionOf = ({ when, check }: Rule): string => `${check.text}${when ? ` where ${when.text}` : ""}`;
const hex = (id: unknown): string => `0x${Number(id).toString(16).padStart(4, "0")}`;

export const LOSSES: readonly ChangeKind[] = ["lost", "tightened", "reworked"];
export const isLoss = ({ kind }: Difference): boolean => LOSSES.includes(kind);

export function differences(logic: Logic, before: Outline, after: Outline): Difference[] {
  const legal = ({ granted, rules }: Outline): Term =>
    logic.and(granted, ...rules.filter(({ rule }) => !rule.effect).map(({ holds }) => holds));
  const [was, is] = [legal(before), legal(after)];
  const isModel = before.subject === WHOLE_MODEL;
  const folding: Difference[] =
    before.folds === after.folds
      ? []
      : [{ kind: "reworked", text: "The folding changed, and with it the operands that count as constant." }];
  const never = (term: Term): boolean => logic.implies(term, logic.no);
  if (never(was))
    return never(is)
      ? folding
      : [{ kind: "gained", text: isModel ? "Now takes models." : "Now supported." }, ...folding];
  if (never(is)) {
    const ofModel = after.granted === logic.no ? "No longer part of the build." : "No longer takes any model.";
    return [{ kind: "lost", text: isModel ? ofModel : "No longer supported." }];
  }
  const aspects = [...after.aspects].filter(([name, term]) => term !== before.aspects.get(name));
  const ofGrant: Difference[] = logic.implies(was, after.granted)
    ? []
    : [{ kind: "reworked", text: "The condition on the target changed, and may no longer hold." }];
  return [
    ...ofGrant,
    ...pairRules(before, after).flatMap(([old, now]) =>
      (old ?? now)?.rule.effect ? hazardChange(old, now) : ruleChange(logic, [was, is], old, now),
    ),
    ...folding,
    ...placementChanges(logic, before.placement, after.placement),
    ...runtimeChanges(before.runtime, after.runtime),
    ...idChanges(before.ids, after.ids),
    ...aspects.map(
      ([name]): Difference => ({ kind: name === "mapping" ? name : "other", text: `The ${name} changed.` }),
    ),
  ];
}

/** Pairs rules by name, leaving out those whose logic the other side has under any name. */
function pairRules(before: Outline, after: Outline): [ChangeEntry | undefined, ChangeEntry | undefined][] {
  const only = (own: Outline, other: Outline): ChangeEntry[] =>
    own.rules.filter(
      ({ rule, holds }) => !other.rules.some((each) => each.holds === holds && each.rule.effect === rule.effect),
    );
  const [gone, come] = [only(before, after), new Set(only(after, before))];
  const pairs = gone.map((old): [ChangeEntry, ChangeEntry | undefined] => {
    const now = [...come].find(({ rule }) => rule.name === old.rule.name && !rule.effect === !old.rule.effect);
    if (now) come.delete(now);
    return [old, now];
  });
  return [...pairs, ...[...come].map((now): [undefined, ChangeEntry] => [undefined, now])];
}

function ruleChange(logic: Logic, [was, is]: [Term, Term], old?: ChangeEntry, now?: ChangeEntry): Difference[] {
  const keepsAll = !now || logic.implies(was, now.holds);
  const addsNone = !old || logic.implies(is, old.holds);
  if (keepsAll && addsNone) return [];
  const kind = keepsAll ? "loosened" : addsNone ? "tightened" : "reworked";
  if (old && now)
    return [{ kind, text: `${now.rule.name}: ${typeChange(old, now) ?? wordChange(old.rule, now.rule)}` }];
  const { name, says } = ((now ?? old) as ChangeEntry).rule;
  return [{ kind, text: `${name} is ${now ? "new" : "gone"}: ${says}` }];
}

function typeChange(old: ChangeEntry, now: ChangeEntry): string | undefined {
  const parts = [...(now.types ?? [])].flatMap(([operand, types]) => {
    const before = old.types?.get(operand) ?? types;
    const [added, removed] = [
      [...types].filter((type) => !before.has(type)),
      [...before].filter((type) => !types.has(type)),
    ];
    return [
      added.length > 0 && `${operand} may now be ${added.join(", ")}`,
      removed.length > 0 && `${operand} may no longer be ${removed.join(", ")}`,
    ];
  });
  return parts.some(Boolean) ? `${parts.filter(Boolean).join("; ")}.` : undefined;
}

function wordChange(old: Rule, now: Rule): string {
  if (old.says !== now.says) return `${now.says} Before: ${old.says}`;
  if (conditionOf(old) !== conditionOf(now)) return `${now.says} Now ${conditionOf(now)}; before, ${conditionOf(old)}.`;
  return `${now.says} A parameter, helper or let that it reads differs.`;
}

function hazardChange(old?: ChangeEntry, now?: ChangeEntry): Difference[] {
  const { name, says, effect } = ((now ?? old) as ChangeEntry).rule;
  return [
    { kind: "hazard", text: `${name} (${effect}) ${old && now ? "changed" : now ? "is new" : "is gone"}: ${says}` },
  ];
}

function idChanges(before: Outline["ids"], after: Outline["ids"]): Difference[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name): Difference[] => {
    const [old, now] = [before.get(name), after.get(name)];
    if (old === now) return [];
    if (!old) return [{ kind: "other", text: `The ${name} is new, with the ID ${hex(now?.value)}.` }];
    return [
      {
        kind: "id",
        text: now
          ? `The ID of the ${name} changed from ${hex(old.value)} to ${hex(now.value)}.`
          : `The ${name}, with the ID ${hex(old.value)}, is gone.`,
      },
    ];
  });
}
