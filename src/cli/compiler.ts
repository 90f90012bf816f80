/** The slow half of opening packs. It brings in YAML, Ajv and CEL, so `packs.ts` loads it only on a miss. */
import { printCode } from "../codegen/js/expression.js";
import { compileHelpers, compilePack } from "../codegen/js/pack.js";
import { Backend } from "../engine/backend.js";
import type { CompiledPack } from "../engine/compiled.js";
import { Diagnostics } from "../language/diagnostics.js";
import { type PackFile, readBackendFile } from "../language/layers.js";
import { loadPack } from "../language/load.js";
import type { Evaluator } from "../language/mapping-extensions.js";
import type { Diagnostic, Pack, Place } from "../language/pack.js";
import { placeOf } from "../language/places.js";

export { didYouMean } from "../language/suggest.js";

export interface Identity {
  id: string;
  extends?: string;
  /** Where `extends` is written, or else `id`. */
  place?: Place;
}

export function identify(files: PackFile[]): Identity | undefined {
  const backend = readBackendFile(files, new Diagnostics());
  return (
    backend && { id: backend.id, extends: backend.extends, place: placeOf(backend, backend.extends ? "extends" : "id") }
  );
}

export interface Compilation {
  /** These two are left out if any diagnostic is an error. */
  pack?: Pack;
  compiled?: CompiledPack;
  diagnostics: Diagnostic[];
}

/** Runs conditions on a target before there is a pack. They reach nothing of it but the helpers. */
const evaluator: Evaluator = (typed) => {
  let pack: CompiledPack | undefined;
  return (condition, target) => {
    pack ??= { helpers: compileHelpers(typed) } as CompiledPack;
    return new Backend(pack, target).run<boolean>(printCode(condition, typed));
  };
};

export function compile(chain: PackFile[][], dialect: PackFile[]): Compilation {
  const { pack, diagnostics } = loadPack(chain, dialect, evaluator);
  return { pack, compiled: pack && compilePack(pack), diagnostics };
}
