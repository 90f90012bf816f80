/** The dialects that ship with the package. */
import type { DialectSource } from "../../language/dialect.js";
import type { Catalogue } from "../../model/catalogue.js";
import { TFLITE } from "../../model/tflite/catalogue.js";
import { dialectFolder, readFiles } from "./files.js";

/** That of a pack that names none. */
export const DEFAULT_DIALECT: string = TFLITE.dialect;

export const CATALOGUES: readonly Catalogue[] = [TFLITE];

/** `id` is one that the schema of backend.yaml allows. */
export function dialectSource(id: string = DEFAULT_DIALECT): DialectSource {
  return {
    catalogue: CATALOGUES.find(({ dialect }) => dialect === id) as Catalogue,
    files: readFiles(dialectFolder(id)),
  };
}
