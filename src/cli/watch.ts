/** `rules check --watch` */
import { setTimeout as pause } from "node:timers/promises";
import { isNamed, UsageError } from "../project/errors.js";
import { findPacks, shippedFolder, shippedIds } from "../project/packs/files.js";
import { stampOf } from "../project/packs/prebuilt.js";
import { plain } from "../report/style.js";
import type { Settings } from "./arguments/check.js";
import { checkOnce } from "./commands/check.js";
import { outputClosed, print, printError } from "./terminal.js";

/** Polling sees every editor's way of saving, on every file system, and a pack has few files. */
const POLL_MS = 100;

/** By pack folder. A folder that cannot be read just now counts as changed. */
function stamps({ rules }: Settings): Map<string, string> {
  try {
    if (rules.length > 0) return new Map(rules.flatMap(findPacks).map((folder) => [folder.dir, stampOf(folder)]));
    return new Map(shippedIds().map((id) => [id, stampOf(shippedFolder(id))]));
  } catch (error) {
    return new Map([["", String(error)]]);
  }
}

export async function watch(settings: Settings): Promise<number> {
  if (settings.updating) throw new UsageError("--watch does not go with --update-baseline.");
  let seen = stamps(settings);
  let status = await checkOnce(settings);
  while (!outputClosed()) {
    printError("Watching the rule files. Press Ctrl-C to stop.\n");
    const before = seen;
    while ([...seen].join() === [...before].join()) {
      await pause(POLL_MS);
      seen = stamps(settings);
    }
    // Checking all the shipped packs would take seconds, so with nothing named only the edited ones are checked.
    const named = settings.rules.length + settings.targets.length + settings.models.length > 0;
    const edited = shippedIds().filter((id) => seen.get(id) !== before.get(id));
    print("\n");
    try {
      status = await checkOnce(named ? settings : { ...settings, targets: edited });
    } catch (error) {
      if (!isNamed(error, "UsageError") && !(error as NodeJS.ErrnoException).syscall) throw error;
      printError(`rules: ${plain((error as Error).message)}\n`);
    }
  }
  return status;
}
