/** Compiles generated code the way that a vendor's strictest build would. */
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { readSource } from "../../src/codegen/common/templates.js";
import { generate } from "../../src/codegen/generate.js";
import { type Files, writeAll } from "../../src/codegen/output.js";
import type { Pack } from "../../src/language/pack/pack.js";
import { PACKAGE_ROOT } from "../../src/package-root.js";
import { CXX, runTool } from "../support/tools.js";

const require = createRequire(import.meta.url);
const HARNESS = path.join(import.meta.dirname, "harness");
const CACHE = path.join(PACKAGE_ROOT, "node_modules", ".cache", "oprules-tests");

export const STRICT = ["-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fno-exceptions", "-fno-rtti"];
const SANITIZED = [...STRICT, "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

const includes = (files: string[]): string => files.map((file) => `#include "${file}"\n`).join("");

/** Compiles the files that all packs share, once for all test files and runs. */
export async function supportObject(folder: string, files: Files, flags: string[], extra: string[] = []) {
  const shared = [...files].filter(([name]) => name.startsWith("oprules_"));
  const inputs = [await runTool(CXX, ["--version"], folder), flags, shared, extra.map(readSource)];
  const object = path.join(CACHE, `${createHash("sha256").update(JSON.stringify(inputs)).digest("hex")}.o`);
  if (existsSync(object)) return object;
  const sources = [...shared.map(([name]) => name), ...extra].filter((name) => name.endsWith(".cc"));
  const parts = sources.map((source) => `${path.basename(source)}.o`);
  for (const [i, source] of sources.entries())
    await runTool(CXX, [...flags, "-I.", "-c", source, "-o", parts[i]], folder);
  mkdirSync(CACHE, { recursive: true });
  const temporary = path.join(CACHE, randomUUID());
  await runTool(CXX, ["-r", "-nostdlib", ...parts, "-o", temporary], folder);
  renameSync(temporary, object);
  return object;
}

/** Gives the path of a program that runs the pack's C++ on a file from `harnessInput`. */
export async function buildCpp(pack: Pack, folder: string, headers: string[] = []): Promise<string> {
  const files = generate(pack, "cpp");
  writeAll(folder, files);
  const [[headerName, header]] = files;
  const hooks = Array.from(header.matchAll(/virtual (bool \w+\(([^)]*)\)) = 0;/g), ([, signature, parameters]) => {
    const names = Array.from(parameters.matchAll(/(\w+),/g), ([, name]) => `harness::Show(${name})`);
    return `${signature} override { return harness::GiveArguments({${names}}, data); }`;
  });
  const own = [...files.keys()].filter((name) => name.endsWith(".cc") && !name.startsWith("oprules_"));
  const namespace = /^namespace (oprules::\w+)/m.exec(header)?.[1];
  const main = `${includes([headerName, ...headers, path.join(HARNESS, "harness.h"), ...own])}
    namespace ${namespace} {
    struct HarnessRecorder : Builder {
      bool AddOperation(const Operation& operation) override { return harness::Record(operation); }
      ${hooks.join("\n")}
    };
    }
    void oprules::harness::Run(const ModelView& model, const Settings& settings) {
      ::${namespace}::Target target;
      for (const auto& [name, value] : settings) if (!target.Set(name, value)) __builtin_abort();
      const ::${namespace}::Mapper mapper(model, target);
      ::${namespace}::HarnessRecorder recorder;
      Entry entry;
      PrintOutcome(model, mapper, [&](int node, int subgraph) { return mapper.Map(node, recorder, subgraph); },
                   ${pack.mappings?.entry ? "mapper.MapEntry(entry)" : "false"} ? &entry : nullptr);
    }`;
  writeFileSync(path.join(folder, "main.cc"), main);
  const harness = ["harness.h", "harness.cc"].map((name) => path.join(HARNESS, name));
  const support = await supportObject(folder, files, SANITIZED, harness);
  await runTool(CXX, [...SANITIZED, "-I.", "main.cc", support, "-o", "main"], folder);
  return path.join(folder, "main");
}

/** Runs `tsc --strict` with no other setting, in a folder with nothing else, and loads what it emits. */
export async function buildTs(packs: Pack[], folder: string) {
  const files = new Map(packs.flatMap((pack) => [...generate(pack, "ts")]));
  writeAll(folder, files);
  await runTsc([...files.keys()], folder);
  return packs.map(({ id }) => require(path.join(folder, `${id}.js`)));
}

export const runTsc = (names: string[], folder: string): Promise<string> =>
  runTool(process.execPath, [require.resolve("typescript/bin/tsc"), "--strict", ...names], folder);
