import { damaged, ModelError } from "../error.js";
import { enforce } from "../limits.js";
import { type ByteSource, bytesSource } from "../source.js";
import { cArrayModels } from "./c-array.js";
import { bundleKind, isTflite, wrongContainer } from "./identify.js";
import { litertlmModels } from "./litertlm.js";
import { type ZipEntry, zipEntries } from "./zip.js";

export interface FoundModel {
  /** Its path in the bundle, unique there, or "" if the file is no bundle. */
  entry: string;
  source: ByteSource;
}

/** Undoes raw DEFLATE, giving at most `size` bytes. Hosts bring their own, so that none is loaded for a plain model. */
export type Inflate = (packed: Uint8Array, size: number) => Uint8Array;

const MODEL_NAME = /\.(tflite|task|litertlm)$|^TF_LITE_/i;
/** macOS adds such a file beside each real one in an archive. */
const RESOURCE_FORK = /(^|\/)\._/;
const DEFLATED = 8;

/**
 * The models in a MediaPipe .task or a .litertlm bundle or a C source, or else the file itself, for `readGraph` to judge.
 * A bundle that is damaged or holds no model is a `ModelError`.
 */
export function findModels(file: ByteSource, inflate?: Inflate): FoundModel[] {
  if (!bundleKind(file)) return cArrayModels(file) ?? [{ entry: "", source: file }];
  const found = new Map<string, ByteSource>();
  const names: string[] = [];
  let unpacked = 0;

  const unpack = ({ name, method, size, source }: ZipEntry): ByteSource | ModelError => {
    if (method === 0) return source;
    if (method !== DEFLATED || !inflate) {
      throw new ModelError(`${JSON.stringify(name)} is encrypted or compressed. Unpack the archive first.`);
    }
    unpacked += Math.max(size, source.size);
    enforce("bytes of compressed models in a bundle", unpacked);
    const packed = source.read(0, source.size);
    try {
      return bytesSource(inflate(packed, size));
    } catch {
      return damaged(`${JSON.stringify(name)} cannot be unpacked`);
    }
  };

  const visit = (content: ByteSource | ModelError, path: string[]): void => {
    const source = content instanceof ModelError ? unreadable(content) : content;
    const kind = source === content && bundleKind(source);
    if (!kind) {
      const entry = path.join("/");
      found.set(found.has(entry) ? `${entry}~${found.size}` : entry, source);
      return;
    }
    enforce("levels of nested bundles", path.length + 1);
    const members: (ZipEntry | { name: string; source: ByteSource })[] =
      kind === "zip" ? zipEntries(source) : litertlmModels(source);
    names.push(...members.map(({ name }) => name));
    enforce("files in a bundle", names.length);
    if (members.reduce((sum, member) => sum + member.source.size, 0) > source.size) throw damaged("its files overlap");
    for (const member of members) {
      if (!("method" in member)) visit(member.source, [...path, member.name]);
      else if (holdsModel(member)) visit(unpack(member), [...path, member.name]);
    }
  };

  visit(file, []);
  if (found.size === 0) throw wrongContainer(names) ?? new ModelError("This archive holds no TFLite model.");
  return Array.from(found, ([entry, source]) => ({ entry, source }));
}

/** Fails only when it is read, so that the bundle's other models are still checked. */
const unreadable = (error: ModelError): ByteSource => ({
  size: 1 << 20,
  read: () => {
    throw error;
  },
});

/** The name counts as well as the content, so that a damaged model is reported and not passed over. */
function holdsModel({ name, method, source }: ZipEntry): boolean {
  if (RESOURCE_FORK.test(name)) return false;
  return MODEL_NAME.test(name) || (method === 0 && (isTflite(source) || bundleKind(source) !== undefined));
}
