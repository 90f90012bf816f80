/**
 * A shipped pack's functions, stored with V8's compiled form of them. They come in small batches, since a run needs
 * few of them and loading takes time by the byte.
 */
import { Script } from "node:vm";
import nodeBuild from "../../../bin/node-build.cjs";
import type { Code } from "../../engine/compiled.js";
import { CODE_PARAMETERS, type Compiled } from "../../engine/conditions/code.js";

const BATCH = 12;

export interface FunctionIndex {
  /** The name of a function is `#` and its number. This is the number of the first. */
  first: number;
  /** Where each batch's source starts in the bytes, and then its compiled form. The last is the end of both. */
  offsets: number[];
  /** The build of Node that made the compiled forms. Any other compiles the sources. */
  madeBy: string;
}

export const nameOf = (number: number): Code => `#${number}`;

export function precompile(codes: Code[], first: number): { index: FunctionIndex; bytes: Buffer } {
  const parts: Buffer[] = [];
  for (let start = 0; start < codes.length; start += BATCH) {
    // V8 compiles a function in brackets at once, and stores only what it has compiled.
    const source = `[${codes.slice(start, start + BATCH).map((code) => `(function(${CODE_PARAMETERS}){${code}})`)}]`;
    parts.push(Buffer.from(source), new Script(source).createCachedData());
  }
  const offsets = [0];
  for (const { length } of parts) offsets.push((offsets.at(-1) as number) + length);
  return { index: { first, offsets, madeBy: nodeBuild }, bytes: Buffer.concat(parts) };
}

/** For each batch of the open packs that has a usable compiled form: gives its functions, loading them the first time. */
const opened: (() => Compiled[])[] = [];

export function loadAllFunctions(): void {
  for (const batch of opened) batch();
}

/** Gives the function of a name, if it is one of these. */
export function functionsIn(
  { first, offsets, madeBy }: FunctionIndex,
  bytes: Buffer,
): (name: Code) => Compiled | undefined {
  const batches = Array.from({ length: offsets.length >> 1 }, (_, i) => {
    let functions: Compiled[] | undefined;
    return (): Compiled[] => {
      const [start, middle, end] = offsets.slice(2 * i, 2 * i + 3);
      functions ??= new Script(bytes.toString("utf8", start, middle), {
        cachedData: madeBy === nodeBuild ? bytes.subarray(middle, end) : undefined,
      }).runInThisContext() as Compiled[];
      return functions;
    };
  });
  if (madeBy === nodeBuild) opened.push(...batches);
  return (name) => {
    const position = Number(name.slice(1)) - first;
    return batches[Math.floor(position / BATCH)]?.()[position % BATCH];
  };
}
