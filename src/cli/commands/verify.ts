/** `rules verify` */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { printCode } from "../../compile/expression.js";
import { fallen } from "../../conformance/evidence/agreement.js";
import type { Answers, Oracle } from "../../conformance/oracles/oracle.js";
import { writeProbes } from "../../conformance/oracles/scratch.js";
import { REFERENCE, setUpOracle, shippedOracles } from "../../conformance/oracles/shipped.js";
import type { Outcome } from "../../conformance/outcome.js";
import { goalsOf } from "../../conformance/probes/goals.js";
import { GRAPHS, type Probe, type Probes } from "../../conformance/probes/probes.js";
import type { Subject } from "../../conformance/subject.js";
import { type ObservedModel, type Verification, verify } from "../../conformance/verification.js";
import { Backend } from "../../engine/backend.js";
import type { CompiledPack } from "../../engine/compiled.js";
import type { Pack, Target } from "../../language/pack/pack.js";
import { defaultTarget } from "../../language/pack/target.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import { UsageError, unknownChoice } from "../../project/errors.js";
import type { ModelProblem } from "../../project/models/find.js";
import { openPacks } from "../../project/open.js";
import { cacheFolder } from "../../project/packs/cache.js";
import type { Folder } from "../../project/packs/files.js";
import { backendIdOf, targetOf } from "../../project/targets.js";
import { readArchive, saveEvidence } from "../../project/verify/evidence.js";
import { explore } from "../../project/verify/explore.js";
import * as observe from "../../project/verify/observe.js";
import { filesNamedIn, matchLines, readRecording } from "../../project/verify/recordings.js";
import { count, plain } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { formatOutcome } from "../../report/text/verification.js";
import { readOptions, type VerifyOptions } from "../arguments/verify.js";
import { endProgress, exitOnSignals, outputStyle, print, printError, showProgress } from "../terminal.js";

export { help } from "../arguments/verify.js";

export async function run(args: string[]): Promise<number> {
  const options = await readOptions(args);
  const packs = await openPacks(options.rules);
  const id = backendIdOf(options.backend);
  const { pack, compiled } = await packs.load(id);
  exitOnSignals();
  const verifyRun = pack && compiled && new VerifyRun(options, pack, compiled, await packs.folderOf(id));
  const results = (await verifyRun?.run().finally(endProgress)) ?? [];
  const errors = verifyRun?.errors ?? [];

  const style = outputStyle();
  if (options.format === "json")
    print(`${JSON.stringify({ format: 1, diagnostics: packs.diagnostics, errors, results })}\n`);
  else {
    const problems = errors.map(({ model, message }) => `${plain(model)}: ${style.bad("error:")} ${plain(message)}\n`);
    const parts = [
      formatDiagnostics(packs.diagnostics, style),
      problems.join(""),
      ...results.map((each) => formatOutcome(each, style)),
    ];
    print(parts.filter(Boolean).join("\n"));
  }
  if (errors.length > 0) return 2;
  return Number(!verifyRun || results.some((each) => (each.fallen ?? each.disagreements).length > 0));
}

function observed(models: Probe[], { observations }: Answers): ObservedModel[] {
  return models.flatMap((model) => {
    const seen = observations.get(model.name);
    return seen ? [Object.assign(model, { seen })] : [];
  });
}

class VerifyRun {
  readonly errors: ModelProblem[] = [];
  private out?: string;

  constructor(
    private readonly options: VerifyOptions,
    private readonly pack: Pack,
    private readonly compiled: CompiledPack,
    private readonly folder: Folder,
  ) {
    this.out = options.out;
  }

