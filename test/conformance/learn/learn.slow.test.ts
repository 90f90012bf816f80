import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { lint } from "../../../src/analysis/lints/index.js";
import { printCode } from "../../../src/compile/expression.js";
import { draftOf } from "../../../src/conformance/learn/draft/pack.js";
import { learn } from "../../../src/conformance/learn/learn.js";
import { SOUND_MUTATIONS } from "../../../src/conformance/learn/variations.js";
import { Backend } from "../../../src/engine/backend.js";
import { bytesSource } from "../../../src/model/source.js";
import { readGraph } from "../../../src/model/tflite/read.js";
import { loadTexts } from "../../support/mapping.js";

/** Learns from a function of a node's tensors and options, and gives the draft once it has loaded without a lint. */
async function learnFrom(ops: string[], accepts, maxRounds = 20) {
  const { pack, compiled } = loadTexts({ "ops/all": JSON.stringify([{ ops }]) });
  const ask = async (questions) =>
    questions.map(({ bytes }) => {
      const [{ nodes, tensors }] = readGraph(bytesSource(bytes)).subgraphs;
      const [{ op, inputs, outputs, options }] = nodes;
      const node = { op, options, bytes, inputs: inputs.map((i) => tensors[i]), output: tensors[outputs[0]] };
      return accepts(node) ? "accepted" : "refused";
    });
  const effort = { surveys: [12, 36, 150], mutations: SOUND_MUTATIONS, maxRounds };
  const subject = { pack, backend: new Backend(compiled, {}), print: printCode };
  const knowledges = await learn(subject, { ops, seed: 1, effort, ask, onRound: () => {} });
  const draft = draftOf(knowledges, { id: "acme", seed: 1, schemas: "." });
  const texts = [...draft.files].flatMap(([name, text]) => (name.endsWith(".yaml") ? [[name.slice(0, -5), text]] : []));
  const loaded = loadTexts(Object.fromEntries(texts));
  expect([...loaded.diagnostics, ...lint(loaded.pack, loaded.compiled)]).toEqual([]);
  const blocks = texts.filter(([name]) => name.startsWith("ops/")).flatMap(([, text]) => parse(text));
  const rules = blocks.flatMap(({ ops, require = {} }) =>
    Object.values(require).map(({ when, check }) => `${ops}: ${when ? `${when} -> ` : ""}${check}`),
  );
  return { draft, blocks, rules: rules.sort() };
}

test("finds the ops, their types, exact bounds and a rule of one type, and states a shared rule once", async () => {
  const { draft, blocks, rules } = await learnFrom(["GELU", "SOFTMAX", "TANH"], ({ op, inputs: [x], options }) => {
    if (op === "GELU" || !["FLOAT32", "INT8"].includes(x.type) || x.shape.length > 4) return false;
    if (op === "TANH") return x.shape.reduce((a, b) => a * b, 1) <= 50_000;
    return options.beta === 1 && x.shape.at(-1) <= 1000 && (x.type !== "INT8" || x.shape.at(-1) % 8 === 0);
  });
  expect(draft.ops).toEqual(["SOFTMAX", "TANH"]);
  expect(rules).toEqual([
    "SOFTMAX,TANH: input.rank <= 4",
    "SOFTMAX: dim(input, -1) <= 1000",
    "SOFTMAX: input.type == INT8 -> dim(input, -1) % 8 == 0",
    "SOFTMAX: options.beta == 1.0",
    "TANH: input.elements <= 50000",
  ]);
  expect(blocks.flatMap(({ types }) => types ?? [])).toEqual([{ input: ["FLOAT32", "INT8"] }]);
  const examples = blocks.flatMap((block) => block.examples);
  expect(examples.flatMap(({ rule }) => rule ?? []).sort()).toEqual(draft.rules.map(({ name }) => name).sort());
  expect(examples.find(({ rule }) => rule === "input-elements").input).toMatch(/\[(1,)?50001(,1)?\]/);
});

test("what no rule explains is unknown, and has its smallest model", async () => {
  const byChance = (bytes) => createHash("sha256").update(bytes).digest()[0] < 128;
  const accepts = ({ inputs: [x], bytes }) => x.type === "FLOAT32" || (x.type === "INT8" && byChance(bytes));
  const { draft, rules } = await learnFrom(["RELU"], accepts, 7);
  expect(rules).toEqual(["RELU: input.type == INT8 -> undecided"]);
  const [{ model }] = draft.unexplained;
  expect(readGraph(bytesSource(draft.files.get(model))).subgraphs[0].tensors[0].type).toBe("INT8");
});
