/** Gathers what the site shows, and lays it out with the site's sources as an Astro project. */

import fs from "node:fs";
import path from "node:path";
import browsing from "../../rules/dialects/tflite/browsing.json";
import { diff } from "../analysis/diff/diff.js";
import type { Column } from "../analysis/matrix/backend.js";
import { matrixCsv } from "../analysis/matrix/csv.js";
import { buildMatrix } from "../analysis/matrix/matrix.js";
import { versionsOf } from "../analysis/matrix/targets.js";
import { Backend } from "../engine/backend.js";
import type { CompiledPack } from "../engine/compiled.js";
import { labelOf } from "../engine/labels.js";
import { Diagnostics } from "../language/diagnostics.js";
import { Dialect } from "../language/dialect.js";
import type { Pack } from "../language/pack/pack.js";
import { defaultTarget } from "../language/pack/target.js";
import type { Matrix } from "../language/schema/matrix.generated.js";
import { DEFAULT_DIALECT } from "../model/dialects.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { writeAtomically } from "../project/files.js";
import { globSync } from "../project/glob.js";
import { dialectSource } from "../project/packs/dialects.js";
import type { Packs } from "../project/packs/packs.js";
import { describeLabel } from "../report/evidence.js";
import { CHANGE_HEADINGS } from "../report/text/diff.js";
import { locator } from "./repository.js";

export interface SiteData {
  matrix: Matrix;
  /** For the checker. */
  compiled: CompiledPack[];
  /** By backend. */
  changes: Record<string, ReturnType<typeof changesOf>>;
}

/** `undefined` if a pack has mistakes, which `packs.diagnostics` then holds. */
export async function gatherSite(packs: Packs, ids: string[], editUrl?: string): Promise<SiteData | undefined> {
  const locate = locator(await Promise.all(packs.ids.map((id) => packs.folderOf(id))), editUrl);
  const columns: Column[] = [];
  const compiled: CompiledPack[] = [];
  let loadedPacks = 0;
  for (const id of ids) {
    const loaded = await packs.load(id);
    if (!loaded.pack || !loaded.compiled) continue;
    loadedPacks += 1;
    if (loaded.compiled.dialect !== DEFAULT_DIALECT) continue;
    const backend = new Backend(loaded.compiled, defaultTarget(loaded.pack.parameters));
    compiled.push(withoutSources(loaded.compiled));
    columns.push({
      pack: loaded.pack,
      locate,
      keyOf: (op) => backend.plan(op).op,
      adviceFor: (op) => backend.adviceFor(op),
      evidenceFor: (target, key) => describeLabel(labelOf(backend.pack.evidence, target, key)),
    });
  }
  if (loadedPacks < ids.length) return undefined;
  const matrix = buildMatrix(columns, new Dialect(dialectSource(), new Diagnostics()));
  const changes = matrix.backends.map((backend, i) => [backend.id, changesOf((columns[i] as Column).pack, backend)]);
  return { matrix, compiled, changes: Object.fromEntries(changes) };
}

/** What `rules diff` says of each version and the next. */
function changesOf(pack: Pack, backend: Matrix["backends"][number]) {
  const versions = versionsOf(backend.targets, backend.defaultTarget, backend.versionParameter);
  return versions.slice(1).map((after, i) => {
    const before = versions[i] as typeof after;
    const changes = diff({ pack, target: before.parameters }, { pack, target: after.parameters });
    const sections = Object.entries(CHANGE_HEADINGS).map(
      ([kind, heading]) => [heading, changes.filter((change) => change.kind === kind)] as const,
    );
    return { before: before.spec, after: after.spec, sections: sections.filter(([, items]) => items.length > 0) };
  });
}

/** A `source` may be a path of this machine, and the checker links to the rule's page instead. */
function withoutSources(pack: CompiledPack): CompiledPack {
  const blank = <T extends object>(each: T): T => ("source" in each ? { ...each, source: "" } : each);
  return {
    ...blank(pack),
    placement: blank(pack.placement),
    availability: pack.availability.map(blank),
    modelRules: pack.modelRules.map(blank),
    statements: pack.statements.map((text) => JSON.stringify(blank(JSON.parse(text)))),
  };
}

export function writeInputs(
  work: string,
  { matrix, compiled, changes }: SiteData,
  settings: { base: string; title: string },
): void {
  const write = (file: string, contents: string | Uint8Array): void => writeAtomically(path.join(work, file), contents);
  const copy = (from: string, pattern: string, to: string): string[] =>
    globSync(pattern, path.join(PACKAGE_ROOT, from)).map((file) => {
      write(path.join(to, file), fs.readFileSync(path.join(PACKAGE_ROOT, from, file)));
      return file;
    });
  copy("site", "**", ".");
  copy("dist", "browser.js", ".");
  copy("docs", "**/*.md", "docs");
  copy("docs", "**/*.{png,svg}", "public/manual");
  copy("rules/schema", "matrix.schema.json", "public/data/v1");
  const examples = copy("examples/models", "*.tflite", "public/check/examples");
  write("package.json", JSON.stringify({ type: "module" }));
  write("settings.json", JSON.stringify({ ...settings, examples, changes, spellings: browsing.spellings }));
  write("public/data/v1/matrix.json", JSON.stringify(matrix));
  write("public/data/v1/matrix.csv", matrixCsv(matrix));
  write("public/check/packs.json", JSON.stringify(compiled));
}
