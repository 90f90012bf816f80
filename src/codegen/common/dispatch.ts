/** How generated code finds the function for a node's op. */

import type { Pack } from "../../language/pack/pack.js";
import {
  ANY_COMPOSITE,
  bySpecificity,
  isCompositeOp,
  isCustomOp,
  isNamedOp,
  isPrefix,
  ownName,
  sampleOp,
} from "../../model/op-pattern.js";
import type { Routine } from "./printer.js";

/** One without a function still hides those after it. */
export interface NamedCase {
  op: string;
  name: string;
  isPrefix: boolean;
  routine?: Routine;
}

export interface Dispatch {
  builtins: [op: string, routine: Routine][];
  /** In both, whole names come first, then prefixes from the longest. */
  customs: NamedCase[];
  composites: NamedCase[];
}

/** `routines` are by the keys of `Pack.ops`. */
export function dispatchOf(pack: Pack, routines: ReadonlyMap<string, Routine>): Dispatch {
  const ops = [...pack.ops.keys()];
  const casesOf = (patterns: string[]): NamedCase[] => {
    const ordered = patterns.sort(bySpecificity).map((op) => ({
      op,
      name: ownName(sampleOp(op, "")),
      isPrefix: isPrefix(op) || op === ANY_COMPOSITE,
      routine: routines.get(op),
    }));
    return ordered.slice(0, ordered.findLastIndex(({ routine }) => routine) + 1);
  };
  // Next to named composites, the builtin is the empty prefix.
  const namesComposites = ops.some(isCompositeOp);
  const goesByName = (op: string): boolean => isCompositeOp(op) || (namesComposites && op === ANY_COMPOSITE);
  return {
    builtins: [...routines].filter(([op]) => !isNamedOp(op) && !goesByName(op)),
    customs: casesOf(ops.filter(isCustomOp)),
    composites: casesOf(ops.filter(goesByName)),
  };
}
