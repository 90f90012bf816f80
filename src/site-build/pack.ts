/** All that the site shows of one pack. */
import { diff } from "../analysis/diff/diff.js";
import { Outlines } from "../analysis/diff/outline.js";
import type { Answers } from "../analysis/matrix/answers/answer.js";
import { answerOps } from "../analysis/matrix/answers/cells.js";
import { answerLayers } from "../analysis/matrix/answers/layers.js";
import type { Column } from "../analysis/matrix/backend.js";
import { buildMatrix } from "../analysis/matrix/matrix.js";
import type { Locate } from "../analysis/matrix/rules.js";
import { versionsOf } from "../analysis/matrix/targets.js";
import { Backend } from "../engine/backend.js";
import type { CompiledPack } from "../engine/compiled.js";
import { labelOf } from "../engine/labels.js";
import type { Pack } from "../language/pack/pack.js";
import { defaultTarget } from "../language/pack/target.js";
import type * as Data from "../language/schema/matrix.generated.js";
import type { Packs } from "../project/packs/packs.js";
import { describeLabel } from "../report/evidence.js";
import { CHANGE_HEADINGS } from "../report/text/diff.js";
import { layerFixer, type SiteRewrites } from "./fixer.js";
import { conversionsOf, readFixable } from "./layers.js";

export interface PackJob {
  id: string;
  /** The ops that the site's packs of its dialect name. Each gets a row, so that all columns have the same. */
  namedOps: string[];
}

export interface PackData {
  /** The matrix without its columns. */
  rows: Omit<Data.Matrix, "backends">;
  column: Data.Backend;
  /** Layers are answered on the default target alone. */
  answers: Record<"ops" | "layers", Pick<Answers, "list" | "rows">>;
  changes: ReturnType<typeof changesOf>;
  /** For the checker. */
  compiled: CompiledPack;
}

/** `undefined` if it has mistakes, which `packs.diagnostics` then holds. */
export async function describePack(
  packs: Packs,
  { id, namedOps }: PackJob,
  locate: Locate,
  rewrites: SiteRewrites,
): Promise<PackData | undefined> {
  const { pack, compiled } = await packs.load(id);
  if (!pack || !compiled) return undefined;
  const backend = new Backend(compiled, defaultTarget(pack.parameters), { brief: true });
  const { backends, ...rows } = buildMatrix([columnOf(pack, backend, locate)], pack.dialect, namedOps);
  const column = backends[0] as Data.Backend;
  const { layers, recipes, cases } = conversionsOf(compiled.dialect);
  const worthTrying = packs.ownIds.includes(id) ? undefined : readFixable()[id];
  const fix = await layerFixer(backend, rewrites, worthTrying);
  return {
    rows,
    column,
    answers: { ops: answerOps(compiled, column, cases), layers: answerLayers(backend, column, layers, recipes, fix) },
    changes: changesOf(pack, column),
    compiled: withoutSources(compiled),
  };
}

export const columnOf = (pack: Pack, backend: Backend, locate: Locate): Column => ({
  pack,
  locate,
  keyOf: (op) => backend.plan(op).op,
  adviceFor: (op) => backend.adviceFor(op),
  evidenceFor: (target, key) => describeLabel(labelOf(backend.pack.evidence, target, key)),
});

/** What `rules diff` says of each version and the next. */
function changesOf(pack: Pack, column: Data.Backend) {
  const versions = versionsOf(column.targets, column.defaultTarget, column.versionParameter);
  const outlines = new Outlines();
  return versions.slice(1).map((after, i) => {
    const before = versions[i] as typeof after;
    const changes = diff({ pack, target: before.parameters }, { pack, target: after.parameters }, outlines);
    const sections = Object.entries(CHANGE_HEADINGS).map(
      ([kind, heading]) => [heading, changes.filter((change) => change.kind === kind)] as const,
    );
    return { before, after, sections: sections.filter(([, items]) => items.length > 0) };
  });
}

/** A `source` may be a path of this machine, and the checker links to the rule's page instead. */
function withoutSources(pack: CompiledPack): CompiledPack {
  const blank = (key: string, value: unknown): unknown => (key === "source" && typeof value === "string" ? "" : value);
  const statements = pack.statements.map((text) => JSON.stringify(JSON.parse(text), blank));
  return JSON.parse(JSON.stringify({ ...pack, statements }, blank));
}
