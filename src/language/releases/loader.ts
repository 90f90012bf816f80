/** Gives a pack the rules of its dialect's loader: what the runtime demands of any file before a backend sees it. */
import { RuleError } from "../diagnostics.js";
import { int, literal } from "../expression/build.js";
import { BOOL, type Expr, listOf, STRING, VERSION } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import { parseCondition } from "../expression/parse.js";
import type { Scope } from "../expression/scope.js";
import { typeAs } from "../expression/typecheck.js";
import type { PackContext } from "../pack/blocks.js";
import type { Loader, Rule, RuntimeRelease } from "../pack/pack.js";
import { readRules } from "../pack/rules.js";
import type { BackendFile } from "../schema/backend.generated.js";
import type { Rules } from "../schema/ops.generated.js";
import { placeOf } from "../yaml/places.js";
import { inOrder } from "./table.js";

/** A dialect's loader.yaml and op-versions.yaml, which say what each key means. */
export interface LoaderFile {
  sources: NonNullable<BackendFile["sources"]>;
  releases: (Omit<RuntimeRelease, "also"> & Partial<RuntimeRelease>)[];
  undelegated: string;
  require: Rules;
  opVersions: Loader["opVersions"];
}

/** Each release has the op versions that any earlier one adds. */
function releasesOf({ releases }: LoaderFile): RuntimeRelease[] {
  let also: RuntimeRelease["also"] = {};
  return releases.map((row) => {
    also = { ...also, ...row.also };
    return { ...row, also };
  });
}

/** `values[i]` where the target's runtime is `releases[i]`. A pack without a table of its releases means the newest. */
function byRelease(releases: RuntimeRelease[], values: Expr[], scope: Scope): Expr {
  const newest = releases.at(-1) as RuntimeRelease;
  const [name, parameter] =
    Object.entries(scope.parameters).find(([, each]) => each.releases?.some((row) => row.product === newest.product)) ??
    [];
  return (parameter?.releases ?? []).reduceRight<Expr>((no, { product, number, value }) => {
    const index = releases.findIndex((row) => row.product === product && inOrder(row.number, number) >= 0);
    const yes = values.at(index) as Expr;
    const test = typeAs(parseCondition(`target.${name} ${parameter?.numbering ? "<=" : "=="} "${value}"`), scope, BOOL);
    return yes === no ? no : { kind: "if", test, yes, no, type: no.type };
  }, values.at(-1) as Expr);
}

export function readLoader(backends: BackendFile[], context: PackContext): { loader?: Loader; rules: Rule[] } {
  const { id, dialect, scope, diagnostics } = context;
  const owner = backends.findLast(({ loader }) => loader !== undefined);
  if (!owner?.loader) return { rules: [] };
  const file = dialect.loader();
  if (!file) throw new RuleError(placeOf(owner, "loader"), `The dialect ${dialect.catalogue.dialect} has no loader.`);
  const releases = releasesOf(file);
  const runtime = byRelease(
    releases,
    releases.map((row) => literal(row.runtime, VERSION)),
    scope,
  );
  const rules = readRules(file.require, {
    prefix: `${id}/model`,
    scope: { ...scope, reach: "model", locals: new Map([["runtime", runtime]]) },
    sources: file.sources,
    citations: [],
    diagnostics,
  });
  const loader: Loader = {
    when: readFormula(owner, "loader", scope, BOOL),
    release: byRelease(releases, [...releases.keys()].map(int), scope),
    releases,
    opVersions: file.opVersions,
    undelegated: file.undelegated,
    place: placeOf(file.releases),
  };
  return { loader, rules: rules.map((rule) => ({ ...rule, ofLoader: true })) };
}

/**
 * What a block can read of its op's versions: `runtimeReleases` has the first `runtime` with version 1, 2, ..., and
 * `litertReleases` (named for the newest product) the first of that product's releases. "" stands for none.
 */
export function versionLists(file: LoaderFile | undefined, op: string): Map<string, Expr> {
  if (!file) return new Map();
  const numbers = file.opVersions[op] ?? [];
  const releases = releasesOf(file);
  const { product, also } = releases.at(-1) as RuntimeRelease;
  const firsts = Array.from({ length: Math.max(numbers.length, also[op] ?? 0) }, (_, i) => {
    const since = numbers[i];
    const has = (row: RuntimeRelease): boolean =>
      since !== "" && (i < (row.also[op] ?? 0) || (since !== undefined && inOrder(row.runtime, since) >= 0));
    return releases.find((row) => row.product === product && has(row))?.number ?? "";
  });
  const list = (items: string[]): Expr => ({
    kind: "list",
    items: items.map((item) => literal(item, STRING)),
    type: listOf(STRING),
  });
  return new Map([
    ["runtimeReleases", list(numbers)],
    [`${product}Releases`, list(firsts)],
  ]);
}
