import { expect, test } from "vitest";
import { printCode } from "../../../src/compile/expression.js";
import { packArchive, unpackArchive } from "../../../src/conformance/evidence/archive.js";
import { goalsOf } from "../../../src/conformance/probes/goals.js";
import { verify } from "../../../src/conformance/verification.js";
import { Backend } from "../../../src/engine/backend.js";
import { labelOf } from "../../../src/engine/labels.js";
import { parseTensor, singleNodeGraph } from "../../../src/model/build.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { describeLabel, evidenceLines } from "../../../src/report/evidence.js";
import { loadTexts } from "../../support/mapping.js";

const { pack, compiled } = loadTexts({
  "backend.yaml":
    "{ format: 1, id: acme, name: Acme, dialect: tflite, scope: A test., placement: { kind: partition } }",
  "ops/all.yaml": `- ops: [ABS]
  require:
    short: { check: input.elements < 8, effect: wrong-results, says: The input is short., fix: Split it. }`,
});
const subject = { pack, backend: new Backend(compiled, {}), print: printCode };

function observed(size: number, numbers?: string) {
  const [input, output] = [parseTensor(`FLOAT32[${size}]`), parseTensor(`FLOAT32[${size}]`)];
  const bytes = writeModel(singleNodeGraph({ op: "ABS", inputs: [input], outputs: [output] }));
  return { name: `${size}`, bytes, seen: { verdicts: ["1"], numbers } };
}
const verified = (...cases) => verify(subject, cases, { observes: "verdict", goals: goalsOf(subject, () => true) });

test("a difference without a hazard is a miss, and a hazard without a difference a false alarm", () => {
  const cases = [observed(2, "ok"), observed(3, "1 is off"), observed(8, "2 are off"), observed(9, "ok"), observed(4)];
  const { agreement, disagreements, computed, coverage } = verified(...cases);
  expect(agreement).toMatchObject({
    wrongResultsForeseen: { agree: 1, total: 2 },
    rightResults: { agree: 1, total: 2 },
  });
  expect(disagreements).toMatchObject([
    { model: "3", observed: "wrong results", message: "1 is off" },
    { model: "9", observed: "right results", rules: ["acme/ABS/short"] },
  ]);
  expect([computed.get("ABS"), coverage.checks]).toEqual([4, { isolated: 1, total: 1 }]);
  const replayed = unpackArchive(packArchive(new Map([["run", cases]])), "probes.br").get("run");
  expect(verified(...replayed).agreement).toEqual(agreement);
});

test("a recording without numbers says nothing of the hazard", () => {
  const { agreement, coverage } = verified(observed(2), observed(8));
  expect([Object.keys(agreement), coverage.checks.total]).toEqual([["nodes", "wrongSupported"], 0]);
});

test("labels say which ops had their numbers checked, in any recording of the target", () => {
  const evidence = [
    { against: "Acme 1", covers: {}, ops: { ABS: [9, 9], ADD: [9, 9], MUL: [9, 9] } },
    { against: "Acme 1", covers: {}, ops: { ABS: [5, 5, 4], ADD: [5, 5, 3] } },
    { against: "Acme 2", covers: { level: 2 }, ops: { MUL: [5, 5, 5] } },
  ];
  const labels = ["ABS", "ADD", "MUL"].map((op) => labelOf(evidence, { level: 1 }, op));
  expect(describeLabel(labels[0])).toBe("verified on 9 probes against Acme 1, with numbers checked on 4");
  expect(evidenceLines(labels)[0]).toMatch(/against Acme 1. Numbers checked for all but MUL.$/);
  expect(evidenceLines(labels.slice(1))[0]).toMatch(/Numbers checked for ADD.$/);
  expect(evidenceLines(labels.slice(2))[0]).not.toContain("Numbers");
});
