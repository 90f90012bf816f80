/** Holds oracles/comparison.py against backends whose faults are known, on the real reference kernels. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { shippedCommand } from "../../../src/conformance/oracles/shipped.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { cacheFolder } from "../../../src/project/packs/cache.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";
import { lacking, runTool, scratchFolder } from "../../support/tools.js";
import { rules } from "../../support/verify.js";

const folder = scratchFolder();
const python = (): string | undefined => shippedCommand("litert-cpu", cacheFolder())?.[0];

/** Each backend computes as LiteRT does, and then spoils the outputs. */
const SCRIPT = `
import json, os, sys
from ai_edge_litert import interpreter
from comparison import compare_numbers, run_interpreter

def numbers(spoil):
    compute = lambda inputs: [spoil(each) for each in run_interpreter(interpreter.Interpreter(sys.argv[1]), inputs)]
    return compare_numbers(interpreter, sys.argv[1], compute).get("numbers")

print(json.dumps([numbers(each) for each in (lambda x: x + 0.0001, lambda x: x + 3.0, lambda x: os.abort())]))
`;

describe.skipIf(lacking(python()))("the comparison of numbers", () => {
  beforeAll(() => {
    const { status, stderr } = rules(["verify", "--backend", "cpu", "--set-up"]);
    expect(status, stderr).toBe(0);
  });

  test.each([
    ["floats", "FLOAT32[16]", "FLOAT32[16]", "ok"],
    ["int8", "INT8[16] q(0.1, 0)", "INT8[16] q(0.1, 0)", "ok"],
    ["an output that is always saturated", "INT8[16] q(0.1, 127)", "INT8[16] q(0.1, 127)", null],
  ])("on %s forgives a rounding, but no larger error and no crash", async (name, input, output, rounded) => {
    const model = path.join(folder, `${name}.tflite`);
    writeFileSync(model, writeModel(graphOf(subgraphOf([input, output], ["RELU", [0], [1]]))));
    expect(JSON.parse(await runTool(python() as string, ["-c", SCRIPT, model], "oracles"))).toEqual([
      rounded,
      expect.stringContaining("16 of 16 values of output 0 are off"),
      "the run failed: SIGABRT",
    ]);
  });
});
