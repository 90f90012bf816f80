/** The packs and models that the tests of generated code share. */
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Pack } from "../../src/language/pack/pack.js";
import { bytesSource } from "../../src/model/source.js";
import { readGraph } from "../../src/model/tflite/read.js";
import { Packs } from "../../src/project/packs/packs.js";
import { loadTexts } from "../support/mapping.js";
import { probes } from "../support/probes.js";

/** From the contents of its files, by name. */
export function packOf(files: Record<string, unknown>): Pack {
  const texts = Object.entries(files).map(([name, value]) => [name, JSON.stringify(value, null, 1)]);
  const { pack, diagnostics } = loadTexts(Object.fromEntries(texts));
  if (!pack) throw new Error(diagnostics.map(({ message, excerpt }) => `${message}\n${excerpt}`).join("\n"));
  return pack;
}

export const openPack = async (id: string, ...folders: string[]): Promise<Pack> =>
  (await (await Packs.open(folders)).load(id)).pack as Pack;

const modelOf = ({ name, bytes }) => ({ name, bytes, graph: readGraph(bytesSource(bytes)) });

export const probeModels = () => Array.from(probes(), modelOf);

export const wholeModels = () =>
  ["examples/models", "test/fixtures", "test/fixtures/custom-ops"].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".tflite"))
      .map((name) => modelOf({ name, bytes: new Uint8Array(readFileSync(path.join(folder, name))) })),
  );
