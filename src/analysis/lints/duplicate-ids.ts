/** Two rules or kernel cases with one id, in blocks that can apply to the same target. */
import { error, type Lint, onEveryTarget } from "./lint.js";

export const duplicateIds: Lint = (subject) =>
  [...subject.pack.ops.values()].flatMap(({ rules, kernels }) => {
    const all = [...rules, ...kernels];
    return all.flatMap((own, i) => {
      const apart = (other: (typeof all)[number]): boolean =>
        onEveryTarget(
          subject,
          [own.targetCondition, other.targetCondition],
          (each) =>
            subject.logic.and(each.of(own.targetCondition), each.of(other.targetCondition)) === subject.logic.no,
        );
      const twin = all.slice(0, i).find((other) => other.id === own.id && !apart(other));
      if (!twin) return [];
      return error(
        own.place,
        `Duplicate id ${own.id}: it is also at ${twin.place.file}:${twin.place.line}, and both can apply to one target. Rename one.`,
      );
    });
  });
