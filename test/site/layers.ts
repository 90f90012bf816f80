import fs from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { unzipSync } from "fflate";

/** What a converter made of a layer of rules/layers/. */
export function convertedLayer(layer: string, file: string): Uint8Array {
  const zip = brotliDecompressSync(fs.readFileSync("rules/layers/models.zip.br"));
  return Object.values(
    unzipSync(zip, { filter: ({ name }) => name.startsWith(`${layer}/`) && name.endsWith(file) }),
  )[0];
}
