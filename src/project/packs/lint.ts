/** Checks rule files in full: loads each pack, and lints it. */
import { lint } from "../../analysis/lints/index.js";
import { Backend } from "../../engine/backend.js";
import { Diagnostics } from "../../language/diagnostics.js";
import type { PackFile } from "../../language/pack/layers.js";
import { defaultTarget } from "../../language/pack/target.js";
import { count } from "../../report/style.js";
import { checkRewrites } from "../rewrite/lint.js";
import { packSources } from "../rewrite/rewrites.js";
import { readFiles } from "./files.js";
import type { Packs } from "./packs.js";

/** Leaves what it finds in `packs.diagnostics`, and gives a line on each pack that has no error. */
export async function checkRules(packs: Packs, ids: readonly string[]): Promise<string> {
  let lines = "";
  for (const id of ids) {
    const { pack, compiled } = await packs.load(id);
    if (!pack || !compiled) continue;
    const files = readFiles(await packs.folderOf(id));
    const found = new Diagnostics();
    for (const { file, text } of files) found.addFile(file, text);
    for (const each of files) {
      const reason = whyIdle(each);
      if (reason) found.warn({ file: each.file, line: 1, column: 1 }, reason);
    }
    // What a pack inherits is linted with the pack that states it.
    const isShipped = !packs.ownIds.includes(id);
    for (const each of lint(pack, compiled, { isShipped }).filter(({ file }) => files.some((own) => own.file === file)))
      found[each.severity === "error" ? "error" : "warn"](each, each.message);
    packs.report(found.list());
    const sources = files.some(({ name }) => name === "rewrites") ? await packSources(packs, id) : undefined;
    const rewrites = sources
      ? await checkRewrites(packs, sources, new Backend(compiled, defaultTarget(compiled.parameters)))
      : 0;
    if (found.hasErrors || rewrites === undefined) continue;
    const ops = [...pack.ops.values()].filter(({ grants }) => grants.length > 0);
    const rules = new Set([...pack.modelRules, ...ops.flatMap((op) => op.rules)].map((rule) => rule.id));
    const examples = ops.flatMap((op) => op.examples);
    const own = rewrites > 0 ? `${count(rewrites, "rewrite")}, ` : "";
    lines += `${id}: no errors in ${count(ops.length, "op")}, ${own}${count(rules.size, "rule")} and ${count(examples.length, "example")}.\n`;
  }
  return lines;
}

function whyIdle({ name, text }: PackFile): string | undefined {
  if (text.trim() === "") return "This file is empty.";
  const isRead = name.includes("/") || ["backend", "api", "extensions", "rewrites"].includes(name);
  return isRead || !/^[- [{"]{0,20}ops"?:/m.test(text)
    ? undefined
    : "Nothing reads this file. Blocks go in the pack's ops folder.";
}
