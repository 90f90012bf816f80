/** A kernel case, mapping alternative or extension ID that an earlier one always takes first. */
import type { Step } from "../../language/mapping/mapping.js";
import type { Formula, Place, Stated } from "../../language/pack/pack.js";
import { partsOf } from "../formulas.js";
import { byPlace, error, type Lint, type LintInput, onEveryTarget } from "./lint.js";

type Alternative = Stated & { when?: Formula };
type OrderedCase = Step & { kind: "if" };

const MAX_ALTERNATIVES = 64;
const isChoice = (value: object): value is OrderedCase => "kind" in value && value.kind === "if";

/** `if a, else if b, else c` as the list a, b, c. */
function chainOf(step: OrderedCase): Alternative[] {
  const chain: Alternative[] = [];
  let rest: Step | undefined = step;
  for (; rest?.kind === "if"; rest = rest.no.length === 1 ? rest.no[0] : undefined)
    chain.push({ when: rest.test, place: rest.test.place });
  return rest && rest.kind !== "fail" && "place" in rest ? [...chain, { place: rest.place }] : chain;
}

function choicesOf({ pack }: LintInput): { op?: string; alternatives: Alternative[] }[] {
  const ids = [...(pack.mappings?.extensions.values() ?? [])].flatMap(({ operands, operations }) => [
    ...operands.values(),
    ...operations.values(),
  ]);
  return [
    ...[...pack.ops.values()].map(({ op, kernels }) => ({ op, alternatives: kernels })),
    ...[...(pack.mappings?.ops ?? [])].flatMap(([op, { steps }]) => {
      const choices = partsOf(steps, isChoice);
      const later = new Set(choices.flatMap(({ no }) => (no.length === 1 ? no : [])));
      return choices.filter((choice) => !later.has(choice)).map((choice) => ({ op, alternatives: chainOf(choice) }));
    }),
    ...ids.map((cases) => ({ alternatives: cases.flatMap(({ when }) => (when ? { when, place: when.place } : [])) })),
  ];
}

export const shadowedAlternatives: Lint = (subject) => {
  const { logic } = subject;
  const uses = choicesOf(subject).flatMap(({ op, alternatives }) =>
    alternatives.slice(0, MAX_ALTERNATIVES).map((own, i): { place: Place; first?: Place } => {
      const earlier = alternatives.slice(0, i);
      const formulas = [own, ...earlier].flatMap(({ targetCondition, when }) => [targetCondition, when]);
      const hiddenBy = (others: Alternative[]): boolean =>
        onEveryTarget(
          subject,
          formulas,
          (each) => logic.implies(each.guard(own), logic.or(...others.map((other) => each.guard(other)))),
          op,
        );
      // One that could never apply anyway is another lint's business.
      const shadowed = i > 0 && hiddenBy(earlier) && !hiddenBy([]);
      return {
        place: own.place,
        first: shadowed ? (earlier.find((other) => hiddenBy([other])) ?? earlier[0])?.place : undefined,
      };
    }),
  );
  return byPlace(uses, ({ place }) => place).flatMap((group) => {
    const [{ place, first }] = group;
    if (!first || group.some((use) => !use.first)) return [];
    return error(
      place,
      `This alternative is never reached: those from ${first.file}:${first.line} on take all its cases. Put it first, or remove it.`,
    );
  });
};
