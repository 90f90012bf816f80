import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { run } from "../../../src/cli/commands/codegen.js";
import * as terminal from "../../../src/cli/terminal.js";
import type { Node } from "../../../src/model/graph.js";
import { writeModel } from "../../../src/model/tflite/write.js";
import { UsageError } from "../../../src/project/errors.js";
import { graphOf, type Step, subgraphOf } from "../../support/small-graph.js";
import { CXX, hasCompiler, lacking, runTool, scratchFolder } from "../../support/tools.js";

const root = scratchFolder();
const fresh = () => fs.mkdtempSync(path.join(root, "case-"));

const printed: string[] = [];
beforeAll(() => {
  const spy = vi.spyOn(terminal, "print").mockImplementation((text) => void printed.push(text));
  return () => spy.mockRestore();
});

async function codegen(...args: string[]) {
  const out = path.join(fresh(), "out");
  const status = await run(["--lang", "cpp", "--out", out, ...args]).catch((error) => {
    if (!(error instanceof UsageError)) throw error;
    printed.push(error.message);
    return 2;
  });
  const said = printed.splice(0).join("");
  return { status, said, out, read: (name: string) => fs.readFileSync(path.join(out, name), "utf8") };
}

/** Each argument lists the ops of one subgraph. */
function modelOf(...subgraphs: string[][]): string {
  const built = subgraphs.map((ops) => {
    const steps = ops.map((op, i): Step => [op.startsWith("custom:") ? "CUSTOM" : op, [i], [i + 1]]);
    const subgraph = subgraphOf(Array(ops.length + 1).fill("FLOAT32[1]"), ...steps);
    for (const [i, op] of ops.entries()) (subgraph.nodes[i] as Node).customName = op.split(/^custom:/)[1] ?? "";
    return subgraph;
  });
  const file = path.join(fresh(), "model.tflite");
  fs.writeFileSync(file, writeModel(graphOf(...built)));
  return file;
}

function packOf(backend: object, blocks: object[] = []): string[] {
  const folder = fresh();
  fs.mkdirSync(path.join(folder, "ops"));
  fs.writeFileSync(path.join(folder, "backend.json"), JSON.stringify({ format: 1, id: "acme", ...backend }));
  fs.writeFileSync(path.join(folder, "ops/all.json"), JSON.stringify(blocks));
  return ["--rules", folder, "--backend", "acme"];
}

const calls = (header: string) => header.match(/(?<=resolver\.).*(?=;)/g);
const RESOLVER = { header: "stub.h", class: "stub::Resolver", status: "int", ok: "stub::kOk" };

