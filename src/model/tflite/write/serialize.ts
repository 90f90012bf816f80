/** Turns tables into a file: the tables first, then the weights, then what lies after the FlatBuffer. */
import { Builder } from "flatbuffers";
import { ModelError } from "../../error.js";
import type { Data } from "../../graph.js";
import { chunksOf, viewOf } from "../../source.js";
import { Range } from "../flatbuffer.js";
import { ADDRESSABLE } from "../pages.js";
import type { Fields, Value } from "./fields.js";
import type { Trailer } from "./trailer.js";

/** Kernels read weights in place, with vector instructions. */
const NEW_ALIGNMENT = 16;
const MOST_ALIGNMENT = 1 << 16;

/** Bytes from a file stay as aligned as they were there. */
function alignmentOf(data: Data): number {
  if (!(data instanceof Range)) return NEW_ALIGNMENT;
  let alignment = 4;
  while (alignment < MOST_ALIGNMENT && data.position % (2 * alignment) === 0) alignment *= 2;
  return alignment;
}

function bytesOf(data: Data): Uint8Array {
  const bytes = data.read();
  if (!bytes) throw new ModelError("The model cannot be written: its weights are in a file that it does not name.");
  return bytes;
}

const widthOf = (value: Value | undefined): number =>
  value?.kind === "scalar" ? value.bytes.length : value?.kind === "position" ? 8 : 4;

class Structure {
  readonly out = new Builder();
  /** For the bytes that come later: where the fields that refer to them are, counted from the structure's end. */
  readonly referrers = { weights: new Map<Data, number[]>(), position: new Map<Data, number[]>() };

  table(fields: Fields): number {
    const { out } = this;
    const children = fields.map((value) => value && this.child(value));
    out.startObject(fields.length);
    // With the widest first, no padding is needed between them.
    for (const [slot, value] of [...fields.entries()].sort(([, a], [, b]) => widthOf(b) - widthOf(a))) {
      if (!value) continue;
      if (value.kind === "scalar") this.inline(value.bytes);
      else if (value.kind === "weights" || value.kind === "position") {
        this.inline(new Uint8Array(widthOf(value)));
        const referrers = this.referrers[value.kind];
        if (!referrers.get(value.data)?.push(out.offset())) referrers.set(value.data, [out.offset()]);
      } else out.addOffset(children[slot] as number);
      out.slot(slot);
    }
    return out.endObject();
  }

  private child(value: Value): number | undefined {
    const { out } = this;
    if (value.kind === "table") return this.table(value.fields);
    if (value.kind === "tables") {
      const items = value.items.map((item) => this.table(item));
      out.startVector(4, items.length, 4);
      for (const item of items.reverse()) out.addOffset(item);
      return out.endVector();
    }
    if (value.kind !== "vector") return undefined;
    const bytes = bytesOf(value.data);
    if (value.isString) out.addInt8(0);
    out.startVector(value.width, bytes.length / value.width, value.width);
    this.prepend(bytes);
    return out.endVector();
  }

  private inline(bytes: Uint8Array): void {
    this.out.prep(bytes.length, 0);
    this.prepend(bytes);
  }

  private prepend(bytes: Uint8Array): void {
    for (let i = bytes.length - 1; i >= 0; i--) this.out.writeInt8(bytes[i] as number);
  }
}

export function* serialize(model: Fields, trailer?: Trailer): Generator<Uint8Array> {
  const structure = new Structure();
  structure.out.finish(structure.table(model), "TFL3");
  const head = structure.out.asUint8Array();
  const view = viewOf(head);
  const blocks: { data: Data; prefix: Uint8Array }[] = [];
  let end = head.length;
  for (const kind of ["weights", "position"] as const) {
    for (const [data, referrers] of structure.referrers[kind]) {
      const alignment = alignmentOf(data);
      const start = Math.ceil((end + (kind === "weights" ? 4 : 0)) / alignment) * alignment;
      const prefix = new Uint8Array(start - end);
      end = start + data.size;
      blocks.push({ data, prefix });
      if (kind === "weights" && end > ADDRESSABLE)
        throw new ModelError("The model cannot be written: its FlatBuffer would pass 2 GiB.");
      // A vector is known by the position of its length.
      if (kind === "weights") viewOf(prefix).setUint32(prefix.length - 4, data.size, true);
      for (const at of referrers.map((fromEnd) => head.length - fromEnd)) {
        if (kind === "weights") view.setUint32(at, start - 4 - at, true);
        else view.setBigUint64(at, BigInt(start), true);
      }
    }
  }
  yield head;
  for (const { data, prefix } of blocks) {
    yield prefix;
    yield* data instanceof Range ? chunksOf(data.source) : [bytesOf(data)];
  }
  if (trailer) yield* trailer(end);
}
