/** The slow half of opening packs. It brings in YAML, Ajv and CEL, so `packs.ts` loads it only on a miss. */

import { Backend } from "../engine/backend.js";
import type { CompiledPack } from "../engine/compiled.js";
import { BASE_STEPS } from "../engine/conditions/meter.js";
import { Diagnostics, TooLarge } from "../language/diagnostics.js";
import type { DialectSource } from "../language/dialect.js";
import type { Evaluator } from "../language/mapping/extensions.js";
import { type PackFile, readBackendFile } from "../language/pack/layers.js";
import { loadPack } from "../language/pack/load.js";
import type { Diagnostic, Pack, Place } from "../language/pack/pack.js";
import { placeOf } from "../language/yaml/places.js";
import { ModelError } from "../model/error.js";
import { printCode } from "./expression.js";
import { compileHelpers, compilePack } from "./pack.js";

export { didYouMean } from "../language/suggest.js";

export interface Identity {
  id: string;
  extends?: string;
  dialect?: string;
  /** Where `extends` is written, or else `id`. */
  place?: Place;
}

export function identify(files: PackFile[]): Identity | undefined {
  const backend = readBackendFile(files, new Diagnostics());
  return (
    backend && {
      id: backend.id,
      extends: backend.extends,
      dialect: backend.dialect,
      place: placeOf(backend, backend.extends ? "extends" : "id"),
    }
  );
}

export interface Compilation {
  /** These two are left out if any diagnostic is an error. */
  pack?: Pack;
  compiled?: CompiledPack;
  diagnostics: Diagnostic[];
}

/** Runs conditions on a target before there is a pack. They reach nothing of it but the helpers, and share one meter. */
const evaluator: Evaluator = (typed) => {
  let pack: Pick<CompiledPack, "helpers" | "modelRules" | "parameters"> | undefined;
  let steps = 0;
  return ({ expr, place }, target) => {
    pack ??= { helpers: compileHelpers(typed), modelRules: [], parameters: {} };
    const backend = new Backend(pack as CompiledPack, target);
    backend.meter.taken = steps;
    try {
      return backend.run<boolean>(printCode(expr, typed));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      throw new TooLarge(place, `On all targets, the conditions up to this one take over ${BASE_STEPS} steps.`);
    } finally {
      steps = backend.meter.taken;
    }
  };
};

export function compile(chain: PackFile[][], dialect: DialectSource): Compilation {
  const { pack, diagnostics } = loadPack(chain, dialect, evaluator);
  return { pack, compiled: pack && compilePack(pack), diagnostics };
}
