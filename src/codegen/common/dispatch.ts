/** How generated code finds the function for a node's op. */

import type { Pack } from "../../language/pack/pack.js";
import { bySpecificity, isCustomOp, isPrefix, parseOpName, sampleOp } from "../../model/op-pattern.js";
import type { Routine } from "./printer.js";

export interface Dispatch {
  builtins: [op: string, routine: Routine][];
  /** Whole names, then prefixes from the longest. One without a function still hides those after it. */
  customs: { op: string; name: string; isPrefix: boolean; routine?: Routine }[];
}

/** `routines` are by the keys of `Pack.ops`. */
export function dispatchOf(pack: Pack, routines: ReadonlyMap<string, Routine>): Dispatch {
  const ordered = [...pack.ops.keys()]
    .filter(isCustomOp)
    .sort(bySpecificity)
    .map((op) => ({
      op,
      name: parseOpName(sampleOp(op, "")).customName,
      isPrefix: isPrefix(op),
      routine: routines.get(op),
    }));
  return {
    builtins: [...routines].filter(([op]) => !isCustomOp(op)),
    customs: ordered.slice(0, ordered.findLastIndex(({ routine }) => routine) + 1),
  };
}