  async run(): Promise<Outcome[]> {
    const { options, pack } = this;
    const subject = this.subjectFor(await targetOf(options.backend, pack));
    if (options.replay) return this.replay();
    const entry = pack.oracles.find(({ when }) => !when || subject.backend.run(printCode(when.expr)));
    const oracleName = options.recorded === undefined ? (options.oracle ?? entry?.name) : undefined;
    if (options["set-up"]) return this.setUp(oracleName);
    const probesFolder = options["write-probes"];
    if (!oracleName && options.recorded === undefined && probesFolder === undefined) {
      throw new UsageError(
        `No shipped oracle runs ${options.backend}. Give one with --oracle COMMAND, record the models of ` +
          "--write-probes DIR and give --recorded FILE, or use --replay for the pack's own evidence.",
      );
    }
    const label =
      options.label ?? (options.oracle === undefined || options.oracle === entry?.name ? entry?.label : undefined);
    const name = options["save-evidence"];
    if (name !== undefined && !label)
      throw new UsageError("Say what the backend is with --label, such as --label 'Acme SDK 2.1'.");
    const live = oracleName && probesFolder === undefined;
    const oracle = live
      ? observe.oracleFor(oracleName, subject.backend.target, options.timeout, options.oracle !== undefined)
      : undefined;

    const wanted = await this.opFilter();
    const goals = goalsOf(subject, wanted);
    const lines = options.recorded === undefined ? [] : readRecording(options.recorded);
    let generated: Probes | undefined;
    let models: Probe[];
    let reference: Oracle | undefined;
    if (options.models.length > 0 || options.recorded !== undefined) {
      const found = await observe.findModels(
        options.models.length > 0 ? options.models : filesNamedIn(options.recorded ?? "", lines),
        this.compiled.dialect,
      );
      this.errors.push(...found.errors);
      models = found.models;
    } else {
      const advice = " With --no-reference, probes are not screened.";
      const own = entry?.screens && oracleName === entry.name ? oracle : undefined;
      reference = options["no-reference"]
        ? undefined
        : (own ?? (this.hasReference ? observe.shippedOracle(REFERENCE, options.timeout, advice) : undefined));
      generated = await observe.generateProbes(
        subject,
        goals,
        { ...options, wanted, progress: showProgress },
        reference,
      );
      models = generated.probes;
    }
    if (probesFolder !== undefined) {
      writeProbes(probesFolder, models);
      return this.note(`Wrote ${count(models.length, "probe")} to ${probesFolder}.`);
    }

    const files = models.map((model) => model.name);
    let answers: Answers = { observations: matchLines(lines, files), failures: new Map(), ignored: 0 };
    if (oracle)
      answers = await (generated
        ? observe.askAboutProbes(oracle, models, showProgress)
        : observe.askAboutFiles(oracle, files, showProgress));
    const cases = observed(models, answers);
    const terms = { observes: entry?.observes ?? "verdict", goals, reached: generated?.reached };
    let verification = verify(subject, cases, terms);
    if (verification.compared.length + verification.errors.length + this.errors.length === 0) {
      throw new UsageError(
        `Nothing could be compared: ${oracle ? "the oracle gave no verdict on any model" : "no line of the recording gives a verdict on a model that is here"}.`,
      );
    }
    let proposals: Outcome["proposals"];
    if (oracle && generated && this.hasReference && options.count > 0 && !options["no-explore"]) {
      const wrong = new Set(
        verification.disagreements.flatMap(({ measure, model }) => (measure === "nodes" ? model : [])),
      );
      const suspects = models.flatMap(({ name, spec }) => (spec && wrong.has(name) ? spec : []));
      const found = await explore(subject, { ...options, wanted, oracle, reference, suspects, progress: showProgress });
      // The smallest model of each cause counts like any other probe.
      const more = observed(found.probes, await observe.askAboutProbes(oracle, found.probes, showProgress));
      [proposals, models] = [found.proposals, [...models, ...found.probes]];
      if (more.length > 0) verification = verify(subject, [...more, ...cases], terms);
    }
    const outcome = this.outcomeOf(subject, verification, label ?? oracleName ?? options.recorded ?? "");
    outcome.proposals = proposals;
    outcome.seed = generated && options.seed;
    outcome.models = {
      ...outcome.models,
      unobserved: models.length - outcome.models.compared,
      discarded: generated?.discarded ?? 0,
    };
    outcome.failures = [...answers.failures].map(([model, message]) => ({ model, message }));
    outcome.ignoredLines = answers.ignored;
    if (generated) this.writeOut(outcome, models);
    if (name !== undefined && this.errors.length === 0) {
      const source = generated ? `probes made from the pack with seed ${options.seed}` : "given models";
      const method = options.method ?? `${oracle ? "Run" : "Recorded"} on ${source}.`;
      this.save(subject, name, verification.compared, { ...terms, against: outcome.against, method });
    }
    return [outcome];
  }

  /** The reference interpreter runs only TFLite models. */
  private get hasReference(): boolean {
    return this.compiled.dialect === DEFAULT_DIALECT;
  }

