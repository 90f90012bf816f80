/** Tells TensorFlow's files by their first bytes. It is apart from the reader, which is loaded only when needed. */
import type { ByteSource } from "../source.js";

export const SAVED_MODEL_FILE = "saved_model.pb";

/** A GraphDef starts with a node, and the node with its name. A SavedModel has version 1 and then a meta graph. */
export function tensorflowKind(source: ByteSource): "GraphDef" | "SavedModel" | undefined {
  const head = String.fromCharCode(...source.read(0, Math.min(8, source.size)));
  if (head.startsWith("TFL3", 4)) return undefined;
  if (head.startsWith("\x08\x01\x12")) return "SavedModel";
  return /^\n[\x80-\xff]{0,4}[^\x80-\xff]\n/.test(head) ? "GraphDef" : undefined;
}
