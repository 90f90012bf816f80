/** Gathers all that the site shows of the packs. Each is worked out on its own, on as many threads as there are cores. */
import { once } from "node:events";
import { availableParallelism } from "node:os";
import path from "node:path";
import { Worker } from "node:worker_threads";
import type { CompiledPack } from "../engine/compiled.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { UsageError } from "../project/errors.js";
import type { Packs } from "../project/packs/packs.js";
import { gatherRewrites, type SiteRewrites } from "./fixer.js";
import type { PackData, PackJob } from "./pack.js";
import type { Reply, WorkerSettings } from "./worker.js";

export interface SiteData {
  /** In the order of the backends. */
  packs: PackData[];
  rewrites: SiteRewrites;
}

/** Each thread holds its own packs and layers, and beyond this many there is little left to share out. */
const MOST_THREADS = 6;
/** Reasoning about rules makes much short-lived garbage. */
const LIMITS = { maxYoungGenerationSizeMb: 96 };

/**
 * `rules` are the folders that `packs` was opened with. `undefined` if a pack has mistakes, which `packs.diagnostics`
 * then holds.
 */
export async function gatherSite(
  packs: Packs,
  ids: string[],
  { rules, editUrl, signal }: Pick<WorkerSettings, "rules" | "editUrl"> & { signal?: AbortSignal } = {},
): Promise<SiteData | undefined> {
  const compiled: (CompiledPack | undefined)[] = [];
  for (const id of ids) compiled.push(await packs.compiled(id));
  if (!compiled.every((pack) => pack !== undefined)) return undefined;
  const rewrites = await gatherRewrites(packs, ids);
  if (!rewrites) return undefined;
  const namedOps = (dialect: string): string[] =>
    compiled.flatMap((pack) => (pack.dialect === dialect ? Object.keys(pack.ops) : []));
  const jobs = compiled.map(({ id, dialect }): PackJob => ({ id, namedOps: namedOps(dialect) }));
  const replies = await runJobs(jobs, { rules, editUrl, rewrites }, signal);
  const gathered = replies.flatMap(({ data, diagnostics }) => {
    packs.report(diagnostics);
    return data ?? [];
  });
  return packs.hasErrors ? undefined : { packs: gathered, rewrites };
}

async function runJobs(jobs: PackJob[], workerData: WorkerSettings, signal?: AbortSignal): Promise<Reply[]> {
  const workers = Array.from(
    { length: Math.min(jobs.length, availableParallelism(), MOST_THREADS) },
    () => new Worker(path.join(PACKAGE_ROOT, "dist/site-worker.js"), { workerData, resourceLimits: LIMITS }),
  );
  const replies: Reply[] = [];
  const queue = jobs.entries();
  const serve = async (worker: Worker): Promise<void> => {
    for (const [i, job] of queue) {
      worker.postMessage(job);
      const [reply] = (await once(worker, "message", { signal })) as [Reply];
      if (reply.failure !== undefined) throw new UsageError(reply.failure);
      replies[i] = reply;
    }
  };
  try {
    await Promise.all(workers.map(serve));
    return replies;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
