/** Rule files to a typed `Pack`. */

import { isNamedOp } from "../../model/op-pattern.js";
import { Diagnostics, TooLarge } from "../diagnostics.js";
import { Dialect, type DialectSource } from "../dialect.js";
import { readEvidence, readOracles } from "../evidence/evidence.js";
import { BOOL, INT, STRING, type Type } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import { HelperReader } from "../expression/helpers.js";
import type { Scope } from "../expression/scope.js";
import { LIMITS } from "../limits.js";
import type { Evaluator } from "../mapping/extensions.js";
import { readMappings } from "../mapping/load.js";
import { readLoader } from "../releases/loader.js";
import type { BackendFile } from "../schema/backend.generated.js";
import { didYouMean } from "../suggest.js";
import { entriesOf, namesIn, placeOf, placeOfKey } from "../yaml/places.js";
import { OpsReader, type PackContext } from "./blocks.js";
import { type Layer, type PackFile, readLayer } from "./layers.js";
import { readLinking } from "./linking.js";
import type { Availability, Diagnostic, Formula, Pack, Placement, Rule } from "./pack.js";
import { readParameters, readPlugin } from "./parameters.js";
import { checkNeeds, overlay, type RuleContext, readRules } from "./rules.js";
import { checkOpName } from "./selection.js";
import { PackSize } from "./size.js";

export interface Loaded {
  /** Left out if any diagnostic is an error. */
  pack?: Pack;
  diagnostics: Diagnostic[];
}

/**
 * `chain` has the files of each pack, from the one that extends no other down to the one to load. The lints that try
 * conditions out on targets need an `evaluator`.
 */
export function loadPack(chain: PackFile[][], source: DialectSource, evaluator?: Evaluator): Loaded {
  const diagnostics = new Diagnostics(LIMITS.errors);
  let pack: Pack | undefined;
  try {
    const layers = chain.map((files) => readLayer(files, diagnostics));
    const dialect = new Dialect(source, diagnostics);
    if (layers.every((layer) => layer !== undefined)) pack = readPack(layers, dialect, diagnostics, evaluator);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    diagnostics.error(error.place, error.message);
  }
  return { pack: diagnostics.hasErrors ? undefined : pack, diagnostics: diagnostics.list() };
}

function readPack(layers: Layer[], dialect: Dialect, diagnostics: Diagnostics, evaluator?: Evaluator): Pack {
  const backends = layers.map(({ backend }) => backend);
  const own = backends.at(-1) as BackendFile;
  const merged = <K extends "sources" | "advice" | "requirements" | "explains">(key: K): NonNullable<BackendFile[K]> =>
    Object.assign({}, ...backends.map((backend) => backend[key]));
  const parameters = readParameters(backends, diagnostics);
  const helpers = new HelperReader(
    layers.map(({ defines }) => defines),
    { dialect, parameters },
    diagnostics,
  );
  const size = new PackSize(placeOf(own));
  const scope: Scope = { dialect, parameters, helpers, reach: "target", lets: [], locals: new Map(), size };
  const context: PackContext = {
    id: own.id,
    hasLoader: backends.some(({ loader }) => loader),
    requirements: merged("requirements"),
    dialect,
    scope,
    size,
    sources: merged("sources"),
    diagnostics,
  };
  const reader = new OpsReader(layers, context);
  const { loader, rules: loaderRules = [] } = diagnostics.attempt(() => readLoader(backends, context)) ?? {};
  const modelRules = [...loaderRules, ...readLayers(layers, reader, context)];
  for (const [name, , map] of backends.flatMap((backend) => entriesOf(backend.advice)))
    if (name !== "all")
      diagnostics.attempt(() => checkOpName({ name, place: placeOfKey(map, name) }, dialect.catalogue));
  const ownLayer = layers.at(-1) as Layer;
  const pack: Omit<Pack, "evidence"> = {
    id: own.id,
    name: own.name ?? own.id,
    description: backends.findLast((backend) => backend.scope)?.scope ?? "",
    device: backends.findLast((backend) => backend.device)?.device,
    deprecated: own.deprecated,
    caveat: backends.findLast((backend) => backend.caveat)?.caveat,
    explains: merged("explains"),
    dialect,
    site: own.site,
    extends: own.extends,
    place: placeOf(own),
    parameters,
    citations: Object.values(context.sources),
    helpers: helpers.typed,
    placement: readPlacement(backends, context),
    plugin: diagnostics.attempt(() => readPlugin(backends, parameters)),
    availability: readAvailability(backends, context),
    linking: readLinking(backends, reader.applications, diagnostics),
    requirements: context.requirements,
    loader,
    modelRules,
    notes: readNotes(backends, context),
    precision: readPrecision(backends, context),
    ...dialect.advice.forPack(merged("advice"), reader.ops, modelRules),
    ops: new Map([...reader.ops].filter(([op, { grants }]) => grants.length > 0 || isNamedOp(op))),
    mappings: readMappings(layers, reader.applications, context, evaluator?.(helpers.typed)),
    oracles: readOracles(ownLayer, scope, diagnostics),
  };
  return { ...pack, evidence: readEvidence(ownLayer, pack, diagnostics) };
}

