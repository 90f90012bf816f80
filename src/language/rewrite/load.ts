/** Files of rewrites to `DeclaredRewrite`s, or diagnostics. */
import type { Graph } from "../../model/graph.js";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import type { Dialect } from "../dialect.js";
import { BOOL } from "../expression/expr.js";
import { withLets } from "../expression/formula.js";
import { HelperReader } from "../expression/helpers.js";
import type { Scope } from "../expression/scope.js";
import { exampleGraph } from "../pack/examples.js";
import type { Helpers, Pack, Place } from "../pack/pack.js";
import { checkOpName } from "../pack/selection.js";
import { PackSize } from "../pack/size.js";
import type { ExampleSpec } from "../schema/ops.generated.js";
import type { RewriteSpec, RewritesFile } from "../schema/rewrites.generated.js";
import type { SourceFile } from "../yaml/document.js";
import { entriesOf, namesIn, placeOf, placeOfKey } from "../yaml/places.js";
import { readValid } from "../yaml/validate.js";
import type { DeclaredRewrite } from "./rewrites.js";
import { type Print, StepReader } from "./steps.js";

export interface RewriteSources {
  /** What the ids start with: a pack's id and a slash, or nothing for the dialect's. */
  prefix: string;
  /** Of two rewrites or helpers with one name, that of the later file counts. */
  files: SourceFile[];
  /** Files of which only the helpers are read. */
  helperFiles: SourceFile[];
  parameters: Pack["parameters"];
}

export interface RewriteExample {
  rewrite: string;
  graph: Graph;
  becomes: string[] | false;
  place: Place;
}

export interface LoadedRewrites {
  helpers: Helpers;
  rewrites: DeclaredRewrite[];
  examples: RewriteExample[];
}

export function loadRewrites(
  { prefix, files, helperFiles, parameters }: RewriteSources,
  dialect: Dialect,
  printerFor: (helpers: Helpers) => Print,
  diagnostics: Diagnostics,
): LoadedRewrites {
  const read = (file: SourceFile): RewritesFile[] =>
    [readValid<RewritesFile>(file, "rewrites", diagnostics) ?? []].flat();
  const documents = files.flatMap(read);
  const defines = [...helperFiles.flatMap(read), ...documents].map(({ define }) => (define ? [define] : []));
  const helpers = new HelperReader(defines, { dialect, parameters }, diagnostics);
  const print = printerFor(helpers.typed);
  const size = documents[0] && new PackSize(placeOf(documents[0]));
  const scope: Scope = { dialect, parameters, helpers, reach: "node", lets: [], locals: new Map(), size };
  const specs = new Map(documents.flatMap(({ rewrites }) => entriesOf(rewrites)).map((entry) => [entry[0], entry]));
  const examples: RewriteExample[] = [];
  const rewrites = diagnostics.attemptEach(specs.values(), ([name, spec, map]): DeclaredRewrite => {
    const { says, accuracy = "identical", anyShape = false, repeats = false } = spec;
    const { file, line } = placeOfKey(map, name);
    const id = prefix + name;
    const ops = readOps(spec, scope, print, diagnostics);
    examples.push(...readExamples(id, spec, dialect, diagnostics));
    return { id, says, source: `${file}:${line}`, accuracy, anyShape, repeats, ops };
  });
  return { helpers: helpers.typed, rewrites, examples };
}

function readOps(spec: RewriteSpec, outer: Scope, print: Print, diagnostics: Diagnostics): DeclaredRewrite["ops"] {
  const entries = diagnostics.attemptEach(namesIn(spec, "ops"), (written) => {
    const op = checkOpName(written, outer.dialect.catalogue);
    const scope = withLets(spec.let, { ...outer, op: outer.dialect.scopeOf(op) }, diagnostics);
    const reader = new StepReader(op, print);
    return [op, { when: reader.optional(spec, "when", scope, BOOL), steps: reader.steps(spec.emit, scope) }];
  });
  return Object.fromEntries(entries);
}

function readExamples(
  rewrite: string,
  spec: RewriteSpec,
  dialect: Dialect,
  diagnostics: Diagnostics,
): RewriteExample[] {
  return diagnostics.attemptEach(spec.examples ?? [], (example) => {
    const { op = spec.ops[0] as string, becomes } = example;
    if (!spec.ops.includes(op)) throw new RuleError(placeOf(example, "op"), `${op} is none of the rewrite's ops.`);
    // What is left names operands, and keeps its places in the file.
    delete (example as Partial<typeof example>).becomes;
    const graph = exampleGraph(example as unknown as ExampleSpec, op, undefined, dialect);
    return { rewrite, graph, becomes, place: placeOf(example) };
  });
}
