/** Models that are written out as C arrays, as `xxd -i` and the tools for microcontrollers do. */
import { ModelError } from "../error.js";
import { enforce } from "../limits.js";
import { type ByteSource, bytesSource } from "../source.js";
import type { FoundModel } from "./find.js";
import { isTflite } from "./identify.js";

/** A declaration follows within this many bytes of comments and includes. */
const HEAD_BYTES = 1 << 16;
const HEADER_BYTES = 8;
const LOOKS_LIKE_C =
  /\b(char|u?int8_t|byte)\b[^;{}]{0,200}[[,]|^[ \t]*#[ \t]*(include|ifndef|pragma)\b|^\s*0[xX]\w+\s*,/m;
/** `xxd -i` writes no declaration for what it reads from a pipe. */
const BARE_LIST = /^\s*0[xX]/;

const SPACE = /(?:\s|\\\r?\n)+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const ITEM =
  /(?:\([\w ]{1,30}\) ?)?(?:(-?)(0[xX][\da-fA-F]+|\d+)[uU]?|'(\\?[^\n][^'\n]{0,3})')[ \t]*(,|(?=[\s}/]|$)) */y;
const STRING = /"([^\n]*?(?<!\\)(?:\\\\)*)"/y;
const CHARACTER = /\\x([\da-fA-F]+)|\\([0-7]{1,3})|\\(.)|(.)/g;
const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** PowerShell saves redirected output as UTF-16. */
function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

const characterCodes = (literal: string): number[] =>
  Array.from(literal.matchAll(CHARACTER), ([, hex, octal, escaped, plain]) => {
    if (hex || octal) return Number.parseInt((hex ?? octal) as string, hex ? 16 : 8);
    return ESCAPES[escaped ?? ""] ?? ((escaped ?? plain) as string).charCodeAt(0);
  });

/** Reads one initializer, a list of numbers or a run of strings. */
class Initializer {
  private bytes = new Uint8Array(HEADER_BYTES);
  private size = 0;

  constructor(
    private readonly text: string,
    public at: number,
  ) {}

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.text);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private get source(): ByteSource {
    return bytesSource(this.bytes.subarray(0, this.size));
  }

  private push(byte: number): void {
    if (this.size === this.bytes.length) {
      const grown = new Uint8Array(2 * this.size);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    this.bytes[this.size++] = byte;
  }

  /** Reads the next item, and tells whether there was one that fits in bytes. */
  private next(): boolean {
    const start = this.at;
    const item = this.take(ITEM);
    if (!item) {
      const literal = this.take(STRING)?.[1];
      for (const code of characterCodes(literal ?? "")) this.push(code);
      return literal !== undefined || this.take(SPACE) !== null || this.take(/,/y) !== null;
    }
    const [, minus, digits = "", character] = item;
    const value = character
      ? (characterCodes(character)[0] ?? 0)
      : Number(/^0\d/.test(digits) ? `0o${digits}` : digits);
    const fits = value <= (minus ? 128 : 255);
    if (fits) this.push(minus ? -value : value);
    else this.at = start;
    return fits;
  }

  /** `undefined` if it holds something other than a model. `ends` are the characters that may close it. */
  read(ends: (string | undefined)[]): ByteSource | undefined {
    while (this.size < HEADER_BYTES && this.next());
    if (!isTflite(this.source)) return undefined;
    while (this.next());
    if (ends.includes(this.text[this.at])) return this.source;
    if (this.at >= this.text.length)
      throw new ModelError("The C array is cut off: the file ends before the array does.");
    const line = this.text.slice(0, this.at).split("\n").length;
    const found = JSON.stringify(this.text.slice(this.at, this.at + 20).split(/[\s,]/)[0]);
    throw new ModelError(`Line ${line} has ${found} where the C array should have a byte.`);
  }
}

function nameBefore(text: string, at: number): string {
  const declaration =
    text
      .slice(Math.max(0, at - 300), at)
      .split(";")
      .at(-1) ?? "";
  return (/(\w+)\s*\[[^[]*$/.exec(declaration) ?? /(\w+)\s*=[\s{]*$/.exec(declaration))?.[1] ?? "array";
}

function noModel(text: string): ModelError {
  const included = /^\s*INCBIN\(\s*\w+\s*,\s*"([^"\n]{1,200})"/m.exec(text)?.[1];
  if (included) return new ModelError(`This C source only includes the model. Check ${included} itself.`);
  return new ModelError(
    "This C source holds no array with a TFLite model. If it only declares one, check the file that defines it. " +
      "If it is code that a compiler made from the model, such as Edge Impulse's EON, check the .tflite file.",
  );
}

/** The models in a C source file, or `undefined` if the file is none. Several are told apart by their arrays' names. */
export function cArrayModels(file: ByteSource): FoundModel[] | undefined {
  if (isTflite(file)) return undefined;
  const head = decode(file.read(0, Math.min(file.size, HEAD_BYTES)));
  if (head.includes("\0") || /^\s*</.test(head) || !LOOKS_LIKE_C.test(head)) return undefined;
  enforce("bytes of C source", file.size);
  const text = decode(file.read(0, file.size));
  const bare = BARE_LIST.test(head) && new Initializer(text, 0).read([undefined]);
  if (bare) return [{ entry: "", source: bare }];
  const found = new Map<string, ByteSource>();
  const starts = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(\{|=(?=\s{0,200}"))/g;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    if (!start[1]) continue;
    const initializer = new Initializer(text, starts.lastIndex);
    const source = initializer.read(["}", ";"]);
    starts.lastIndex = initializer.at;
    if (!source) continue;
    const name = nameBefore(text, start.index + 1);
    found.set(found.has(name) ? `${name}~${found.size}` : name, source);
    enforce("files in a bundle", found.size);
  }
  if (found.size === 0) throw noModel(text);
  return Array.from(found, ([entry, source]) => ({ entry: found.size > 1 ? entry : "", source }));
}
