/** How generated code finds the function for a node's op. */
import type { Pack } from "../language/pack.js";
import type { Routine } from "./printer.js";

export interface Dispatch {
  builtins: [op: string, routine: Routine][];
  /** Whole names, then prefixes from the longest. One without a function still hides those after it. */
  customs: { op: string; name: string; isPrefix: boolean; routine?: Routine }[];
}

const CUSTOM = "custom:";

/** `routines` are by the keys of `Pack.ops`. */
export function dispatchOf(pack: Pack, routines: ReadonlyMap<string, Routine>): Dispatch {
  const customs = [...pack.ops.keys()]
    .filter((op) => op.startsWith(CUSTOM))
    .map((op) => {
      const isPrefix = op.endsWith("*");
      return { op, name: op.slice(CUSTOM.length, isPrefix ? -1 : undefined), isPrefix, routine: routines.get(op) };
    });
  const prefixes = customs.filter(({ isPrefix }) => isPrefix).sort((a, b) => b.name.length - a.name.length);
  const ordered = [...customs.filter(({ isPrefix }) => !isPrefix), ...prefixes];
  return {
    builtins: [...routines].filter(([op]) => !op.startsWith(CUSTOM)),
    customs: ordered.slice(0, ordered.findLastIndex(({ routine }) => routine) + 1),
  };
}
