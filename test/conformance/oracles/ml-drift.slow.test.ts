/** A short pass against the real ML Drift. CI sets its oracle up as a user does; elsewhere it is skipped without it. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { shippedCommand } from "../../../src/conformance/oracles/shipped.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { cacheFolder } from "../../../src/project/packs/cache.js";
import { normModel } from "../../support/composites.js";
import { graphOf, type Step, subgraphOf } from "../../support/small-graph.js";
import { lacking, scratchFolder } from "../../support/tools.js";
import { rules } from "../../support/verify.js";

// Other oracles share this one's Python, and only its own set-up adds the Vulkan driver.
const python = shippedCommand("litert-ml-drift", cacheFolder())?.[0];
const hasDriver = process.env.VK_ICD_FILENAMES || (python && fs.existsSync(path.join(python, "../../lavapipe")));
const folder = scratchFolder();

function verify(target: string, ...args: string[]) {
  const { results, stderr } = rules(["verify", "-b", target, "--format", "json", "--out", `${folder}/out`, ...args]);
  expect(results, stderr).toHaveLength(1);
  return results[0];
}

describe.skipIf(lacking(python, hasDriver))("ML Drift", () => {
  test("takes the nodes that the pack says", () => {
    const ops = ["SOFTMAX", "TRANSPOSE"].map((op) => `probes/${op}`);
    execFileSync("tar", ["xzf", "test/fixtures/probes.tar.gz", "-C", folder, ...ops]);
    const { agreement, disagreements } = verify("ml-drift", path.join(folder, "probes"));
    expect(agreement.nodes.total).toBeGreaterThan(30);
    expect(agreement.nodes.agree, JSON.stringify(disagreements)).toBe(agreement.nodes.total);
    expect(agreement.rightResults.agree).toBeGreaterThan(5);
  });

  test("crashes, miscomputes and overflows float16 where the pack says, and the oracle outlives it", () => {
    const [row, rows] = ["FLOAT32[1,5]", "FLOAT32[3,2]"];
    const masked: Step[] = [
      ["ADD", [1, 0], [2]],
      ["SOFTMAX", [2], [3], { beta: 1 }],
    ];
    const product: Step = ["MUL", [1, 0], [2]];
    const models = {
      composite: normModel("odml.rms_norm"),
      mask: graphOf(subgraphOf([`const ${row} = [-1e9, -1e9, -1e9, -1e9, 0]`, row, row, row], ...masked)),
      matrix: graphOf(subgraphOf([`const ${rows} = [1, 2, 3, 4, 5, 6]`, rows, rows], product)),
      vector: graphOf(subgraphOf(["const FLOAT32[2] = [1, 2]", rows, rows], product)),
    };
    const files = Object.entries(models).map(([name, graph]) => {
      fs.writeFileSync(`${folder}/${name}.tflite`, writeModel(graph));
      return `${folder}/${name}.tflite`;
    });
    const counts = (target: string) => {
      const { agreement, disagreements } = verify(target, ...files);
      expect(disagreements).toEqual([]);
      return [agreement.abortsForeseen.total, agreement.wrongResultsForeseen.total, agreement.rightResults.total];
    };
    expect(counts("ml-drift")).toEqual([1, 2, 1]);
    expect(counts("ml-drift:precision=float32")).toEqual([1, 1, 2]);
  });
});
