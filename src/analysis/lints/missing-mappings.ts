/** An op that a pack accepts but does not map, where it maps others. */
import { type Lint, onEveryTarget, warning } from "./lint.js";

export const missingMappings: Lint = (subject) => {
  const { pack, logic } = subject;
  const mapped = pack.mappings?.ops;
  if (!mapped?.size) return [];
  return [...pack.ops.values()].flatMap(({ op, grants, rules }) => {
    const [grant] = grants;
    if (!grant || mapped.has(op)) return [];
    const refusesAll = rules.some(
      (rule) =>
        !rule.effect &&
        onEveryTarget(
          subject,
          [rule.targetCondition, rule.when, rule.check],
          (each) => each.holds(rule) === logic.no,
          op,
        ),
    );
    return refusesAll ? [] : warning(grant.place, `${op} is accepted but has no mapping. Give its block a map.`);
  });
};
