/** A user's folder, with the built command to run in it. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { writeModel } from "../../src/model/tflite/write.js";
import { graphOf, type Step, subgraphOf } from "./small-graph.js";
import { scratchFolder } from "./tools.js";

export const BIN = path.resolve("bin/rules.cjs");

/** A pack that takes RELU and float ADD, and whose ADD also takes int8 from runtime 8. */
export const ACME = {
  "acme/backend.yaml": `format: 1
id: acme
name: Acme
parameters:
  runtime: { type: version, values: ["7", "8"], default: "8" }
advice: { all: Replace it. }
`,
  "acme/ops/all.yaml": `- ops: [RELU]
  require:
    rank: { check: input.rank <= 4, says: At most 4 dimensions., fix: Reshape it. }
- ops: [ADD]
  types:
    - { input: FLOAT32 }
    - { input: INT8, when: target.runtime >= "8" }
`,
};

/** A graph in which each op feeds the next. */
export function chainOf(ops: string[], tensor = "FLOAT32[4]") {
  const steps = ops.map((op, i): Step => [op.startsWith("custom:") ? "CUSTOM" : op, [i], [i + 1]]);
  const subgraph = subgraphOf(Array(ops.length + 1).fill(tensor), ...steps);
  for (const [i, op] of ops.entries()) if (op.startsWith("custom:")) subgraph.nodes[i].customName = op.slice(7);
  return graphOf(subgraph);
}

export const chainModel = (ops: string[], tensor?: string) => writeModel(chainOf(ops, tensor));

/** Call at the top of a test file. Each call of the result makes a new folder with these files. */
export function projects() {
  const root = scratchFolder();
  return (files: Record<string, string | Uint8Array> = {}, bin = BIN) => {
    const dir = fs.mkdtempSync(path.join(root, "p"));
    const write = (more: Record<string, string | Uint8Array>) => {
      for (const [name, contents] of Object.entries(more)) {
        fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
        fs.writeFileSync(path.join(dir, name), contents);
      }
    };
    const run = (args: string | string[], env = {}) => {
      const argv = typeof args === "string" ? args.split(" ") : args;
      return spawnSync(process.execPath, [bin, ...argv], {
        cwd: dir,
        encoding: "utf8",
        env: { ...process.env, ...env },
        maxBuffer: 1 << 28,
      });
    };
    write(files);
    return {
      dir,
      write,
      run,
      json: (args: string, env = {}) => JSON.parse(run(`${args} --format json`, env).stdout),
      read: (name: string) => fs.readFileSync(path.join(dir, name), "utf8"),
    };
  };
}
