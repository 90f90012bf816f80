/** Turns a pack's statements into the matrix's rules, each distinct one once. */
import { descendants } from "../../language/expression/expr.js";
import type { Formula, Rule as PackRule, Place, TypeRow } from "../../language/pack/pack.js";
import type { Definition, Location, Rule } from "../../language/schema/matrix.generated.js";
import type { StatedRule } from "./outcome.js";

export type Locate = (place: Place) => Location;

/** `prefix` is `<pack>/<op>`, under which reports name a kernel case even if it is shared. */
export function describeRule(
  statement: StatedRule,
  prefix: string,
  locate: Locate,
  targetsOf: (row: TypeRow) => number[],
): Rule {
  const { says, targetCondition, when, place } = statement;
  const rule: Partial<PackRule> = "check" in statement ? statement : {};
  const written = rule.types ? rule.types.map((row) => row.when) : [rule.check];
  const formulas = [targetCondition, when, ...written].filter((formula) => formula !== undefined);
  const common = {
    shared: rule.id?.split("/")[1] === "all",
    says,
    scope: targetCondition?.text,
    when: when?.text,
    lets: letsOf(formulas),
    helpers: helpersOf(formulas),
    source: locate(place),
    citations: rule.citations ?? [],
  };
  if ("follows" in statement) return { id: `${prefix}/fold`, kind: "fold", ...common };
  const { id, fix } = statement;
  if ("use" in statement)
    return { id: prefix + id.slice(id.lastIndexOf("/")), kind: "kernel", use: statement.use, fix, ...common };
  const { effect, check, types, explains } = statement;
  return {
    id,
    kind: effect ? "hazard" : "check",
    effect,
    fix,
    explains,
    check: types ? undefined : check.text,
    types: types?.map((row) => ({ operands: row.operands, when: row.when?.text, targets: targetsOf(row) })),
    ...common,
  };
}

export function letsOf(formulas: Formula[]): Definition[] {
  const used = new Map<string, string>();
  for (const { expr, lets = [] } of formulas)
    for (let outer = expr; outer.kind === "bind"; outer = outer.body) {
      const { name } = outer;
      const text = lets.findLast((each) => each.name === name)?.text;
      if (text !== undefined) used.set(name, text);
    }
  return [...used].map(([name, text]) => ({ name, text }));
}

function helpersOf(formulas: Formula[]): string[] {
  const terms = formulas.flatMap(({ expr }) => descendants(expr));
  return [...new Set(terms.flatMap((term) => (term.kind === "helper" ? [term.name] : [])))];
}

export class RuleList {
  readonly rules: Rule[] = [];
  private readonly indices = new Map<string, number>();

  add(rule: Rule): number {
    const key = JSON.stringify(rule);
    const index = this.indices.get(key) ?? this.rules.push(rule) - 1;
    this.indices.set(key, index);
    return index;
  }
}
