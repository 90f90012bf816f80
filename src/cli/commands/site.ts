/** `rules site` */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PACKAGE_ROOT } from "../../package-root.js";
import { UsageError } from "../../project/errors.js";
import { openPacks } from "../../project/open.js";
import { count, plain } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { findAstro, runAstro } from "../../site-build/astro.js";
import { gatherSite } from "../../site-build/data.js";
import { readLogo, writeData, writeSources } from "../../site-build/inputs.js";
import { PARTS } from "../../site-build/omit.js";
import { publish } from "../../site-build/publish.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputStyle, print } from "../terminal.js";

export const help = `Usage: rules site --out DIR [OPTIONS]

Builds the support matrix as a static site, with a page for each op and backend and a model checker.

Options:
      --out DIR         where to write it; files that an earlier build did not write are left alone
      --rules DIR       add the packs in DIR; may be repeated (default: rules in oprules.yaml)
  -b, --backend ID      show only this backend; may be repeated
      --base PATH       the path under which the site is served (default /)
      --title TEXT      the site's name
      --logo FILE       its logo and icon: an SVG, PNG, JPEG or WebP file
      --omit PARTS      leave out mappings, conditions or manual; separate several with commas.
                        Without conditions, rules show only their sentences and there is no checker
      --edit-url URL    what goes before a rule file's path in links to edit it (default: from the git remote)

Examples:
  rules site --out public
  rules site --out public --rules my-packs --backend acme --base /ops/ --title "Acme NPU"
  rules site --out public --backend acme --logo acme.svg --omit mappings,manual

Exit status: 2 if the call is wrong or Astro is missing, 1 if a rule file is wrong, and else 0.
`;

const FLAGS = {
  ...PACK_FLAGS,
  out: { type: "string" },
  base: { type: "string", default: "/" },
  title: { type: "string", default: "Op support" },
  logo: { type: "string" },
  omit: { type: "string", multiple: true },
  "edit-url": { type: "string" },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const { out, title, "edit-url": editUrl } = values;
  if (!out || positionals.length > 0) throw new UsageError("Name the folder to write: rules site --out DIR.");
  if (fs.statSync(out, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UsageError(`--out takes a folder, and ${out} is a file.`);
  if (editUrl !== undefined && !/^https?:\/\//.test(editUrl))
    throw new UsageError("--edit-url takes an address such as https://github.com/OWNER/NAME/edit/main/.");
  const base = readBase(values.base);
  const logo = values.logo === undefined ? undefined : readLogo(values.logo);
  const named = (values.omit ?? []).flatMap((list) => list.split(","));
  const omit = await Promise.all(named.map((part) => choice("--omit", part.trim(), PARTS)));
  const astro = findAstro([PACKAGE_ROOT, process.cwd()]);
  const packs = await openPacks(values.rules);
  const ids = [...new Set(values.backend ?? packs.ids)];
  let ops = 0;

  // Astro writes beside its sources and empties its output folder, so it gets a copy of both.
  const work = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "oprules-site-")));
  try {
    writeSources(work, { base, title, logo, omit });
    const isBuilt = await runAstro(astro, work, async (signal) => {
      const data = await gatherSite(packs, ids, { rules: values.rules, editUrl, signal });
      print(formatDiagnostics(packs.diagnostics, outputStyle()));
      if (!data) return false;
      writeData(work, data, omit);
      ops = new Set(data.packs.flatMap(({ rows }) => rows.ops.map(({ name }) => name))).size;
      return true;
    });
    if (!isBuilt) return packs.hasErrors ? 1 : 130;
    fs.cpSync(path.join(work, "files"), path.join(work, "dist"), { recursive: true });
    publish(path.join(work, "dist"), out);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
  print(
    `Wrote the site for ${count(ops, "op")} on ${count(ids.length, "backend")} to ${plain(out)}. Serve it at ${base} over HTTP.\n`,
  );
  const published = PARTS.filter((part) => !omit.includes(part));
  if (published.length > 0 && packs.ownIds.some((id) => ids.includes(id)))
    print(`Besides the answers it publishes: ${published.join(", ")}. --omit leaves any of these out.\n`);
  return 0;
}

/** With a slash at each end, and encoded as in an address. */
function readBase(text: string): string {
  const parts = text.split("/").filter(Boolean);
  if (parts.some((part) => /^\.+$|[?#\\:"'<>`&$]|%(?![\da-f]{2})/i.test(part)))
    throw new UsageError(`--base takes a path such as /ops/, not ${text}.`);
  return new URL(["", ...parts, ""].join("/"), "file:").pathname;
}
