/** `rules codegen` */
import path from "node:path";
import { hiddenFromPlugin } from "../../codegen/cpp/exposure.js";
import { generate, generateResolver, LANGUAGES } from "../../codegen/generate.js";
import { type Files, stateOf, writeAll } from "../../codegen/output.js";
import { Backend } from "../../engine/backend.js";
import { Diagnostics } from "../../language/diagnostics.js";
import { DEFAULT_DIALECT, describeJudge } from "../../model/dialects.js";
import { UsageError } from "../../project/errors.js";
import { resolverOps } from "../../project/models/resolver-ops.js";
import { openPacks } from "../../project/open.js";
import { readFiles } from "../../project/packs/files.js";
import { backendIdOf, targetOf } from "../../project/targets.js";
import { plain } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputStyle, print } from "../terminal.js";

export const help = `Usage: rules codegen --backend ID --lang ts|cpp --out DIR [OPTIONS]

Writes a pack's validator and mapper as source code.

Options:
  -b, --backend ID[:key=value,...]  the pack; parameters set here become the generated code's defaults
      --lang ts|cpp                 one TypeScript module, or C++17 with adapters, a LiteRT compiler plugin and build files
      --out DIR                     the folder to write to; no file that this command did not write is replaced
      --model MODEL|DIR|GLOB        write the C++ op resolver for these models instead; may be repeated
      --check                       write nothing, and fail if a file is missing or out of date
      --rules DIR                   add the packs in DIR; may be repeated

Examples:
  rules codegen --backend acme --rules my-packs --lang cpp --out delegate/generated
  rules codegen --backend acme --rules my-packs --lang cpp --out delegate/generated --check
  rules codegen --backend acme --rules my-packs --lang cpp --out firmware --model wake_word.tflite

Exit status: 2 if the call is wrong, a model is unreadable or a file is in the way; 1 if a rule file is wrong or
reads what LiteRT hides from its plugin, an op cannot be registered or --check fails; and else 0.
`;

const FLAGS = {
  ...PACK_FLAGS,
  lang: { type: "string" },
  out: { type: "string" },
  model: { type: "string", multiple: true },
  check: { type: "boolean" },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const [spec, ...others] = values.backend ?? [];
  if (!spec || others.length > 0 || !values.lang || !values.out || positionals.length > 0)
    throw new UsageError("Name one pack, a language and a folder: rules codegen --backend ID --lang ts|cpp --out DIR.");
  const language = await choice("language", values.lang, LANGUAGES);
  if (values.model && language !== "cpp")
    throw new UsageError("--model writes a C++ resolver, so it needs --lang cpp.");
  const packs = await openPacks(values.rules);
  const { pack, compiled } = await packs.load(backendIdOf(spec));
  print(formatDiagnostics(packs.diagnostics, outputStyle()));
  if (!pack || !compiled) return 1;
  if (language === "cpp" && compiled.dialect !== DEFAULT_DIALECT)
    throw new UsageError(`${describeJudge(compiled)}, and generated C++ reads only TFLite's. Use --lang ts.`);
  const target = await targetOf(spec, pack);
  const finish = values.check ? check : write;
  if (values.model) {
    const { ops, problems } = await resolverOps(values.model, pack, new Backend(compiled, target));
    if (problems.length === 0) return finish(values.out, generateResolver(pack, ops));
    print(`${problems.map(plain).join("\n")}\nNothing was written.\n`);
    return 1;
  }
  if (language === "cpp" && pack.plugin) {
    const files = readFiles(await packs.folderOf(pack.id));
    const found = new Diagnostics();
    for (const { file, text } of files) found.addFile(file, text);
    for (const each of hiddenFromPlugin(pack)) found.error(each, each.message);
    if (found.hasErrors) {
      print(`${formatDiagnostics(found.list(), outputStyle())}Nothing was written.\n`);
      return 1;
    }
  }
  const parameters = Object.fromEntries(
    Object.entries(pack.parameters).map(([name, each]) => [name, { ...each, default: target[name] ?? each.default }]),
  );
  return finish(values.out, generate({ ...pack, parameters }, language));
}

const count = (files: number): string => `${files} ${files === 1 ? "file" : "files"}`;

function differing(folder: string, files: Files): { name: string; text: string; file: string; state: string }[] {
  return [...files]
    .map(([name, text]) => ({
      name,
      text,
      file: path.join(folder, name),
      state: stateOf(path.join(folder, name), text),
    }))
    .filter(({ state }) => state !== "current");
}

function check(folder: string, files: Files): number {
  const wrong = differing(folder, files);
  for (const { file, state } of wrong) print(`${plain(file)}: ${state === "foreign" ? "not generated" : state}\n`);
  print(
    wrong.length > 0
      ? `${count(wrong.length)} to bring up to date. Run this command without --check.\n`
      : `${count(files.size)} up to date in ${plain(folder)}.\n`,
  );
  return Number(wrong.length > 0);
}

function write(folder: string, files: Files): number {
  const changed = differing(folder, files);
  const foreign = changed.filter(({ state }) => state === "foreign").map(({ file }) => `  ${file}`);
  if (foreign.length > 0)
    throw new UsageError(
      `Nothing was written, since rules codegen did not write these. Move them, or choose another --out.\n${foreign.join("\n")}`,
    );
  writeAll(folder, new Map(changed.map(({ name, text }) => [name, text])));
  for (const { file } of changed) print(`${plain(file)}\n`);
  print(`${count(changed.length)} written, ${files.size - changed.length} already up to date.\n`);
  return 0;
}
