/** `rules learn`, from the first probe to the draft in its folder. */
import path from "node:path";
import { printCode } from "../../compile/expression.js";
import { type Draft, type DraftOptions, draftOf } from "../../conformance/learn/draft/pack.js";
import { type Inquiry, learn } from "../../conformance/learn/learn.js";
import { ALL_MUTATIONS } from "../../conformance/learn/variations.js";
import type { Oracle } from "../../conformance/oracles/oracle.js";
import { goalsOf } from "../../conformance/probes/goals.js";
import type { ProgressListener } from "../../conformance/probes/probes.js";
import type { Subject } from "../../conformance/subject.js";
import { type ObservedModel, type Verification, verify } from "../../conformance/verification.js";
import { Backend } from "../../engine/backend.js";
import type { Diagnostic } from "../../language/pack/pack.js";
import { defaultTarget } from "../../language/pack/target.js";
import { PACKAGE_ROOT } from "../../package-root.js";
import { PLAIN } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { UsageError } from "../errors.js";
import type { Folder } from "../packs/files.js";
import { checkRules } from "../packs/lint.js";
import { Packs } from "../packs/packs.js";
import { saveEvidence } from "../verify/evidence.js";
import { generateProbes } from "../verify/observe.js";
import { Asker, outcomeIn } from "./asker.js";
import type { Workspace } from "./workspace.js";

export interface LearnOptions extends Pick<Inquiry, "ops" | "seed" | "onRound"> {
  id: string;
  out: string;
  maxRounds: number;
  /** The folders of the user's packs, and the pack to extend. */
  rules: string[];
  base?: Subject;
  oracle: Oracle;
  reference?: Oracle;
  label: string;
  progress: ProgressListener;
}

export interface Learned {
  draft: Draft;
  /** Of the draft on probes that it was not learned from. */
  verification: Verification;
  diagnostics: Diagnostic[];
}

const EFFORT = { surveys: [12, 36, 150], mutations: ALL_MUTATIONS };
const FRESH_PROBES_PER_OP = 20;

/** The pack on its default target. */
export async function subjectOf(packs: Packs, id: string): Promise<Subject> {
  const { pack, compiled } = await packs.load(id);
  if (!pack || !compiled)
    throw new UsageError(`The pack ${id} has mistakes.\n${formatDiagnostics(packs.diagnostics, PLAIN).trimEnd()}`);
  return { pack, backend: new Backend(compiled, defaultTarget(pack.parameters)), print: printCode };
}

export async function learnPack(workspace: Workspace, options: LearnOptions): Promise<Learned> {
  const { id, ops, seed, base, rules, progress } = options;
  const asker = new Asker(options.oracle, options.reference, workspace, progress);
  const open = (folder: Folder): Promise<Packs> => Packs.open([...rules, folder]);

  // The pack that judges the probes at first: it takes every op, as far as the inherited rules allow.
  const backend = {
    format: 1,
    id,
    dialect: "tflite",
    scope: "A draft.",
    placement: { kind: "partition" },
    extends: base?.pack.id,
  };
  const blank = new Map([
    ["backend.json", JSON.stringify(backend)],
    ["ops/all.json", JSON.stringify([{ ops }])],
  ]);
  const start = await subjectOf(await open(workspace.stage(blank)), id);
  const knowledges = await learn(start, {
    ...options,
    effort: { ...EFFORT, maxRounds: options.maxRounds },
    ask: (questions) => asker.answers(questions, outcomeIn),
  });
  if (!base && knowledges.every(({ accepted }) => accepted.length === 0))
    throw new UsageError(
      "The oracle accepted no probe. It must print `verdicts` or `whole` for each model; see docs/verify.md.",
    );

  const schemas = path.relative(options.out, path.join(PACKAGE_ROOT, "rules/schema")).replaceAll(path.sep, "/");
  const draft = draftOf(knowledges, { id, seed, schemas, base: base && inheritance(base, start) });
  const folder = workspace.stage(draft.files);
  const packs = await open(folder);
  const verification = await testOnFreshProbes(await subjectOf(packs, id), folder, asker, options);
  await checkRules(packs, [id]);
  await workspace.publish(folder);
  return { draft, verification, diagnostics: packs.diagnostics };
}

function inheritance({ pack, backend }: Subject, start: Subject): DraftOptions["base"] {
  return {
    id: pack.id,
    grants: (op) => backend.plan(op).granted,
    rulesOf: (op) => start.pack.ops.get(op)?.rules.map(({ name }) => name) ?? [],
  };
}

/** Makes probes as `rules verify` does, at random and at each rule's edge, and keeps the result as the draft's evidence. */
async function testOnFreshProbes(
  subject: Subject,
  folder: Folder,
  asker: Asker,
  options: LearnOptions,
): Promise<Verification> {
  const { seed, ops, progress, reference, label } = options;
  const wanted = (op: string): boolean => ops.includes(op);
  const goals = goalsOf(subject, wanted);
  const { probes } = await generateProbes(
    subject,
    goals,
    { seed, count: FRESH_PROBES_PER_OP, wanted, progress },
    reference,
  );
  const replies = await asker.replies(probes);
  const cases = probes.flatMap((probe, index): ObservedModel[] => {
    const seen = replies[index];
    return typeof seen === "object" ? [{ ...probe, seen }] : [];
  });
  const terms = { observes: "verdict", goals } as const;
  const verification = verify(subject, cases, terms);
  const method = `Run on probes made from the learned draft with seed ${seed}. It was not learned from them.`;
  if (verification.compared.length > 0)
    saveEvidence(folder, subject, "learned", verification.compared, { ...terms, against: label, method });
  return verification;
}