describe("a resolver", () => {
  it("has each op of every model and subgraph once, and no other", async () => {
    const models = ["--model", modelOf(["TANH", "ABS", "TANH"], ["custom:SignalRfft"]), "--model", modelOf(["NEG"])];
    const { out, read } = await codegen("--backend", "tflm", ...models);
    expect(fs.readdirSync(out)).toEqual(["tflm_resolver.h"]);
    expect(calls(read("tflm_resolver.h"))).toEqual(["AddAbs()", "AddNeg()", "AddTanh()", "AddRfft()"]);
    expect(read("tflm_resolver.h")).toContain("tflite::MicroMutableOpResolver<4>;");
  });

  it("takes an extending pack's kernel, with its header only where the op is used", async () => {
    const { read } = await codegen("--backend", "coral-npu", "--model", modelOf(["LOGISTIC", "ABS"]));
    const header = read("coral_npu_resolver.h");
    expect(calls(header)).toEqual(["AddAbs()", "AddLogistic(coralnpu_v2::opt::litert_micro::Register_LOGISTIC())"]);
    expect(header.match(/sw\/opt.*\.h/g)).toEqual(["sw/opt/litert-micro/logistic.h"]);
  });

  it.each([
    [1, "no kernel for GELU", () => ["--backend", "tflm", "--model", modelOf(["ABS", "GELU"])]],
    [1, "ethosU=true", () => ["--backend", "tflm", "--model", modelOf(["custom:ethos-u"])]],
    [
      1,
      "register entry for GELU",
      () => [...packOf({ extends: "tflm" }, [{ ops: ["GELU"] }]), "--model", modelOf(["GELU"])],
    ],
    [1, "no kernel for ABS", () => [...packOf({ extends: "tflm", drop: ["ABS"] }), "--model", modelOf(["ABS"])]],
    [2, "package.json", () => ["--backend", "tflm", "--model", modelOf(["ABS"]), "--model", "package.json"]],
    [2, "has no resolver", () => [...packOf({}), "--model", modelOf(["ABS"])]],
    [2, "needs --lang cpp", () => ["--backend", "tflm", "--lang", "ts", "--model", modelOf(["ABS"])]],
  ])("is not written, with status %i: %s", async (expected, words, args) => {
    const { status, said, out } = await codegen(...args());
    expect([status, fs.existsSync(out)]).toEqual([expected, false]);
    expect(said).toContain(words);
  });

  it("fails --check once the model needs another op", async () => {
    const { out } = await codegen("--backend", "tflm", "--model", modelOf(["ABS"]));
    const check = (...ops: string[]) => codegen("--backend", "tflm", "--out", out, "--check", "--model", modelOf(ops));
    expect([(await check("ABS", "ABS")).status, (await check("ABS", "NEG")).status]).toEqual([0, 1]);
  });

  it("prints a model's op names without their control characters", async () => {
    const { said } = await codegen("--backend", "tflm", "--model", modelOf(["custom:a\u001b[2Jb"]));
    expect(said).toContain("[2Jb");
    expect(said).not.toContain("\u001b");
  });

  it.skipIf(lacking(hasCompiler))("compiles, keeps a hostile name as text, and stops at a failure", async () => {
    const name = '"); abort(); /* \\ ??/ é {{ok}} %s';
    const op = `custom:${name}`;
    const register = { ABS: "AddAbs", [op]: { method: "AddCustom", passName: true, kernel: "stub::Gate" } };
    const pack = packOf({ resolver: RESOLVER }, [{ ops: ["ABS", op], register }]);
    const { out } = await codegen(...pack, "--model", modelOf([op, "ABS"]));
    const stub = `#include <cstdio>
      namespace stub {
      constexpr int kOk = 0;
      inline int Gate() { return 7; }
      template <int N> struct Resolver {
        int abs;
        int AddAbs() { return abs; }
        int AddCustom(const char* name, int kernel) { std::printf("%d %d %s", N, kernel, name); return kOk; }
      };
      }`;
    const main = `#include "acme_resolver.h"
      int main() {
        acme_resolver::Resolver failing{3}, working{0};
        return (acme_resolver::RegisterOps(failing) != 3) + acme_resolver::RegisterOps(working);
      }`;
    fs.writeFileSync(path.join(out, "stub.h"), stub);
    fs.writeFileSync(path.join(out, "main.cc"), main);
    await runTool(CXX, ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-trigraphs", "main.cc"], out);
    expect(await runTool(path.join(out, "a.out"), [], out)).toBe(`2 7 ${name}`);
  });
});

describe("kernel sets", () => {
  const squeezed = (text: string) => text.replace(/\s+/g, " ");

  it("select Kelvin's library by its platform", async () => {
    const text = squeezed((await codegen("--backend", "kelvin")).read("kelvin_kernels.bzl"));
    expect(text).toContain('":kelvin_kernels_kelvin": [ "@kelvin_sw//tflm/opt:opt", ], "//conditions:default": [],');
    expect(text).toContain('name = "kelvin_kernels_kelvin", values = {"platforms": "//platforms/riscv32:kelvin"},');
  });

  it("replace the inherited ones, and declare only the settings that do not exist", async () => {
    const kernelSets = { a: { setting: "//s:a", defines: ["A=1"] }, b: { constraints: ["//c:b"], srcs: ["b/*.cc"] } };
    const { read } = await codegen(...packOf({ extends: "kelvin", kernelSets }), "--model", modelOf([]));
    const text = squeezed(read("acme_kernels.bzl"));
    expect(text).toContain('COPTS = select({ "//s:a": ["-DA=1"], ":acme_kernels_b": [],');
    expect(text).toContain('return { ":acme_kernels_b": native.glob(["b/*.cc"]), }');
    expect(text.match(/config_setting\(.*?\)/g)).toEqual([
      'config_setting( name = "acme_kernels_b", constraint_values = ["//c:b"], )',
    ]);
    expect(text).not.toContain("kelvin");
  });
});

it("refuses values that would be more than a name in generated code, each at its place", async () => {
  const kernelSets = { a: { platform: '//p:a"', deps: ["//a:b\n"], defines: ["A -fplugin=x"], srcs: ["../*.cc"] } };
  const resolver = { header: 'a.h"\n#x', class: "A; int b", status: "int x", ok: "f()" };
  const register = { ABS: "Add(); f", NEG: { method: "f()", kernel: "g(); h", header: "../x.h" } };
  const { status, said, out } = await codegen(...packOf({ resolver, kernelSets }, [{ ops: ["ABS", "NEG"], register }]));
  expect([status, fs.existsSync(out)]).toEqual([1, false]);
  expect(new Set(said.match(/\.json:1:\d+/g)).size).toBe(12);
});

it.each([
  ["needs a resolver", {}, [{ ops: ["ABS"], register: { ABS: "AddAbs" } }]],
  ["not among this block's ops", { resolver: RESOLVER }, [{ ops: ["ABS"], register: { NEG: "AddNeg" } }]],
  ["A prefix cannot", { resolver: RESOLVER }, [{ ops: ["custom:*"], register: { "custom:*": "Add" } }]],
  ["passName", { resolver: RESOLVER }, [{ ops: ["ABS"], register: { ABS: { method: "Add", passName: true } } }]],
  ["exactly one of", { kernelSets: { a: {} } }, []],
  ["exactly one of", { kernelSets: { a: { setting: "//s:a", platform: "//p:a" } } }, []],
  ["same builds", { kernelSets: { a: { setting: "//s:a" }, b: { setting: "//s:a" } } }, []],
])("reports a mistake: %s", async (words, backend, blocks) => {
  const { status, said } = await codegen(...packOf(backend, blocks));
  expect(status).toBe(1);
  expect(said).toContain(words);
});
