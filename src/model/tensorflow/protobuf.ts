/** Protobuf messages that are read in place, so that a field which nothing asks for is never loaded. */
import { PbfReader } from "pbf";
import { damaged, truncated } from "../error.js";
import { enforce } from "../limits.js";
import type { ByteSource } from "../source.js";

const VARINT = 0;
const FIXED64 = 1;
const LENGTH_DELIMITED = 2;
const FIXED32 = 5;
/** A read that goes on from the last one is long. After a jump it is short, since weights may follow at once. */
const WINDOW_BYTES = { onward: 4096, afterJump: 256 };
/** A tag and a varint. */
const HEADER_BYTES = 20;
/** What one field counts for against the limit on a graph's structure. */
const FIELD_COST = 8;

/** The part of a file that is in memory, and a count of what has been looked at. */
export class ProtobufFile {
  private reader = new PbfReader(new Uint8Array());
  private base = 0;
  private spent = 0;

  constructor(readonly source: ByteSource) {}

  get root(): Message {
    return new Message(this, 0, this.source.size);
  }

  /** A reader that stands at `offset`, and holds the next `length` bytes or the rest of the file. */
  at(offset: number, length: number): PbfReader {
    const { size } = this.source;
    if (offset < this.base || Math.min(size, offset + length) > this.base + this.reader.length) {
      const isOnward = offset >= this.base && offset <= this.base + this.reader.length + WINDOW_BYTES.afterJump;
      const window = Math.max(length, isOnward ? WINDOW_BYTES.onward : WINDOW_BYTES.afterJump);
      this.reader = new PbfReader(this.source.read(offset, Math.min(size - offset, window)));
      this.base = offset;
    }
    this.reader.pos = offset - this.base;
    return this.reader;
  }

  /** Where the last reader stands in the file. */
  get position(): number {
    return this.base + this.reader.pos;
  }

  spend(bytes: number): void {
    this.spent += bytes;
    enforce("bytes of graph structure", this.spent);
  }
}

/** A 64-bit value is saturated to what a number holds exactly. */
function varint(reader: PbfReader): number {
  try {
    return Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, reader.readVarint(true)));
  } catch {
    throw damaged("a number has more than 64 bits");
  }
}

const utf8 = new TextDecoder();
const NUMBER_READERS = {
  int: { width: 1, read: varint },
  float: { width: 4, read: (reader: PbfReader): number => reader.readFloat() },
  double: { width: 8, read: (reader: PbfReader): number => reader.readDouble() },
};

/** A message, or the bytes of any other field. Its methods take a field's number. */
export class Message {
  constructor(
    private readonly file: ProtobufFile,
    private readonly start: number,
    readonly size: number,
  ) {}

  /** Calls `visit` with the payload of each field, or only of those with one number. */
  scan(visit: (payload: Message, field: number) => void, only?: number): void {
    const { file } = this;
    const end = this.start + this.size;
    for (let offset = this.start; offset < end; ) {
      file.spend(FIELD_COST);
      const reader = file.at(offset, HEADER_BYTES);
      const tag = varint(reader);
      const [field, wireType] = [tag >>> 3, tag & 7];
      if (field === 0 || ![VARINT, FIXED64, LENGTH_DELIMITED, FIXED32].includes(wireType))
        throw damaged(`byte ${offset} does not start a protobuf field`);
      let start = file.position;
      let size = wireType === FIXED64 ? 8 : wireType === FIXED32 ? 4 : varint(reader);
      if (wireType === VARINT) size = file.position - start;
      else start = file.position;
      if (start + size > file.source.size) throw truncated(file.source.size, start + size);
      if (size < 0 || start + size > end) throw damaged(`the field at byte ${offset} overruns its message`);
      offset = start + size;
      if (field === (only ?? field)) visit(new Message(file, start, size), field);
    }
  }

  all(field: number): Message[] {
    const found: Message[] = [];
    this.scan((payload) => enforce("tensors", found.push(payload)), field);
    return found;
  }

  /** Of a field that occurs twice, the last counts. */
  child(field: number): Message | undefined {
    let last: Message | undefined;
    this.scan((payload) => {
      last = payload;
    }, field);
    return last;
  }

  string(field: number): string {
    return this.child(field)?.asString() ?? "";
  }

  int(field: number): number {
    return this.child(field)?.asNumbers("int", 1)[0] ?? 0;
  }

  /** The first `most` items of a repeated field, packed or not. */
  numbers(field: number, kind: keyof typeof NUMBER_READERS, most: number): number[] {
    const values: number[] = [];
    this.scan((payload) => {
      for (const value of payload.asNumbers(kind, most - values.length)) values.push(value);
    }, field);
    return values;
  }

  /** A map with string keys. */
  map(field: number): Map<string, Message> {
    const empty = new Message(this.file, this.start, 0);
    return new Map(this.all(field).map((entry) => [entry.string(1), entry.child(2) ?? empty]));
  }

  asNumbers(kind: keyof typeof NUMBER_READERS, most: number): number[] {
    const { width, read } = NUMBER_READERS[kind];
    const values: number[] = [];
    for (let offset = this.start; offset + width <= this.start + this.size && values.length < most; ) {
      values.push(read(this.file.at(offset, HEADER_BYTES)));
      offset = this.file.position;
    }
    return values;
  }

  asString(): string {
    enforce("bytes in a name", this.size);
    this.file.spend(this.size);
    const { buf, pos } = this.file.at(this.start, this.size);
    return utf8.decode(buf.subarray(pos, pos + this.size));
  }

  asBytes(): Uint8Array {
    return this.file.source.read(this.start, this.size);
  }
}
