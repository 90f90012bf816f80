import { compile } from "../../src/compile/compiler.js";
import { Backend } from "../../src/engine/backend.js";
import { mapGraph } from "../../src/engine/mapping/map.js";
import { Diagnostics } from "../../src/language/diagnostics.js";
import { Dialect } from "../../src/language/dialect.js";
import { defaultTarget } from "../../src/language/pack/target.js";
import { parseTensor, singleNodeGraph } from "../../src/model/build.js";
import { dialectSource } from "../../src/project/packs/dialects.js";
import { readFiles, shippedFolder } from "../../src/project/packs/files.js";

const BACKEND = `format: 1
id: acme
parameters:
  runtime: { type: version, values: ["7", "8"], default: "8" }
  cores: { type: int, min: 1, default: 4 }
`;
export const DIALECT = new Dialect(dialectSource(), new Diagnostics());
const dialect = dialectSource();

/** Loads packs, the base first, each given as the text of its files by name. */
export function loadTexts(...layers: Record<string, string>[]) {
  const filesOf = (texts) =>
    Object.entries({ backend: BACKEND, ...texts }).map(([name, text]) => ({ name, file: `${name}.yaml`, text }));
  return compile(layers.map(filesOf), dialect);
}

export const loadShipped = (id: string) => compile([readFiles(shippedFolder(id))], dialect);

/** Each diagnostic as `file:line:column message`. */
export const mistakesIn = (texts: Record<string, string>) =>
  loadTexts(texts).diagnostics.map(({ file, line, column, message }) => `${file}:${line}:${column} ${message}`);

/** A function that maps graphs with a loaded pack. */
export function mapperOf({ pack, compiled, diagnostics }, target = {}) {
  if (!pack) throw new Error(JSON.stringify(diagnostics, null, 2));
  const backend = new Backend(compiled, { ...defaultTarget(pack.parameters), ...target });
  return (graph) => mapGraph(backend, graph, "model");
}

/** A model of one node, with operands in the notation of examples. */
export function nodeGraph(op: string, inputs: (string | null)[], outputs: string[], rest = {}) {
  const operands = {
    inputs: inputs.map((spec) => (spec === null ? null : parseTensor(spec))),
    outputs: outputs.map(parseTensor),
  };
  return singleNodeGraph({ op, ...operands, ...rest });
}

export const firstNode = (result) => result.subgraphs[0].nodes[0];
