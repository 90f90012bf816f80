/** The build's last step: compiles the shipped packs, so that checking a model parses no YAML and no conditions. */

import { compilePack } from "../../compile/pack.js";
import type { Code, CompiledPack, Statement } from "../../engine/compiled.js";
import type { Pack } from "../../language/pack/pack.js";
import { PLAIN } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { writeAtomically } from "../files.js";
import { prebuildRewrites } from "../rewrite/rewrites.js";
import { CATALOGUES } from "./dialects.js";
import { dialectFolder, shippedFolder } from "./files.js";
import { Packs } from "./packs.js";
import {
  COMMON_FIELDS,
  FUNCTION_INDEX_FILE,
  FUNCTIONS_FILE,
  INDEX_FILE,
  type PrebuiltIndex,
  prebuiltFile,
  stampOf,
} from "./prebuilt.js";
import { batchOf, FunctionWriter } from "./precompiled.js";

/** The statements that a pack and its bases have written, which those that extend it need not repeat. */
type Inherited = string[];

/** A pack with mistakes is left out, so that the command still builds and can report them. Gives their text. */
export async function prebuild(build: string): Promise<string> {
  const dialects = Object.fromEntries(CATALOGUES.map(({ dialect }) => [dialect, stampOf(dialectFolder(dialect))]));
  const index: PrebuiltIndex = { build, dialects, packs: {} };
  const packs = await Packs.open([], { ...index, packs: {} });
  const functions = new FunctionWriter();
  const written = new Map<string, Inherited | undefined>();
  const add = async (id: string): Promise<Inherited | undefined> => {
    if (written.has(id)) return written.get(id);
    const stamp = stampOf(shippedFolder(id));
    const { pack, compiled } = await packs.load(id);
    const base = pack?.extends === undefined ? undefined : await add(pack.extends);
    written.set(id, pack && compiled && write(pack, explainingCode(compiled), functions, base));
    if (pack) index.packs[id] = { extends: pack.extends, dialect: pack.dialect.catalogue.dialect, stamp };
    return written.get(id);
  };
  for (const id of packs.ids) await add(id);
  const compiled = functions.compile();
  writeAtomically(FUNCTIONS_FILE, compiled.bytes);
  writeAtomically(FUNCTION_INDEX_FILE, JSON.stringify(compiled.index));
  if (written.size > 0) await prebuildRewrites(packs);
  writeAtomically(INDEX_FILE, JSON.stringify(index));
  return formatDiagnostics(packs.diagnostics, PLAIN);
}

function write(
  pack: Pack,
  explaining: Set<Code | undefined>,
  functions: FunctionWriter,
  base: Inherited = [],
): Inherited {
  const batches = new Set<number>();
  const compiled = compilePack(pack, (code) => {
    const name = functions.add(code, `${pack.id} ${explaining.has(code) ? "explains" : "decides"}`);
    batches.add(batchOf(name));
    return name;
  });
  const { statements, evidence, ...rest } = after(base, compiled);
  const head = { ...rest, ...Object.fromEntries(COMMON_FIELDS.map((field) => [field, undefined])) };
  const parts = [head, evidence, [...batches], ...COMMON_FIELDS.map((field) => rest[field] ?? null)];
  const lines = [...parts.map((part) => JSON.stringify(part)), ...statements.slice(base.length)];
  writeAtomically(prebuiltFile(pack.id), lines.join("\n"));
  return statements;
}

/** The code that runs only to say why, once a verdict is known. It is most of a pack's, and most runs need little of it. */
function explainingCode({ statements, modelRules }: CompiledPack): Set<Code | undefined> {
  const ofStatement = (each: Statement): (Code | undefined)[] => {
    if (each.kind === "demand") return [each.value];
    if (each.kind !== "rule" && each.kind !== "kernel") return [];
    const ofRule = each.kind === "rule" ? [each.when, each.saysOnTarget] : [];
    return [each.mayApply, ...each.found.map(([, code]) => code), ...ofRule];
  };
  return new Set([...statements.map((text): Statement => JSON.parse(text)), ...modelRules].flatMap(ofStatement));
}

/** The pack with its statements renumbered, so that they start with these. */
function after(inherited: string[], pack: CompiledPack): CompiledPack {
  const statements = [...new Set([...inherited, ...pack.statements])];
  const numbers = new Map(statements.map((text, i) => [text, i]));
  const renumber = (index: number): number => numbers.get(pack.statements[index] as string) as number;
  const ops = Object.entries(pack.ops).map(([op, indices]) => [op, indices.map(renumber)]);
  return { ...pack, statements, ops: Object.fromEntries(ops) };
}
