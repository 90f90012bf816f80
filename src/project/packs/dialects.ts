/** The dialects that ship with the package. */
import type { DialectSource } from "../../language/dialect.js";
import type { Catalogue } from "../../model/catalogue.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import { TENSORFLOW } from "../../model/tensorflow/catalogue.js";
import { TFLITE } from "../../model/tflite/catalogue.js";
import { dialectFolder, readFiles } from "./files.js";

export const CATALOGUES: readonly Catalogue[] = [TFLITE, TENSORFLOW];

/** `id` is one that the schema of backend.yaml allows. */
export function dialectSource(id: string = DEFAULT_DIALECT): DialectSource {
  return {
    catalogue: CATALOGUES.find(({ dialect }) => dialect === id) as Catalogue,
    files: readFiles(dialectFolder(id)),
  };
}
