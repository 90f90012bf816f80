/** `rules learn` */
import path from "node:path";
import { type Progress, probedOps } from "../../conformance/learn/learn.js";
import { REFERENCE } from "../../conformance/oracles/shipped.js";
import { UsageError, unknownChoice } from "../../project/errors.js";
import { learnPack, subjectOf } from "../../project/learn/learn.js";
import { Workspace } from "../../project/learn/workspace.js";
import { loadConfig } from "../../project/open.js";
import { Packs } from "../../project/packs/packs.js";
import { oracleFor, shippedOracle } from "../../project/verify/observe.js";
import { count } from "../../report/style.js";
import { formatLearned } from "../../report/text/learning.js";
import { PACK_FLAGS, packId, parseArguments, wholeNumber } from "../arguments/parse.js";
import { endProgress, exitOnSignals, outputStyle, print, printError, showProgress } from "../terminal.js";

export const help = `Usage: rules learn ID --oracle COMMAND --out DIR [OPTIONS]

Writes a draft pack from a backend that only says yes or no. Use it on a backend that you own, or whose licence allows
probing. After an interruption, the same command goes on where it stopped.

Options:
  --oracle COMMAND    a shell command that takes models and prints JSON Lines, or a shipped oracle's name
  --out DIR           a new or empty folder
  --ops OP,...        only these ops
  --extends PACK      learn only the difference from this pack
  --rules DIR         add the packs in DIR, for --extends
  --seed N            the same seed and answers give the same draft (1)
  --rounds N          the most rounds of probes for one op; fewer suit a slow oracle, and explain less (30)
  --no-reference      do not screen probes with the reference interpreter, which needs Python
  --timeout SECONDS   the longest wait for one answer (60)
  --label TEXT        the backend and its version, as the draft's evidence names it

Exit status: 0 if the draft was written, 2 if not.
`;

const text = { type: "string" } as const;

const FLAGS = {
  rules: PACK_FLAGS.rules,
  oracle: text,
  out: text,
  ops: { type: "string", multiple: true },
  extends: text,
  seed: text,
  rounds: text,
  "no-reference": { type: "boolean" },
  timeout: text,
  label: text,
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const id = packId(positionals, "rules learn acme-npu --oracle ./check-models --out acme-npu");
  const { oracle: command, out } = values;
  if (!command || !out)
    throw new UsageError("Give the backend with --oracle COMMAND, and a new folder with --out DIR.");
  const seed = wholeNumber("seed", values.seed, 1, 0, Number.MAX_SAFE_INTEGER);
  const maxRounds = wholeNumber("rounds", values.rounds, 30, 4, 1000);
  const timeout = wholeNumber("timeout", values.timeout, 60, 1, 86_400);
  const ops = await opsIn(values.ops);
  const rules = values.extends === undefined ? [] : (values.rules ?? (await loadConfig()).rules ?? []);
  const base = values.extends === undefined ? undefined : await subjectOf(await Packs.open(rules), values.extends);
  if (base && base.pack.dialect.catalogue.dialect !== "tflite")
    throw new UsageError(`${base.pack.id} is not a pack for TFLite models, and probes are.`);
  const advice = " With --no-reference, probes are not screened.";
  const reference = values["no-reference"] ? undefined : shippedOracle(REFERENCE, timeout, advice);
  const oracle = oracleFor(command, base?.backend.target ?? {}, timeout, true);
  const label = (values.label || `the oracle of ${id}`).slice(0, 200);

  const workspace = new Workspace(out, command, reference !== undefined);
  if (workspace.replies.size > 0) printError(`Going on from ${count(workspace.replies.size, "answer")}.\n`);
  exitOnSignals();
  const options = { id, out, ops, seed, maxRounds, rules, base, oracle, reference, label };
  const learned = await learnPack(workspace, { ...options, progress: showProgress, onRound }).catch(
    (error: unknown) => {
      endProgress();
      workspace.tidy();
      throw error;
    },
  );
  endProgress();
  print(formatLearned(learned, id, path.normalize(out), outputStyle()));
  return 0;
}

async function opsIn(lists: string[] | undefined): Promise<string[]> {
  const known = probedOps();
  const named = new Set(lists?.flatMap((list) => list.split(",")).map((op) => op.trim()));
  for (const op of named) if (!known.includes(op)) throw await unknownChoice("op to probe", op, known);
  return known.filter((op) => lists === undefined || named.has(op));
}

function onRound({ round, found, open, answers }: Progress): void {
  endProgress();
  printError(`Round ${round}: ${count(answers, "answer")}, ${count(found, "op")} found, ${open} still being probed.\n`);
}
