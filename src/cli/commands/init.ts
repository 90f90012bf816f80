/** `rules init` */
import fs from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import { pluginFiles } from "../../codegen/starter.js";
import { DEFAULT_DIALECT, DIALECTS, describeJudge } from "../../model/dialects.js";
import { PACKAGE_ROOT } from "../../package-root.js";
import { UsageError } from "../../project/errors.js";
import { readText } from "../../project/files.js";
import { openPacks } from "../../project/open.js";
import { PLAIN, plain } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { choice, PACK_FLAGS, packId, parseArguments } from "../arguments/parse.js";
import { print } from "../terminal.js";

export const help = `Usage: rules init ID [OPTIONS]

Writes a working pack into a new folder, set up for editors that read JSON Schemas.

Options:
      --plugin       adds a builder and a Makefile, which make the pack a LiteRT compiler plugin
      --extends ID   starts from another pack, to add to it or restrict it
      --dialect ID   tflite, the default, or tensorflow for a backend that takes TensorFlow graphs
      --out DIR      the folder to write; by default ID
      --rules DIR    adds the packs in DIR, for --extends; repeatable

Examples:
  rules init acme
  rules init acme --plugin
  rules init acme-lite --extends xnnpack
`;

const FLAGS = {
  rules: PACK_FLAGS.rules,
  plugin: { type: "boolean" },
  extends: { type: "string" },
  dialect: { type: "string" },
  out: { type: "string" },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const id = packId(positionals, "rules init acme-npu");
  const dir = values.out ?? id;
  if (fs.existsSync(dir) && fs.readdirSync(dir).length > 0)
    throw new UsageError(`${dir} already has files. Name another folder with --out.`);
  const base = values.extends;
  if (values.plugin && (base !== undefined || (values.dialect ?? DEFAULT_DIALECT) !== DEFAULT_DIALECT))
    throw new UsageError("--plugin starts a new pack for TFLite models. Leave out --extends and --dialect.");
  let dialect = await choice("dialect", values.dialect ?? DEFAULT_DIALECT, DIALECTS);
  if (base !== undefined) {
    const packs = await openPacks(values.rules);
    const pack = await packs.compiled(base);
    if (!pack)
      throw new UsageError(`The pack ${base} has mistakes.\n${formatDiagnostics(packs.diagnostics, PLAIN).trimEnd()}`);
    if (values.dialect && dialect !== pack.dialect)
      throw new UsageError(`${describeJudge(pack)}, and so does a pack that extends it. Leave out --dialect.`);
    dialect = pack.dialect;
  }
  const isTflite = dialect === DEFAULT_DIALECT;
  const templates = path.join(
    PACKAGE_ROOT,
    "templates/init",
    base !== undefined ? "extension" : isTflite ? "new" : dialect,
  );
  const names = fs
    .readdirSync(templates, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".hbs"))
    .sort();
  const filled = names.map((name) => {
    const file = path.join(dir, name.slice(0, -".hbs".length));
    const schemas = path
      .relative(path.dirname(file), path.join(PACKAGE_ROOT, "rules/schema"))
      .replaceAll(path.sep, "/");
    const text = Handlebars.compile(readText(path.join(templates, name)), { noEscape: true })({
      id,
      base,
      dialect,
      schemas,
      domain: id.replaceAll("-", "_"),
    });
    return { file, text };
  });
  const files = values.plugin ? pluginFiles(id, dir) : filled;
  for (const { file, text } of files) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { flag: "wx" });
  }
  const rules = [...(values.rules ?? []), dir].map((each) => `--rules ${each}`).join(" ");
  const next = [
    `check ${rules} --watch`,
    `check model.${isTflite ? "tflite" : "pb"} ${rules} --backend ${id}`,
    `codegen ${rules} --backend ${id} --lang ${isTflite ? "cpp" : "ts"} --out generated`,
    `site ${rules} --out site`,
  ];
  const build = values.plugin ? [`  make -C ${dir} LITERT=path/to/LiteRT`] : [];
  print(
    [
      ...files.map(({ file }) => `Wrote ${file}`),
      "",
      "Next:",
      ...next.map((command) => `  rules ${command}`),
      ...build,
      "",
    ]
      .map(plain)
      .join("\n"),
  );
  return 0;
}
