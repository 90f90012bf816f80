/** LiteRT's WebAssembly kernels, which the build copies into dist/. */
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { PACKAGE_ROOT } from "../../package-root.js";
import { type LoadKernels, type ModuleFactory, startKernels } from "../../rewrite/compare/kernels.js";

export const KERNEL_FILES = {
  script: path.join(PACKAGE_ROOT, "dist", "litert.cjs"),
  wasm: path.join(PACKAGE_ROOT, "dist", "litert.wasm"),
};

let compiled: Promise<WebAssembly.Module> | undefined;

export const loadKernels: LoadKernels = async () => {
  compiled ??= WebAssembly.compile(fs.readFileSync(KERNEL_FILES.wasm));
  const factory: ModuleFactory = createRequire(KERNEL_FILES.script)(KERNEL_FILES.script);
  return startKernels(factory, await compiled);
};
