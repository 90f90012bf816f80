import { truncated } from "../error.js";
import type { ByteSource } from "../source.js";

const PAGE_BITS = 12;
const PAGE = 1 << PAGE_BITS;
/** Pages overlap by this much, so that no number and no usual name lies across two. */
export const OVERLAP = 256;
const READ_AHEAD = 16;
const SLOTS = 512;
/** A FlatBuffer cannot be longer. Only buffers that are stored by offset lie beyond. */
export const ADDRESSABLE = 2 ** 31 - 1;

export interface Page {
  /** The position of `view`'s first byte. */
  start: number;
  index: number;
  view: DataView;
  /** The view's buffer, and where in it position 0 would be. Asking the view for them is slow. */
  buffer: ArrayBufferLike;
  origin: number;
}

/** A bounded cache over a source, for the small scattered reads that a FlatBuffer needs. */
export class Pages {
  /** Not 0 once a read has met what the FlatBuffers verifier refuses, such as a misaligned word or an unended string. */
  irregular = 0;
  readonly end: number;
  private readonly slots: (Page | undefined)[] = new Array(SLOTS).fill(undefined);

  constructor(readonly source: ByteSource) {
    this.end = Math.min(source.size, ADDRESSABLE);
  }

  /** The page that holds `length` bytes, at most `OVERLAP`, from this position. */
  at(position: number, length: number): Page {
    if (position < 0 || position + length > this.end) throw truncated(this.source.size, position + length);
    const index = position >> PAGE_BITS;
    const page = this.slots[index & (SLOTS - 1)];
    return page !== undefined && page.index === index ? page : this.load(index);
  }

  /** Nearly every read is one of these, so a hit is served without a further call. */
  int32(position: number): number {
    this.irregular |= position & 3;
    const index = position >> PAGE_BITS;
    let page = this.slots[index & (SLOTS - 1)];
    if (page === undefined || page.index !== index || position < 0 || position + 4 > this.end)
      page = this.at(position, 4);
    return page.view.getInt32(position - page.start, true);
  }

  float32(position: number): number {
    const page = this.at(position, 4);
    return page.view.getFloat32(position - page.start, true);
  }

  bytes(position: number, length: number): Uint8Array {
    if (length > OVERLAP || position + length > this.end) return this.source.read(position, length);
    const { buffer, origin } = this.at(position, length);
    return new Uint8Array(buffer, origin + position, length);
  }

  /** Reads ahead only while moving through neighbouring pages, so that weights between tables stay unread. */
  private load(index: number): Page {
    const downward = this.holds(index + 1) && this.holds(index + 2);
    const upward = this.holds(index - 1) && this.holds(index - 2);
    const first = downward && !upward ? Math.max(0, index - READ_AHEAD + 1) : index;
    const last = upward && !downward ? Math.min(this.end >> PAGE_BITS, index + READ_AHEAD - 1) : index;
    const start = first * PAGE;
    const bytes = this.source.read(start, Math.min(this.end, (last + 1) * PAGE + OVERLAP) - start);
    const { buffer, byteOffset } = bytes;
    const view = new DataView(buffer, byteOffset, bytes.length);
    const origin = byteOffset - start;
    for (let i = first; i <= last; i++) this.slots[i % SLOTS] = { start, index: i, view, buffer, origin };
    return this.slots[index % SLOTS] as Page;
  }

  private holds(index: number): boolean {
    return index >= 0 && this.slots[index % SLOTS]?.index === index;
  }
}
