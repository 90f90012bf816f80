/** Mutates packs at random, runs both forms on probes, and requires `diff` to have reported each loss that shows. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { isLoss } from "../../../src/analysis/diff/changes.js";
import { diff } from "../../../src/analysis/diff/diff.js";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { defaultTarget } from "../../../src/language/pack/target.js";
import { opName } from "../../../src/model/op-pattern.js";
import { loadTexts, nodeGraph } from "../../support/mapping.js";
import { chainOf } from "../../support/project.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const pick = fc.constantFrom;
const joinedWith = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));

const ofTarget = pick(
  ...["target.on", "!target.on", "target.n > 2", "target.n % 7 != 5", "4 / (target.n - 3) > 0"],
  ...['target.v >= "2"', 'target.v in ["1.0", "2"]', "[1, 3].exists(i, i == target.n)"],
);
const number = pick("inputs[0].rank", "inputs[1].rank", "size(inputs)", "dim(inputs[0], 1)", "inputs[0].scale");
const atom = fc.oneof(
  joinedWith(number, pick(" < ", " <= ", " >= ", " == ", " != "), fc.oneof(pick("0", "1", "2"), number)),
  pick("inputs[0].constant", "inputs[1].constant", "inputs[0].type == INT8", "true", "false"),
  joinedWith("orOn(", number, " > 1)"),
  ofTarget,
);
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    atom,
    joinedWith("!(", tie("condition"), ")"),
    joinedWith("(", tie("condition"), pick(" && ", " || "), tie("condition"), ")"),
    joinedWith("(", atom, " ? ", tie("condition"), " : ", tie("condition"), ")"),
    atom.map((each) => `(${each} || !(${each}))`),
    joinedWith(pick("inputs[1].shape", "inputs[0].shape"), pick(".all(d, ", ".exists(d, "), pick("true", "d > 1"), ")"),
  ),
}));
const maybe = (value) => fc.oneof(fc.constant(undefined), value);

/** What a pack is made from. A mutation draws one of these anew. */
const GENES = {
  check: condition,
  when: maybe(condition),
  blockWhen: maybe(ofTarget),
  hazard: condition,
  needs: maybe(pick(["risk"])),
  more: maybe(condition),
  moreOps: pick(["ADD"], ["custom:Ab"], ["custom:A*"], "all"),
  prefix: pick("custom:*", "custom:A*", "custom:Ab"),
  except: maybe(pick(["custom:Ab"], ["custom:A*"])),
  fold: maybe(atom),
  available: maybe(ofTarget),
  modelRule: maybe(pick("size(model.subgraphs[0].nodes) < 2", "target.on", "model.subgraphs[1].index >= 0")),
  placement: pick({ kind: "partition" }, { kind: "whole-model" }, { kind: "partition", minNodes: 2 }),
  n: fc.record({ default: pick(1, 3), min: pick(0, 1) }),
};

function packOf(genes) {
  const rule = (check, rest = {}) => check && { check, says: "S.", ...rest };
  const backend = {
    format: 1,
    id: "acme",
    parameters: {
      on: { type: "bool", default: false },
      n: { type: "int", ...genes.n },
      v: { type: "version", default: "2" },
    },
    define: { "orOn(b: bool)": "target.on || b" },
    placement: genes.placement,
    availability: genes.available && { a: { when: genes.available, says: "S." } },
    model: genes.modelRule && { require: { m: rule(genes.modelRule) } },
  };
  const require = {
    risk: rule(genes.hazard, { effect: "wrong-results" }),
    r: rule(genes.check, { when: genes.when, needs: genes.needs }),
  };
  const blocks = [
    { ops: ["ADD"], require },
    {
      ops: ["RELU"],
      when: genes.blockWhen,
      fold: genes.fold && { when: genes.fold, follows: "any-consumer", says: "S." },
    },
    { ops: [genes.prefix], except: genes.prefix.endsWith("*") ? genes.except : undefined },
    genes.more && { ops: genes.moreOps, grants: false, require: { more: rule(genes.more) } },
  ];
  const loaded = loadTexts({ backend: JSON.stringify(backend), "ops/a": JSON.stringify(blocks.filter(Boolean)) });
  expect(loaded.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return loaded;
}

const OPERANDS = [["FLOAT32[]"], ["const INT8[2,1] q(0.5, 0)", "INT8[2]"], ["FLOAT32[1,2,2]", "const FLOAT32[1,1]"]];
const notANumber = nodeGraph("ADD", ["INT8[2] q(1.0, 0)"], ["INT8[2]"]);
notANumber.subgraphs[0].tensors[0].quantization.scales = [Number.NaN];
const PROBES = [
  ...OPERANDS.map((inputs) => nodeGraph("ADD", inputs, ["FLOAT32[1]"])),
  notANumber,
  ...[["RELU"], ["RELU", "ADD"], ["custom:Ab"], ["custom:Ac"], ["custom:B"]].map((ops) => chainOf(ops)),
];
const TARGETS = [{}, { on: true }, { n: 0, v: "1" }, { n: 3, on: true }, { n: 5, v: "1.5" }, { n: 4, v: "3" }];

/** The ops of the nodes that the second pack no longer accepts, and "" for a model that it no longer takes whole. */
function observedLosses(before, after): Set<string> {
  const lost = new Set<string>();
  for (const target of TARGETS.filter(({ n = 1 }) => n >= before.pack.parameters.n.min)) {
    const backends = [before, after].map(
      ({ compiled }) => new Backend(compiled, { ...defaultTarget(compiled.parameters), ...target }, { brief: true }),
    );
    for (const graph of PROBES) {
      const [old, now] = backends.map((backend) => checkGraph(backend, graph, "probe"));
      if (old.verdict === "full" && now.verdict !== "full") lost.add("");
      for (const [i, node] of graph.subgraphs[0].nodes.entries()) {
        const [was, is] = [old, now].map(({ subgraphs }) => subgraphs[0].nodes[i].verdict === "supported");
        if (was && !is) lost.add(opName(node));
      }
    }
  }
  return lost;
}

test("every loss that a probe shows was reported", { timeout: RUNS * 1000 }, () => {
  const tally = { losing: 0, provedSafe: 0 };
  const mutation = fc.tuple(fc.record(GENES), fc.record(GENES), pick(...Object.keys(GENES), "check", "check"));
  const property = fc.property(mutation, ([genes, others, gene]) => {
    const packs = [packOf(genes), packOf({ ...genes, [gene]: others[gene] })];
    for (const [before, after] of [packs, packs.toReversed()]) {
      const reported = diff({ pack: before.pack, target: {} }, { pack: after.pack, target: {} }).filter(isLoss);
      const lost = observedLosses(before, after);
      const explains = ({ ops, text }, op: string) =>
        op === "" ||
        ops.length === 0 ||
        /folding/.test(text) ||
        ops.some((each) => op.startsWith(each.replace("*", "")));
      expect([...lost].filter((op) => !reported.some((change) => explains(change, op)))).toEqual([]);
      if (lost.size > 0) tally.losing++;
      if (reported.length === 0 && JSON.stringify(genes[gene]) !== JSON.stringify(others[gene])) tally.provedSafe++;
    }
  });
  fc.assert(property, { seed: 14, numRuns: RUNS });
  // Neither reporting everything nor probes that show nothing may pass.
  expect(Math.min(tally.losing, tally.provedSafe)).toBeGreaterThan(RUNS / 5);
});
