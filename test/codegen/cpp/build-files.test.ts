import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { generate } from "../../../src/codegen/generate.js";
import { writeAll } from "../../../src/codegen/output.js";
import { CXX, hasCompiler, lacking, runTool, scratchFolder } from "../../support/tools.js";
import { packOf } from "../inputs.js";

const way = (build: object) => ({ when: true, says: "Build it so.", build });
const availability = {
  "no-gl": way({ macro: "NO_GL" }),
  android: way({ macro: "__ANDROID__", constraints: ["@platforms//os:android"], linkopts: ["-lEGL", "-lGLESv3"] }),
  forced: way({ macro: "FORCED", linkopts: ["-lEGL"] }),
};
const folder = scratchFolder();
const files = generate(packOf({ backend: { format: 1, id: "my-gpu", availability } }), "cpp");
writeAll(folder, new Map([...files, ...generate(packOf({ backend: { format: 1, id: "plain" } }), "cpp")]));

it.skipIf(lacking(hasCompiler)).each([
  ["my_gpu", [], 0],
  ["my_gpu", ["-DOTHER"], 0],
  ["my_gpu", ["-DNO_GL"], 1],
  ["my_gpu", ["-D__ANDROID__", "-DFORCED"], 1],
  ["plain", [], 1],
])("the guard of %s with %j is %i", async (stem, flags, value) => {
  const macros = await runTool(CXX, ["-E", "-dM", ...flags, `${stem}_availability.h`], folder);
  expect(macros).toContain(`#define OPRULES_${stem.toUpperCase()}_AVAILABLE ${value}\n`);
});

// Starlark is a subset of Python. This stands in for Bazel: it runs the macro and follows the aliases.
const BAZEL = `
import json, sys, types
targets = {}
def rule(name, **attributes):
    assert name not in targets
    targets[name] = attributes
rules = dict(load=lambda *_: None, select=dict, cc_library=rule, native=types.SimpleNamespace(config_setting=rule, alias=rule))
exec(open("my_gpu_targets.bzl").read() + "my_gpu_targets()", rules)
def matches(label):
    setting = targets[label[1:]]
    return all(each in sys.argv for each in setting.get("constraint_values", []) + list(setting.get("values", {}).values()))
target = targets["my_gpu_rules_linkopts"]
while "actual" in target:
    (label, chosen), (_, otherwise) = target["actual"].items()
    target = targets[(chosen if matches(label) else otherwise)[1:]]
listed = [name for each in targets.values() for name in each.get("srcs", []) + each.get("hdrs", [])]
print(json.dumps([target.get("linkopts", []), sorted(listed)]))
`;

it.skipIf(lacking(spawnSync("python3", ["--version"]).status === 0)).each([
  [[], []],
  [["@platforms//os:android"], ["-lEGL", "-lGLESv3"]],
  [["@platforms//os:android", "-DNO_GL"], []],
  [["-DFORCED"], ["-lEGL"]],
])("a Bazel build with %j links %j, and has every source", async (configuration, linkopts) => {
  const sources = [...files.keys()].filter((name) => !name.endsWith(".bzl")).sort();
  expect(JSON.parse(await runTool("python3", ["-c", BAZEL, ...configuration], folder))).toEqual([linkopts, sources]);
});