/** Applies each layer's `drop`, blocks and model rules in turn, and gives the model rules. */
function readLayers(layers: Layer[], reader: OpsReader, { id, scope, sources, diagnostics }: PackContext): Rule[] {
  let modelRules: Rule[] = [];
  const names = new Set<string>();
  for (const layer of layers) {
    for (const { name, place } of namesIn(layer.backend, "drop")) {
      const before = modelRules;
      modelRules = before.filter((rule) => rule.id !== `${id}/${name}`);
      if (reader.drop(name) || modelRules.length < before.length) continue;
      const inherited = [...before, ...[...reader.ops.values()].flatMap(({ rules }) => rules)];
      const paths = [...reader.ops.keys(), ...inherited.map((rule) => rule.id.slice(id.length + 1))];
      diagnostics.error(
        place,
        `There is no inherited rule or op ${name} to drop.${didYouMean(
          name,
          paths.filter((path) => path !== name),
        )}`,
      );
    }
    reader.add(layer);
    const specs = layer.backend.model?.require;
    const added = readRules(specs, {
      prefix: `${id}/model`,
      scope: { ...scope, reach: "model" },
      sources,
      citations: [],
      diagnostics,
    });
    checkNeeds(specs, names, diagnostics);
    modelRules = overlay(modelRules, added, diagnostics);
  }
  return modelRules;
}

function readNotes(backends: BackendFile[], { id, scope, sources, diagnostics }: PackContext): Rule[] {
  const context: RuleContext = {
    prefix: `${id}/model`,
    scope: { ...scope, reach: "model" },
    sources,
    citations: [],
    diagnostics,
  };
  return backends.reduce<Rule[]>(
    (notes, { model }) => overlay(notes, readRules(model?.notes, context), diagnostics),
    [],
  );
}

function readPrecision(backends: BackendFile[], { scope, diagnostics }: PackContext): Formula | undefined {
  const owner = backends.findLast((backend) => backend.precision);
  return owner && diagnostics.attempt(() => readFormula(owner, "precision", scope, STRING));
}

function readPlacement(backends: BackendFile[], { scope, diagnostics }: PackContext): Placement {
  const spec = backends.findLast((backend) => backend.placement)?.placement;
  const isPlugin = spec?.plugin || backends.some(({ plugin }) => plugin);
  const ofPlugin = isPlugin ? ({ plugin: true, grouping: "consecutive", composites: "inline" } as const) : {};
  if (isPlugin && spec && spec.kind !== "partition")
    diagnostics.error(placeOf(spec, "kind"), "A compiler plugin's placement is of the kind partition.");
  if (!spec) return { kind: "partition", ...ofPlugin, place: placeOf(backends.at(-1) as BackendFile) };
  const { bypass } = spec;
  const read = (key: keyof typeof spec, type: Type): Formula | undefined =>
    spec[key] === undefined ? undefined : diagnostics.attempt(() => readFormula(spec, key, scope, type));
  return {
    kind: spec.kind,
    maxPartitions: read("maxPartitions", INT),
    minNodes: read("minNodes", INT),
    staticOnly: read("staticOnly", BOOL),
    allOrNothing: read("allOrNothing", BOOL),
    composites: spec.composites,
    ...ofPlugin,
    fix: spec.fix,
    bypass:
      bypass &&
      diagnostics.attempt(() => ({ ...bypass, when: readFormula(bypass, "when", { ...scope, reach: "node" }, BOOL) })),
    place: placeOf(spec),
  };
}

function readAvailability(backends: BackendFile[], { scope, diagnostics }: PackContext): Availability[] {
  const specs = new Map(backends.flatMap((backend) => Object.entries(backend.availability ?? {})));
  return diagnostics.attemptEach(specs, ([name, spec]) => ({
    ...spec,
    name,
    when: readFormula(spec, "when", scope, BOOL),
  }));
}
