/**
 * The shipped packs' functions, stored once each with V8's compiled form of them. They come in small batches, since a
 * run needs few of them and loading takes time by the byte.
 */
import fs from "node:fs";
import { Script } from "node:vm";
import nodeBuild from "../../../bin/node-build.cjs";
import type { Code } from "../../engine/compiled.js";
import { CODE_PARAMETERS, type Compiled } from "../../engine/conditions/code.js";

const BATCH = 8;

export interface FunctionIndex {
  /** Where each batch's source starts in the bytes, and then its compiled form. The last is the end of both. */
  offsets: number[];
  /** The build of Node that made the compiled forms. Any other compiles the sources. */
  madeBy: string;
}

/** The name of a function is `#` and its number. */
const numberOf = (name: Code): number => Number(name.slice(1));
export const batchOf = (name: Code): number => Math.floor(numberOf(name) / BATCH);

export class FunctionWriter {
  private readonly names = new Map<Code, Code>();
  private readonly batches: Code[][] = [];
  private readonly filling = new Map<string, number>();

  /** Gives the code's name. A batch holds functions of one `group`, which should be those that runs use together. */
  add(code: Code, group: string): Code {
    const known = this.names.get(code);
    if (known) return known;
    let batch = this.filling.get(group);
    if (batch === undefined || this.batches[batch]?.length === BATCH) batch = this.batches.push([]) - 1;
    this.filling.set(group, batch);
    const name = `#${batch * BATCH + (this.batches[batch] as Code[]).push(code) - 1}`;
    this.names.set(code, name);
    return name;
  }

  compile(): { index: FunctionIndex; bytes: Buffer } {
    const parts = this.batches.flatMap((codes) => {
      // V8 compiles a function in brackets at once, and stores only what it has compiled.
      const source = `[${codes.map((code) => `(function(${CODE_PARAMETERS}){${code}})`)}]`;
      return [Buffer.from(source), new Script(source).createCachedData()];
    });
    const offsets = [0];
    for (const { length } of parts) offsets.push((offsets.at(-1) as number) + length);
    return { index: { offsets, madeBy: nodeBuild }, bytes: Buffer.concat(parts) };
  }
}

export class FunctionReader {
  private readonly loaded = new Map<number, Compiled[]>();
  /** It stays open, so that a run which outlasts a new build still reads the file that its index describes. */
  private readonly fd: number;

  constructor(
    file: string,
    private readonly index: FunctionIndex,
  ) {
    this.fd = fs.openSync(file, "r");
  }

  readonly named = (name: Code): Compiled | undefined =>
    name.startsWith("#") ? this.batch(batchOf(name))[numberOf(name) % BATCH] : undefined;

  /** Loads those that have a usable compiled form. */
  preload(batches: Iterable<number>): void {
    if (this.index.madeBy === nodeBuild) for (const number of batches) this.batch(number);
  }

  private batch(number: number): Compiled[] {
    const known = this.loaded.get(number);
    if (known) return known;
    const { offsets, madeBy } = this.index;
    const [start = 0, middle = 0, end = 0] = offsets.slice(2 * number, 2 * number + 3);
    const bytes = Buffer.allocUnsafeSlow(end - start);
    fs.readSync(this.fd, bytes, 0, bytes.length, start);
    const functions: Compiled[] = new Script(bytes.toString("utf8", 0, middle - start), {
      cachedData: madeBy === nodeBuild ? bytes.subarray(middle - start) : undefined,
    }).runInThisContext();
    this.loaded.set(number, functions);
    return functions;
  }
}
