/** Tells TensorFlow's files by their first bytes. It is apart from the reader, which is loaded only when needed. */
import type { ByteSource } from "../source.js";

export const SAVED_MODEL_FILE = "saved_model.pb";

/** The tag and the length of a node, then those of its name. */
const FIRST_NODE = /^\n[\x80-\xff]{0,4}[^\x80-\xff]\n([\x80-\xff]{0,2}[^\x80-\xff])/;
/** Label maps, vocabularies and descriptor sets start alike, but go on with no op's name. */
const OP_NAME = /^[\x80-\xff]?[^\x80-\xff][A-Z_]/;

/** A GraphDef starts with a node's name and op. A SavedModel has version 1 and then a meta graph. */
export function tensorflowKind(source: ByteSource): "GraphDef" | "SavedModel" | undefined {
  const textAt = (offset: number): string =>
    offset < source.size ? String.fromCharCode(...source.read(offset, Math.min(10, source.size - offset))) : "";
  const head = textAt(0);
  if (head.startsWith("TFL3", 4)) return undefined;
  if (head.startsWith("\x08\x01\x12")) return "SavedModel";
  const [start, varint = ""] = FIRST_NODE.exec(head) ?? [];
  const nameLength = [...varint].reduceRight((value, byte) => value * 128 + (byte.charCodeAt(0) & 127), 0);
  const next = start ? textAt(start.length + nameLength) : "";
  return next[0] === "\x12" && OP_NAME.test(next.slice(1)) ? "GraphDef" : undefined;
}
