/** What fixing a cause would gain, in words. A loss is never offered as a gain. */
import { series } from "../engine/explain/words.js";
import type { Cause, Result, Summary } from "../engine/report.js";
import { count, percent } from "./style.js";

const MAX_CAUSES_NAMED = 8;

export const workShare = ({ work }: Pick<Summary, "work">): string => percent(work, 1);

/** `undefined` if `after` is no better. */
export function describeGain(before: Summary, after: Summary): string | undefined {
  const moreNodes = after.delegated - before.delegated;
  const fewerPartitions = after.partitions < before.partitions;
  if (after.work < before.work) return undefined;
  const changes = [];
  if (workShare(after) !== workShare(before))
    changes.push(`${workShare(before)} of the work becomes ${workShare(after)}`);
  else if (moreNodes > 0) changes.push(`${count(moreNodes, "more node")} delegated`);
  else if (!fewerPartitions) return undefined;
  if (after.partitions !== before.partitions && before.partitions > 0)
    changes.push(
      `${count(before.partitions, "partition")} ${before.partitions === 1 ? "becomes" : "become"} ${after.partitions}`,
    );
  return changes.join(", ");
}

/** Causes by the numbers that reports give them. */
function nameCauses(indices: number[]): string {
  const rest = indices.length - MAX_CAUSES_NAMED;
  return series([...indices.slice(0, MAX_CAUSES_NAMED).map((i) => `${i + 1}`), ...(rest > 0 ? [`${rest} more`] : [])]);
}

export function gainOf({ summary, placement, causes, together }: Result, cause: Cause): string | undefined {
  const { after, nodes } = cause;
  if (!after) return undefined;
  const subject =
    nodes.length === 0 ? "Fix this" : nodes.length === 1 ? "Fix this node" : `Fix these ${nodes.length} nodes`;
  if (placement !== "partition") return after.delegated > 0 ? `${subject}: the model is accepted.` : undefined;
  const gain = describeGain(summary, after);
  if (gain) return `${subject}: ${gain}.`;
  const index = causes.indexOf(cause);
  if (!together?.causes.includes(index)) return "No gain alone.";
  const others = together.causes.filter((other) => other !== index);
  return `No gain alone, only together with ${others.length > 3 ? count(others.length, "other") : nameCauses(others)}.`;
}

/** What several causes gain between them, if that is more than any one does. */
export function jointGain({ summary, placement, causes, together }: Result): string | undefined {
  if (placement !== "partition")
    return causes.length > 1 ? `The model is accepted only once all ${causes.length} are fixed.` : undefined;
  const gain = together && describeGain(summary, together.after);
  return together && gain && `Fix ${nameCauses(together.causes)} together: ${gain}.`;
}
