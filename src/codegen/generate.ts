/** A pack as source files for the vendor's tree. */
import type { Mappings } from "../language/mapping/mapping.js";
import type { Pack } from "../language/pack/pack.js";
import { generateCpp } from "./cpp/generate.js";
import { kernelSetFiles, resolverFile } from "./cpp/linking.js";
import { type Files, marked } from "./output.js";
import { generateTs } from "./ts/generate.js";

export const LANGUAGES = ["ts", "cpp"] as const;
export type Language = (typeof LANGUAGES)[number];

const NO_MAPPINGS: Mappings = {
  types: new Map(),
  operations: new Map(),
  conversions: new Map(),
  hooks: new Map(),
  extensions: new Map(),
  ops: new Map(),
  fusions: [],
};

/** The names of the files depend on the pack's id alone, so that a later run never leaves one behind. */
export function generate(pack: Pack, language: Language): Files {
  return markAll((language === "ts" ? generateTs : generateCpp)(pack, pack.mappings ?? NO_MAPPINGS));
}

/** What an application needs to run `ops`. It has no use for the validator. */
export function generateResolver(pack: Pack, ops: ReadonlySet<string>): Files {
  return markAll([resolverFile(pack, ops), ...kernelSetFiles(pack)]);
}

const markAll = (files: [string, string][]): Files => new Map(files.map(([name, text]) => [name, marked(name, text)]));
