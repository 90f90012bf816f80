/** Reads all that a pack says of mappings. */
import type { Diagnostics } from "../diagnostics.js";
import { listOf, STRING } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Application, PackContext } from "../pack/blocks.js";
import type { Layer } from "../pack/layers.js";
import type { ApiFile } from "../schema/api.generated.js";
import type { ExtensionsFile } from "../schema/extensions.generated.js";
import { placeOfKey } from "../yaml/places.js";
import { type FileKind, readValid } from "../yaml/validate.js";
import { type Alternative, reportUnreachable } from "./alternatives.js";
import { Api } from "./api.js";
import { type Holds, readExtensions } from "./extensions.js";
import { readFusions } from "./fusions.js";
import type { EntryMapping, Mappings, OpMapping, Step } from "./mapping.js";
import type { Vocabulary } from "./operand.js";
import { StepReader } from "./steps.js";

/** `undefined` for a pack that maps nothing. */
export function readMappings(
  layers: Layer[],
  applications: Application[],
  pack: PackContext,
  holds?: Holds,
): Mappings | undefined {
  const { scope, diagnostics } = pack;
  const filesNamed = <T>(name: FileKind): T[] =>
    layers
      .flatMap(({ files }) => files.filter((file) => file.name === name))
      .flatMap((file) => readValid<T>(file, name, diagnostics) ?? []);
  const api = new Api(filesNamed<ApiFile>("api"), { ...scope, reach: "node" }, diagnostics);
  const extensions = readExtensions(filesNamed<ExtensionsFile>("extensions"), scope, holds, diagnostics);
  const byOp = new Map<string, Application[]>();
  for (const each of applications)
    if (each.block.map !== undefined) byOp.set(each.op, [...(byOp.get(each.op) ?? []), each]);
  const ops = new Map([...byOp].map(([op, blocks]) => [op, readOp(op, blocks, { api, extensions }, diagnostics)]));
  const known = [...new Set(applications.map(({ op }) => op))];
  const fusions = readFusions(applications, known, { api, extensions }, diagnostics);
  for (const { says, ops: members, mapping } of fusions) {
    const steps: Step[] = [{ kind: "fail", message: `The backend has this op only as part of a fusion. ${says}` }];
    for (const op of members.flat()) if (!ops.has(op)) ops.set(op, { steps, slots: 0, place: mapping.place });
  }
  const entry = diagnostics.attempt(() => readEntry(layers, pack));
  if (ops.size === 0 && extensions.size === 0 && !entry) return undefined;
  const { types, operations, conversions, hooks } = api;
  return { types, operations, conversions, hooks, extensions, ops, fusions, entry };
}

/** The alternatives of an extending pack come first, and may hide all that it inherits. */
function readOp(op: string, blocks: Application[], vocabulary: Vocabulary, diagnostics: Diagnostics): OpMapping {
  const reader = new StepReader(op, vocabulary, diagnostics);
  const cases = [...new Set(blocks.map(({ layer }) => layer))].reverse().flatMap((layer) => {
    // A block that names the op comes before one that only has a prefix of it, or is shared.
    const ofLayer = blocks.filter((each) => each.layer === layer);
    const named = ofLayer.filter(({ block }) => block.ops !== "all" && block.ops.includes(op));
    const [exact, general] = [named, ofLayer.filter((each) => !named.includes(each))].map((group) =>
      group.flatMap(({ block, context }) => reader.alternatives(block, context.scope, context.targetCondition)),
    ) as [Alternative[], Alternative[]];
    reportUnreachable(exact, diagnostics);
    return [...exact, ...general];
  });
  const last = blocks.at(-1) as Application;
  return reader.mapping(cases, (blocks[0] as Application).context.scope, placeOfKey(last.block, "map"));
}

function readEntry(layers: Layer[], { scope }: PackContext): EntryMapping | undefined {
  const spec = layers.findLast(({ backend }) => backend.model?.map)?.backend.model?.map;
  if (!spec) return undefined;
  const ofModel = { ...scope, reach: "model" as const };
  return {
    function: readFormula(spec, "function", ofModel, STRING),
    arguments: readFormula(spec, "arguments", ofModel, listOf(STRING)),
    results: readFormula(spec, "results", ofModel, listOf(STRING)),
  };
}
