/** `rules check` */
import path from "node:path";
import type { Backend } from "../../engine/backend.js";
import { type BudgetsFor, resolveBudgets } from "../../project/budgets.js";
import { checkFile, idleBackends } from "../../project/models/check.js";
import { findFiles } from "../../project/models/find.js";
import { refuseOverwriting } from "../../project/output-file.js";
import { findPacks, listFiles } from "../../project/packs/files.js";
import { Packs } from "../../project/packs/packs.js";
import { FixAdvice } from "../../project/rewrite/advice.js";
import { backendIdOf, openBackends } from "../../project/targets.js";
import type { Piece } from "../../report/formats/format.js";
import { judge } from "../../report/gate/gate.js";
import { addLinks } from "../../report/links.js";
import { plain } from "../../report/style.js";
import { readSettings, type Settings } from "../arguments/check.js";
import { Outputs } from "../outputs.js";
import { Progress } from "../terminal.js";
import { tuneFor } from "../tuning.js";

export const help = `Usage: rules check [MODEL|DIR|GLOB ...] [OPTIONS]

Says which nodes of each model a backend takes, why it refuses the rest, and what to change.
With no model it checks the rule files, and then the models that oprules.yaml names.

Options:
  -b, --backend ID[:key=value,...]  a backend to check, repeatable; without it, one table of all
      --rules DIR                   adds the packs in DIR, repeatable
      --format FORMAT               text, json, markdown, github, sarif, junit or model-explorer
      --output [FORMAT=]FILE        also writes the report to FILE, repeatable
      --fail-on GATE                unsupported, regression or never
      --baseline FILE               an earlier run's results, so that only what got worse fails
      --update-baseline             records this run's results there
      --config FILE, --no-config    another config file than oprules.yaml, or none
      --site URL                    links each rule to the support-matrix site there
      --watch                       checks again whenever a rule file changes

Examples:
  rules check model.tflite
  rules check model.tflite --backend neuron:runtime=7
  rules check 'models/**/*.tflite' -b gpu --baseline baseline.json --update-baseline
  rules check models -b gpu --format github --output report.md --output sarif=report.sarif
  rules check --rules my-pack --watch

Exit status: 2 if something could not be read or the call is wrong; else 1 if a rule file is wrong or
the gate failed; else 0. The gate is regression with a baseline, unsupported with a backend, and else never.
`;

export async function run(args: string[]): Promise<number> {
  const settings = await readSettings(args);
  return settings.watch ? (await import("../watch.js")).watch(settings) : checkOnce(settings);
}

export async function checkOnce(settings: Settings): Promise<number> {
  const { models, targets, baseline } = settings;
  const packs = await Packs.open(settings.rules);
  const remarks = await checkPacks(packs, settings);
  const overview = targets.length === 0 && !baseline;
  const brief = overview && settings.destinations.every(({ format }) => format === "text");
  const backends = models.length + targets.length > 0 ? await openBackends(packs, targets, brief) : [];
  const budgetsFor = await resolveBudgets(settings.budgets, packs, backends);
  const named = targets.length > 0 ? backends : [];
  const { files, errors } = await findFiles(
    models,
    named.map(({ pack }) => pack.dialect),
  );
  const outputFiles = settings.destinations.flatMap(({ file }) => file ?? []);
  refuseOverwriting("--output", outputFiles, inputsOf(settings, files));
  const outputs = await Outputs.open(settings.destinations, { overview, packs: backends.map(({ pack }) => pack) });
  const isForPeople = !overview && !baseline && settings.destinations.some(({ format }) => format === "text");
  const advice = isForPeople ? await FixAdvice.open(packs, backends, settings.rules) : undefined;
  const wrongRules = packs.hasErrors;
  let [unreadable, failed] = [errors.length > 0, false];
  const dialectsMet = new Set<string>();
  const progress = new Progress(files.length, "models");
  try {
    outputs.begin(packs.diagnostics);
    outputs.remark(remarks);
    outputs.add({ results: [], errors });
    tuneFor(files.length * backends.length);
    for (const [done, file] of files.entries()) {
      // With no reader left, only the exit status of a gate that has not failed yet is still of use.
      if (outputs.abandoned && !settings.updating && (failed || settings.failOn === "never")) break;
      const piece = checkAndJudge(file, backends, settings, budgetsFor, advice);
      for (const { pack } of backends)
        if (piece.results.some(({ backend }) => backend === pack.id)) dialectsMet.add(pack.dialect);
      unreadable ||= piece.errors.length > 0;
      failed ||= piece.results.some(({ gate }) => !gate?.passed);
      progress.around(done + 1, () => {
        outputs.add(piece);
        outputs.remark(advice?.take() ?? "");
      });
    }
    progress.clear();
    const idle = outputs.abandoned ? [] : idleBackends(named, dialectsMet);
    if (idle.length > 0) outputs.add({ results: [], errors: idle });
    unreadable ||= idle.length > 0;
    if (baseline && settings.updating) {
      const line =
        unreadable || wrongRules ? "The baseline is unchanged, because of the errors." : await baseline.save();
      outputs.remark(`${plain(line)}\n`);
    }
    await outputs.end();
  } catch (error) {
    progress.clear();
    outputs.abort(error);
    throw error;
  }
  return unreadable ? 2 : Number(wrongRules || failed);
}

/** Every file of the user's that the run reads. */
function* inputsOf({ config, baseline, rules }: Settings, models: string[]): Generator<string> {
  yield* models;
  if (config) yield config;
  if (baseline) yield baseline.file;
  for (const folder of rules.flatMap(findPacks)) yield* listFiles(folder).map((name) => path.join(folder.dir, name));
}

/** Opens the user's packs so that their mistakes show, in full if asked. Gives a line on each that is sound. */
async function checkPacks(packs: Packs, { lint, models, targets }: Settings): Promise<string> {
  if (!lint) {
    for (const id of packs.ownIds) await packs.compiled(id);
    return "";
  }
  const named = [...new Set([...(models.length > 0 ? [] : targets.map(backendIdOf)), ...packs.ownIds])];
  if (named.length === 0 && models.length > 0) return "";
  return (await import("../../project/packs/lint.js")).checkRules(packs, named.length > 0 ? named : packs.ids);
}

function checkAndJudge(
  file: string,
  backends: Backend[],
  settings: Settings,
  budgetsFor: BudgetsFor,
  advice?: FixAdvice,
): Piece {
  let signatures: Piece["signatures"];
  const outcome = checkFile(backends, { file }, (result, backend, graph) => {
    signatures = graph.signatures;
    const site = settings.site ?? backend.pack.site;
    if (site) addLinks(result, site);
    const budgets = budgetsFor(file, backend);
    const failOn = settings.failOn ?? (budgets.length > 0 ? undefined : "unsupported");
    result.gate = judge(result, { failOn, budgets, known: settings.baseline?.visit(result) });
    advice?.consider(result, backend, graph);
  });
  return { ...outcome, signatures };
}
