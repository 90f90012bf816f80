import { describe, expect, test } from "vitest";
import { casesOf } from "../../../../src/analysis/matrix/answers/cases.js";
import { answerOps } from "../../../../src/analysis/matrix/answers/cells.js";
import { answerLayers } from "../../../../src/analysis/matrix/answers/layers.js";
import { buildMatrix } from "../../../../src/analysis/matrix/matrix.js";
import { Backend } from "../../../../src/engine/backend.js";
import { loadTexts } from "../../../support/mapping.js";
import { graphOf, type Step, subgraphOf } from "../../../support/small-graph.js";

const layer = (name: string, specs: string[], steps: Step[], rare = false) => {
  const conversion = { graph: graphOf(subgraphOf(specs, ...steps)), converter: "" };
  return { name, framework: "", family: "", code: "", rare, conversions: { float32: conversion, int8: conversion } };
};
const relu = (spec: string, rare = false) => layer(spec, [spec, spec], [["RELU", [0], [1]]], rare);
const rule = (check: string, rest = {}) => ({ require: { it: { check, says: "It holds.", ...rest } } });

function open(blocks: object[], backend = {}) {
  const { pack, compiled, diagnostics } = loadTexts({
    backend: JSON.stringify({ format: 1, id: "acme", ...backend }),
    "ops/all": JSON.stringify(blocks),
  });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const column = { pack, locate: (place) => place, keyOf: (op) => op, adviceFor: () => "", evidenceFor: () => "" };
  return [compiled, buildMatrix([column], pack.dialect).backends[0]] as const;
}

const LAYERS = [
  relu("FLOAT32[1,4]"),
  relu("FLOAT32[1,4,4,4]"),
  relu("FLOAT32[1,2,2,2,2]", true),
  relu("INT8[4] q(1, 0)"),
];

function answers(blocks: object[], { op = "RELU", recipe = "float32", backend = {} } = {}) {
  const { list, rows } = answerOps(...open(blocks, backend), [casesOf(LAYERS, recipe)]);
  return rows[op].map(([index]) => list[index]);
}

describe("a cell", () => {
  test.each([
    ["input.rank <= 4", "yes"],
    ["input.rank == 4", "limits"],
    ["input.rank == 3", "no"],
    ["input.rank == 3 || undecided", "unknown"],
    ["input.rank == 4 || undecided", "limits"],
  ])("under %s is %s", (check, status) => {
    expect(answers([{ ops: ["RELU"], ...rule(check) }])[0].status).toBe(status);
  });

  test("names the rule that most nodes fail, and a layer that meets it", () => {
    const require = {
      few: { check: "input.rank == 4", says: "Few." },
      most: { check: "input.rank == 3", says: "Most." },
    };
    expect(answers([{ ops: ["RELU"], require }])[0].limit).toEqual({
      rule: "acme/RELU/most",
      says: "Most.",
      layer: "FLOAT32[1,4]",
    });
  });

  test("shows a hazard", () => {
    const [answer] = answers([{ ops: ["RELU"], ...rule("input.rank == 4", { effect: "wrong-results" }) }]);
    expect(answer).toMatchObject({ status: "yes", hazard: { effect: "wrong-results", rule: "acme/RELU/it" } });
  });

  test("of a quantized recipe is about quantized nodes", () => {
    const [answer] = answers([{ ops: ["RELU"], types: [{ input: "FLOAT32" }] }], { recipe: "int8" });
    expect([answer.status, answer.limit.says]).toEqual(["no", expect.stringContaining("from INT8 to INT8")]);
  });

  test("without cases is yes only where no rule applies", () => {
    const blocks = [{ ops: ["ABS"] }, { ops: ["NEG"], ...rule("input.rank == 4") }];
    expect(["ABS", "NEG", "SIN"].map((op) => answers(blocks, { op })[0].status)).toEqual(["yes", "unknown", "no"]);
  });

  test("without cases shows a hazard that every node meets, and is no only for a check", () => {
    const [hazard, check] = [{ effect: "aborts-setup" }, {}].map(
      (rest) => answers([{ ops: ["ABS"], ...rule("false", rest) }], { op: "ABS" })[0],
    );
    expect(hazard).toMatchObject({ status: "unknown", hazard: { rule: "acme/ABS/it" } });
    expect(check).toMatchObject({ status: "no", limit: { rule: "acme/ABS/it" } });
  });

  test("of a target that passes everything says so", () => {
    const [answer] = answers([{ ops: "all", grants: true }]);
    expect([answer.status, answer.limit.says]).toEqual(["unknown", expect.stringContaining("checks nothing")]);
  });

  test("exists for each of many SoCs", () => {
    const values = Array.from({ length: 64 }, (_, i) => `SOC${i}`);
    const backend = { parameters: { soc: { type: "string", values, default: "SOC0" } } };
    const all = answers([{ ops: ["RELU"], when: 'target.soc in ["SOC40", "SOC63"]' }], { backend });
    expect(values.filter((_, i) => all[i].status === "yes")).toEqual(["SOC40", "SOC63"]);
  });
});

function layerAnswers(blocks: object[], layers, recipes, fix = () => undefined) {
  const [compiled, column] = open(blocks);
  return answerLayers(new Backend(compiled, {}), column, layers, recipes, fix);
}

test("a layer is fixable only if all of the new graph runs, without a hazard", () => {
  const blocks = [{ ops: ["ABS"] }, { ops: ["NEG"], ...rule("input.rank == 4", { effect: "wrong-results" }) }];
  const fixableAs = (op: string) => {
    const fix = () => graphOf(subgraphOf(["FLOAT32[4]", "FLOAT32[4]"], [op, [0], [1]]));
    return layerAnswers(blocks, [relu("FLOAT32[4]")], ["float32"], fix).list[0].fixable;
  };
  expect(["ABS", "NEG", "SIN"].map(fixableAs)).toEqual([true, undefined, undefined]);
});

test("a layer is judged without the nodes that take it from float and back", () => {
  const [float, int8] = ["FLOAT32[4]", "INT8[4] q(1, 0)"];
  const around = (op: string): Step[] => [
    ["QUANTIZE", [0], [1]],
    ["RELU", [1], [2]],
    [op, [2], [3]],
    ["DEQUANTIZE", [3], [4]],
  ];
  const layers = ["RELU", "ABS"].map((op) => layer(op, [float, int8, int8, int8, float], around(op)));
  const { list, rows } = layerAnswers([{ ops: ["RELU"] }], layers, ["int8", "int4"]);
  const statuses = (name: string) => rows[name][0].map((index) => list[index].status);
  expect([statuses("RELU"), statuses("ABS")]).toEqual([
    ["yes", "unknown"],
    ["limits", "unknown"],
  ]);
  expect(list[rows.ABS[0][0]].limit.rule).toBe("acme/ABS/op");
});
