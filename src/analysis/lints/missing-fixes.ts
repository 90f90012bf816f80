/** A refusal or hazard that leaves a model's author without a next step. Only shipped packs are held to this. */
import { byPlace, type Lint, warning } from "./lint.js";

export const missingFixes: Lint = ({ pack }) => {
  const rules = [...pack.modelRules, ...[...pack.ops.values()].flatMap((op) => op.rules)];
  const silent = byPlace(
    rules.filter(({ fix }) => !fix),
    ({ place }) => place,
  );
  return [
    ...silent.map(([{ name, place }]) =>
      warning(place, `The rule ${name} has no fix. Give it fix or advice, or advice: none if nothing helps.`),
    ),
    ...(pack.advice.all
      ? []
      : [warning(pack.place, "There is no fix for an op that the pack lacks. Give advice.all.")]),
  ];
};
