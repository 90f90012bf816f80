/**
 * Bounds a pack as a whole. Aliases, op lists, `let`s and helpers each multiply what a small file says, and all later
 * stages take time in proportion to the product.
 */
import { TooLarge } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Block } from "../schema/ops.generated.js";
import { placeOf } from "../yaml/places.js";
import type { Place } from "./pack.js";
import { type Selection, selects } from "./selection.js";

/** Handling any value takes about as long as reading this many characters. */
const VALUE_LENGTH = 16;

function lengthOf(value: unknown): number {
  if (typeof value === "string") return VALUE_LENGTH + value.length;
  const parts = typeof value === "object" && value !== null ? Object.values(value) : [];
  return parts.reduce<number>((length, part) => length + lengthOf(part), VALUE_LENGTH);
}

export class PackSize {
  private text = 0;
  private terms = 0;

  /** `reading` is what is being read, which is blamed if the terms run out. */
  constructor(public reading: Place) {}

  /** `ops` are all that the pack names. A block's examples and versions are each for one op. */
  addBlock(block: Block, selection: Selection, ops: string[]): void {
    this.addText(ops.length * (1 + selection.ops.length + selection.except.length), block);
    const length = lengthOf({ ...block, ops: "", examples: "", maxVersion: "" });
    this.addText(length * ops.filter((op) => selects(selection, op)).length, block);
  }

  private addText(length: number, block: Block): void {
    this.text += length;
    if (this.text <= LIMITS.packText) return;
    const message = `Written out for each of their ops, the blocks up to this one have over ${LIMITS.packText} characters.`;
    throw new TooLarge(placeOf(block), message);
  }

  addTerms(terms: number): void {
    this.terms += terms;
    if (this.terms <= LIMITS.packTerms) return;
    const message = `Written out for each op, with their lets and helpers, the conditions up to here have over ${LIMITS.packTerms} terms.`;
    throw new TooLarge(this.reading, message);
  }
}
