/** Checks rule files in full: loads each pack, and lints it. */
import { lint } from "../../analysis/lints/index.js";
import { Diagnostics } from "../../language/diagnostics.js";
import type { PackFile } from "../../language/pack/layers.js";
import { count } from "../../report/style.js";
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
    if (found.hasErrors) continue;
    const ops = [...pack.ops.values()].filter(({ grants }) => grants.length > 0);
    const rules = new Set([...pack.modelRules, ...ops.flatMap((op) => op.rules)].map((rule) => rule.id));
    const examples = ops.flatMap((op) => op.examples);
    lines += `${id}: no errors in ${count(ops.length, "op")}, ${count(rules.size, "rule")} and ${count(examples.length, "example")}.\n`;
  }
  return lines;
}

function whyIdle({ name, text }: PackFile): string | undefined {
  if (text.trim() === "") return "This file is empty.";
  const isRead = name.includes("/") || ["backend", "api", "extensions"].includes(name);
  return isRead || !/^[- [{"]{0,20}ops"?:/m.test(text)
    ? undefined
    : "Nothing reads this file. Blocks go in the pack's ops folder.";
}
