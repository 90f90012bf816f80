/** A pack as source files for the vendor's tree. */
import type { Mappings } from "../language/mapping.js";
import type { Pack } from "../language/pack.js";
import { generateCpp } from "./cpp/generate.js";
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
};

/** The names of the files depend on the pack's id alone, so that a later run never leaves one behind. */
export function generate(pack: Pack, language: Language): Files {
  const files = (language === "ts" ? generateTs : generateCpp)(pack, pack.mappings ?? NO_MAPPINGS);
  return new Map(files.map(([name, text]) => [name, marked(name, text)]));
}
