/** `rules diff` */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type ChangeKind, LOSSES } from "../../analysis/diff/changes.js";
import { diff, type PackVersion } from "../../analysis/diff/diff.js";
import { impactOf } from "../../analysis/diff/impact.js";
import { Backend } from "../../engine/backend.js";
import { checkGraph } from "../../engine/check.js";
import { dialectOf } from "../../model/dialects.js";
import { UsageError } from "../../project/errors.js";
import { findFiles, forModelsInFile, type ModelProblem } from "../../project/models/find.js";
import { loadConfig } from "../../project/open.js";
import { type DiffInput, openSide, type Pair, pairUp } from "../../project/packs/diff-inputs.js";
import { backendIdOf, linkFlexPacks, settingsOf, targetOf } from "../../project/targets.js";
import { jsonText, PLAIN, plain } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { formatDiff, MARKDOWN, type PackComparison, textLayout } from "../../report/text/diff.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputStyle, print, printError } from "../terminal.js";

export const help = `Usage: rules diff BEFORE [AFTER] [MODEL|DIR|GLOB ...] [OPTIONS]

Says what was gained, lost or tightened, which IDs changed, and which of the models are affected.
Each side is a folder of packs, a target (ID[:key=value,...]) or a git revision. AFTER is by default the working tree.

Options:
  -b, --backend ID[:key=value,...]  compares only this pack, and only at these values; repeatable
      --rules DIR                   where the packs are; by default those of oprules.yaml, else rules/, else here
      --models PATH                 more models, repeatable
      --fail-on lost,id             exits with 1 on support that is or may be lost, on a changed ID, or on both
      --format text|markdown|json

Examples:
  rules diff HEAD                             the uncommitted changes
  rules diff v1.0 main --fail-on lost,id --format markdown
  rules diff old/acme new/acme models/*.tflite
  rules diff neuron:runtime=7 neuron:runtime=8

Exit status: 2 if something could not be read or the call is wrong; else 1 if a rule file is wrong or the gate failed.
`;

const FLAGS = {
  ...PACK_FLAGS,
  models: { type: "string", multiple: true },
  "fail-on": { type: "string", multiple: true },
  format: { type: "string", default: "text" },
} as const;

const GATES: Record<string, readonly ChangeKind[]> = { lost: LOSSES, id: ["id"], never: [] };

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const format = await choice("format", values.format, ["text", "markdown", "json"]);
  const gates = await Promise.all(
    (values["fail-on"] ?? [])
      .flatMap((list) => list.split(","))
      .map((name) => choice("gate", name, Object.keys(GATES))),
  );
  const [first, ...rest] = positionals;
  if (first === undefined) throw new UsageError("Name what to compare with: rules diff BEFORE [AFTER].");
  const second = /\.(tflite|lite|task|litertlm|pb)$/i.test(rest[0] ?? "") ? undefined : rest.shift();
  const rules = values.rules ?? (await loadConfig()).rules ?? [fs.existsSync("rules") ? "rules" : "."];
  const { files, errors } = await findFiles([...rest, ...(values.models ?? [])]);

  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "oprules-"));
  const comparisons: PackComparison[] = [];
  let sources: Pair;
  try {
    sources = [await openSide(first, rules, scratch), await openSide(second, rules, scratch)];
    for (const pair of pairUp(...sources, values.backend ?? []))
      comparisons.push(...(await compare(pair, files, errors)));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }

  const diagnostics = sources.flatMap(({ packs }) => packs.diagnostics);
  if (format === "json") print(`${jsonText({ format: 1, diagnostics, errors, comparisons })}\n`);
  else {
    printError(
      formatDiagnostics(diagnostics, PLAIN) +
        errors.map(({ model, message }) => `${plain(`${model}: error: ${message}`)}\n`).join(""),
    );
    if (comparisons.length > 0)
      print(formatDiff(comparisons, files.length, format === "markdown" ? MARKDOWN : textLayout(outputStyle())));
  }
  const gated = gates.flatMap((name) => GATES[name] ?? []);
  const failed = comparisons.some(({ changes }) => changes.some(({ kind }) => gated.includes(kind)));
  return errors.length > 0 ? 2 : Number(failed || sources.some(({ packs }) => packs.hasErrors));
}

async function open({
  packs,
  spec = "",
  origin,
}: DiffInput): Promise<(PackVersion & { backend: Backend }) | undefined> {
  const { pack, compiled } = await packs.load(backendIdOf(spec));
  if (!pack || !compiled) return undefined;
  const backend = new Backend(compiled, await targetOf(spec, pack));
  await linkFlexPacks(packs, backend);
  // A target is one point; a pack is compared at every value of the parameters that are not given.
  return { pack, backend, target: origin === undefined ? backend.target : await settingsOf(spec, pack) };
}

/** Empty if a pack has mistakes. */
async function compare(pair: Pair, files: string[], errors: ModelProblem[]): Promise<PackComparison[]> {
  const id = pair[0].spec ?? pair[1].spec;
  const [before, after] = pair.map(({ spec = id, origin }) => (origin ? `${spec} in ${origin}` : `${spec}`)) as [
    string,
    string,
  ];
  if (!pair[0].spec || !pair[1].spec) {
    const change = pair[0].spec
      ? { kind: "lost" as const, text: "The pack is gone." }
      : { kind: "gained" as const, text: "The pack is new." };
    return [{ before, after, changes: [{ ...change, ops: [], where: "" }], models: [] }];
  }
  const [old, now] = [await open(pair[0]), await open(pair[1])];
  if (!old || !now) return [];
  const changes = diff(old, now);
  const models = files.flatMap((file) => {
    const outcome = forModelsInFile(file, (graph, model) =>
      dialectOf(graph) === now.backend.pack.dialect || pair[0].origin === undefined
        ? [impactOf(checkGraph(old.backend, graph, model), checkGraph(now.backend, graph, model), changes) ?? []].flat()
        : [],
    );
    errors.push(...outcome.errors.filter(({ model }) => !errors.some((known) => known.model === model)));
    return outcome.results;
  });
  return [{ before, after, changes, models }];
}
