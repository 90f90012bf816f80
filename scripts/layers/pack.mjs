// Packs a folder of converted layers as rules/layers/models.zip.br, with entries LAYER/CONVERTER/RECIPE.SUFFIX.
import fs from "node:fs";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { zipSync } from "fflate";
import { globSync } from "tinyglobby";

const folder = process.argv[2];
const entries = globSync("*/*.{tflite,pb}", { cwd: folder })
  .sort()
  .map((file) => {
    const { layer, converter } = JSON.parse(fs.readFileSync(path.join(folder, `${file}.json`), "utf8"));
    return [`${layer}/${converter}/${path.basename(file)}`, fs.readFileSync(path.join(folder, file))];
  });
// The models are much alike, so they are compressed together.
const zip = zipSync(Object.fromEntries(entries), { level: 0, mtime: "2000-01-01" });
const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
fs.writeFileSync(
  path.join(import.meta.dirname, "../../rules/layers/models.zip.br"),
  brotliCompressSync(zip, { params }),
);