  private replay(): Outcome[] {
    const { options, pack, folder } = this;
    const only = options["save-evidence"];
    const chosen = pack.evidence.filter(({ name }) => name === (only ?? name));
    if (chosen.length === 0)
      throw new UsageError(`${folder.shown}/evidence has no recording${only ? ` named ${only}` : ""}.`);
    const archive = readArchive(folder);
    return chosen.map(({ name, parameters, observes, against, method, agreement }) => {
      const cases = archive.get(name);
      if (!cases) throw new UsageError(`${folder.shown}/evidence lacks the models of the recording ${name}.`);
      const known = Object.entries(parameters).filter(([key]) => Object.hasOwn(pack.parameters, key));
      const subject = this.subjectFor({ ...defaultTarget(pack.parameters), ...Object.fromEntries(known) });
      const terms = { observes, goals: goalsOf(subject, () => true) };
      const verification = verify(subject, cases, terms);
      const outcome = {
        ...this.outcomeOf(subject, verification, against),
        recording: name,
        fallen: fallen(agreement, verification.agreement),
      };
      this.writeOut(outcome, cases);
      // Saving must not hide a fall.
      if (only && outcome.fallen.length === 0) {
        this.save(subject, name, cases, {
          ...terms,
          against: options.label ?? against,
          method: options.method ?? method,
        });
      }
      return outcome;
    });
  }

  private setUp(oracle: string | undefined): [] {
    const own = oracle && (this.options.oracle === undefined || shippedOracles().includes(oracle)) ? [oracle] : [];
    const names = new Set([...own, ...(this.options["no-reference"] || !this.hasReference ? [] : [REFERENCE])]);
    for (const name of names) setUpOracle(name, cacheFolder(), this.options.python);
    return this.note(`Set up: ${[...names].join(", ") || "nothing"}.`);
  }

  private save(
    subject: Subject,
    name: string,
    cases: ObservedModel[],
    about: Parameters<typeof saveEvidence>[4],
  ): void {
    saveEvidence(this.folder, subject, name, cases, about);
    this.note(`Saved the recording ${name} in ${this.folder.shown}/evidence.`);
  }

  private note(text: string): [] {
    endProgress();
    printError(`${plain(text)}\n`);
    return [];
  }

  private subjectFor(target: Target): Subject {
    return { pack: this.pack, backend: new Backend(this.compiled, target), print: printCode };
  }

  private async opFilter(): Promise<(op: string) => boolean> {
    const { ops } = this.options;
    const known = [...this.pack.dialect.catalogue.ops.keys(), ...this.pack.ops.keys(), GRAPHS];
    for (const op of ops) if (!known.includes(op)) throw await unknownChoice("op", op, new Set(known));
    return (op) => ops.length === 0 || ops.includes(op);
  }

  private outcomeOf(
    { pack, backend }: Subject,
    { compared, agreement, computed, coverage, disagreements, errors }: Verification,
    against: string,
  ): Outcome {
    this.errors.push(...errors);
    const models = { compared: compared.length, unobserved: 0, discarded: 0 };
    return {
      backend: pack.id,
      parameters: backend.target,
      against,
      models,
      agreement,
      numbersChecked: Object.fromEntries([...computed].sort()),
      coverage,
      disagreements,
      failures: [],
      ignoredLines: 0,
    };
  }

  /** Gives a file, named for the rule concerned, to each model that the report mentions and that is only in memory. */
  private writeOut({ disagreements, failures, proposals = [], recording }: Outcome, probes: Probe[]): void {
    const bytesOf = new Map(probes.map(({ name, bytes }) => [name, bytes]));
    for (const item of [...disagreements, ...failures, ...proposals]) {
      this.out ??= fs.mkdtempSync(path.join(os.tmpdir(), "disagreements-"));
      const topic = "rules" in item ? (item.rules[0] ?? item.measure) : "rule" in item ? item.rule : "oracle-failed";
      const name = [recording, topic.replace(/[^\w-]/g, ".").slice(0, 150), path.basename(item.model)]
        .filter(Boolean)
        .join(".");
      writeProbes(this.out, [{ name, bytes: bytesOf.get(item.model) ?? new Uint8Array() }]);
      item.model = path.join(this.out, name);
    }
  }
}
