/** The build's last step: compiles the shipped packs, so that checking a model parses no YAML and no conditions. */

import { compilePack } from "../../compile/pack.js";
import type { Code, CompiledPack } from "../../engine/compiled.js";
import type { Pack } from "../../language/pack/pack.js";
import { PLAIN } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { writeAtomically } from "../files.js";
import { CATALOGUES } from "./dialects.js";
import { dialectFolder, shippedFolder } from "./files.js";
import { Packs } from "./packs.js";
import { INDEX_FILE, type PrebuiltIndex, prebuiltFiles, stampOf } from "./prebuilt.js";
import { nameOf, precompile } from "./precompiled.js";

/** What a pack and its bases have written, which those that extend it need not repeat. */
interface Inherited {
  names: Map<Code, Code>;
  statements: string[];
}

/** A pack with mistakes is left out, so that the command still builds and can report them. Gives their text. */
export async function prebuild(build: string): Promise<string> {
  const dialects = Object.fromEntries(CATALOGUES.map(({ dialect }) => [dialect, stampOf(dialectFolder(dialect))]));
  const index: PrebuiltIndex = { build, dialects, packs: {} };
  const packs = await Packs.open([], { ...index, packs: {} });
  const written = new Map<string, Inherited | undefined>();
  const add = async (id: string): Promise<Inherited | undefined> => {
    if (written.has(id)) return written.get(id);
    const stamp = stampOf(shippedFolder(id));
    const { pack } = await packs.load(id);
    const base = pack?.extends === undefined ? undefined : await add(pack.extends);
    written.set(id, pack && write(pack, base));
    if (pack) index.packs[id] = { extends: pack.extends, dialect: pack.dialect.catalogue.dialect, stamp };
    return written.get(id);
  };
  for (const id of packs.ids) await add(id);
  writeAtomically(INDEX_FILE, JSON.stringify(index));
  return formatDiagnostics(packs.diagnostics, PLAIN);
}

let numbered = 0;

function write(pack: Pack, base: Inherited = { names: new Map(), statements: [] }): Inherited {
  const names = new Map(base.names);
  const first = numbered;
  const compiled = compilePack(pack, (code) => {
    if (!names.has(code)) names.set(code, nameOf(numbered++));
    return names.get(code) as Code;
  });
  const { index, bytes } = precompile([...names.keys()].slice(base.names.size), first);
  const { statements, ...head } = after(base.statements, compiled);
  const lines = [JSON.stringify(head), JSON.stringify(index), ...statements.slice(base.statements.length)];
  const files = prebuiltFiles(pack.id);
  writeAtomically(files.pack, lines.join("\n"));
  writeAtomically(files.functions, bytes);
  return { names, statements };
}

/** The pack with its statements renumbered, so that they start with these. */
function after(inherited: string[], pack: CompiledPack): CompiledPack {
  const statements = [...new Set([...inherited, ...pack.statements])];
  const numbers = new Map(statements.map((text, i) => [text, i]));
  const renumber = (index: number): number => numbers.get(pack.statements[index] as string) as number;
  const ops = Object.entries(pack.ops).map(([op, indices]) => [op, indices.map(renumber)]);
  return { ...pack, statements, ops: Object.fromEntries(ops) };
}
