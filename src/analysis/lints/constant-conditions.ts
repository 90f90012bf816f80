/** A condition that comes out the same for every node and every value of the parameters. */
import type { Formula, Stated } from "../../language/pack/pack.js";
import { byPlace, type Lint, onEveryTarget, warning } from "./lint.js";

interface Use {
  op?: string;
  formula: Formula;
  /** The block's `when`, outside which the formula is never asked. */
  targetCondition?: Formula;
  role: "when" | "check";
}

const ADVICE = {
  when: { true: "Remove it.", false: "What it guards never applies." },
  check: { true: "The rule can never fail.", false: "Every node fails the rule. Write false if that is meant." },
};

function usesIn(
  statement: Stated & { when?: Formula; check?: Formula; types?: { when?: Formula }[] },
  op?: string,
): Use[] {
  const { targetCondition, when, check, types } = statement;
  const whens = [when, ...(types ?? []).map((row) => row.when)];
  const uses = [
    { op, formula: targetCondition, role: "when" },
    ...whens.map((formula) => ({ op, formula, targetCondition, role: "when" })),
    { op, formula: types ? undefined : check, targetCondition, role: "check" },
  ];
  // A bare `false` is how a rule says that its `when` is enough.
  return uses.filter(({ formula, role }) => formula && !(role === "check" && formula.text === "false")) as Use[];
}

export const constantConditions: Lint = (subject) => {
  const { pack, logic } = subject;
  const uses = [
    ...pack.modelRules.flatMap((rule) => usesIn(rule)),
    ...[...pack.ops.values()].flatMap(({ op, grants, rules, kernels, folds }) =>
      [...grants, ...rules, ...kernels, ...folds].flatMap((each) => usesIn(each, op)),
    ),
  ];
  return byPlace(uses, ({ formula }) => formula.place).flatMap((group) => {
    const is = (value: boolean, { op, formula, targetCondition }: Use): boolean =>
      onEveryTarget(
        subject,
        [formula, targetCondition],
        (each) => each.of(targetCondition) === logic.no || each.of(formula) === logic.value(value),
        op,
      );
    // Both hold only where the block never applies, which is reported at the block.
    const [always, never] = [true, false].map((value) => group.every((use) => is(value, use)));
    const [{ formula, role }] = group;
    if (always === never) return [];
    return warning(
      formula.place,
      `This is always ${always}, whatever the node and the parameters. ${ADVICE[role][always ? "true" : "false"]}`,
    );
  });
};
