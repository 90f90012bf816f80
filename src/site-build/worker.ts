/** A thread of data.ts. It is built into dist/site-worker.js. */
import { parentPort, workerData } from "node:worker_threads";
import { TooManyTargets } from "../analysis/matrix/targets.js";
import type { Diagnostic } from "../language/pack/pack.js";
import { describeError } from "../project/errors.js";
import { openPacks } from "../project/open.js";
import type { SiteRewrites } from "./fixer.js";
import { describePack, type PackData, type PackJob } from "./pack.js";
import { locator } from "./repository.js";

export interface WorkerSettings {
  rules?: string[];
  editUrl?: string;
  rewrites: SiteRewrites;
}

export interface Reply {
  data?: PackData;
  diagnostics: Diagnostic[];
  failure?: string;
}

const { rules, editUrl, rewrites }: WorkerSettings = workerData;
const packs = await openPacks(rules);
const locate = locator(await Promise.all(packs.ids.map((id) => packs.folderOf(id))), editUrl);

parentPort?.on("message", async (job: PackJob) => {
  const reply: Reply = { diagnostics: packs.diagnostics };
  try {
    reply.data = await describePack(packs, job, locate, rewrites);
  } catch (error) {
    reply.failure = error instanceof TooManyTargets ? error.message : describeError(error);
  }
  parentPort?.postMessage(reply);
});
