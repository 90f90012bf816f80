/** The files of a draft pack. */
import { writeModel } from "../../../model/tflite/write.js";
import type { Knowledge } from "../knowledge.js";
import { blocksOf, opOf, type SharedRule, shareRules, toYaml } from "./blocks.js";
import { harmonize, type Statement, statementsOf } from "./statements.js";

export interface DraftOptions {
  id: string;
  /** The pack that the draft extends, with the ops that it takes and the names of each one's rules. */
  base?: { id: string; grants(op: string): boolean; rulesOf(op: string): string[] };
  seed: number;
  /** The path from the pack's folder to the JSON Schemas. */
  schemas: string;
}

export interface Draft {
  /** By path in the pack's folder. */
  files: Map<string, string | Uint8Array>;
  answers: number;
  ops: string[];
  rules: SharedRule[];
  dropped: string[];
  /** The ops of which the oracle answered for no probe. */
  unobserved: string[];
  unexplained: { op: string; says: string; model: string }[];
}

const UNOBSERVED = {
  check: "undecided",
  says: "The backend answered for no probe of this op.",
  fix: "None is known. Try the model on the backend.",
};

const opIn = ({ sampler }: Knowledge): string => sampler.op;
const answersIn = ({ accepted, refused }: Knowledge): number => accepted.length + refused.length;

export function draftOf(knowledges: Knowledge[], options: DraftOptions): Draft {
  const { base, schemas } = options;
  const taken = knowledges.filter(({ accepted, refused, hung }) => accepted.length > 0 || hung.length > refused.length);
  const conclusions = taken.map((knowledge) => ({ knowledge, ...knowledge.conclude() }));
  harmonize(conclusions);
  const statements = conclusions.flatMap(statementsOf);
  const rules = shareRules(statements, (op) => {
    const contradicted = taken.find((each) => opIn(each) === op)?.contradicted;
    return base?.rulesOf(op).filter((name) => !contradicted?.has(name)) ?? [];
  });
  const others = knowledges.filter((each) => !taken.includes(each));
  const unobserved = base ? [] : others.filter((each) => answersIn(each) === 0).map(opIn);
  const dropped = [
    ...others.filter(wasWronglyGranted(base)).map(opIn),
    ...taken.flatMap((each) => [...each.contradicted.keys()].sort().map((name) => `${opIn(each)}/${name}`)),
  ];
  const answers = knowledges.reduce((sum, each) => sum + answersIn(each), 0);
  const files: Draft["files"] = new Map([["backend.yaml", backendFile(options, answers, dropped)]]);
  const addBlocks = (name: string, comment: string, blocks: object[]): void => {
    const header = `yaml-language-server: $schema=../${schemas}/ops.schema.json\n${comment}`.trim();
    if (blocks.length > 0) files.set(`ops/${name}.yaml`, toYaml(blocks, header));
  };

  const stated = new Set(statements.map(opOf));
  const free = taken.map(opIn).filter((op) => !stated.has(op) && !base?.grants(op));
  const unknown = rules.filter(({ statements }) => statements[0].failsAs === "unknown");
  const known = rules.filter((rule) => !unknown.includes(rule));
  const shared = known.filter(({ ops }) => ops.length > 1);
  addBlocks("unrestricted", "The backend took every probe of these ops.", free.length > 0 ? [{ ops: free }] : []);
  addBlocks("shared", "Rules that hold for several ops.", blocksOf(shared));
  for (const op of stated)
    addBlocks(op.toLowerCase().replaceAll("_", "-"), "", blocksOf(known.filter(({ ops }) => `${ops}` === op)));
  addBlocks("unexplained", "These nodes are `unknown`. Replace each rule with the real one, from the backend's code.", [
    ...blocksOf(unknown),
    ...(unobserved.length > 0 ? [{ ops: unobserved, require: { unobserved: UNOBSERVED } }] : []),
  ]);
  const unexplained = unknown.flatMap(({ name, statements }) =>
    statements.flatMap((each) => listed(files, name, each)),
  );
  return { files, answers, ops: taken.map(opIn), rules: known, dropped, unobserved, unexplained };
}

/** The backend refused a probe that the base accepts, and took none. */
const wasWronglyGranted =
  (base: DraftOptions["base"]) =>
  (knowledge: Knowledge): boolean =>
    Boolean(base?.grants(opIn(knowledge))) &&
    knowledge.refused.some(({ prior }) => prior.broken.length === 0 && !prior.excused);

/** Adds the region's smallest model to the files. */
function listed(files: Draft["files"], name: string, statement: Statement): Draft["unexplained"] {
  const { failing, body } = statement;
  if (!failing || !("says" in body)) return [];
  const model = `unexplained/${opOf(statement)}${name.slice("unexplained".length)}.tflite`;
  files.set(model, writeModel(failing.graph));
  return [{ op: opOf(statement), says: body.says, model }];
}

function backendFile({ id, base, seed, schemas }: DraftOptions, answers: number, dropped: string[]): string {
  const what = base ? `Its differences from ${base.id} were` : "A draft,";
  const backend = {
    format: 1,
    id,
    name: `${id} (learned)`,
    dialect: "tflite",
    ...(base ? { extends: base.id } : { placement: { kind: "partition" } }),
    scope: `${what} learned from the backend's answers to ${answers} probes of one node each.`,
    caveat: "These rules were learned by probing, and may miss a limit that no probe met.",
    ...(dropped.length > 0 ? { drop: dropped } : {}),
  };
  const comment = [
    `yaml-language-server: $schema=${schemas}/backend.schema.json`,
    `Written by \`rules learn\` with seed ${seed}. Check each rule against the backend's code, and then reword this file.`,
    ...(base ? [] : ["Probes of one node do not show how the backend partitions a graph, so `placement` is a guess."]),
  ];
  return toYaml(backend, comment.join("\n"));
}
