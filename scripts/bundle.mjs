// Builds dist/: one bundle with all that `rules check` needs at start-up, ES modules for what it loads
// later and for the library, its type declarations, and the shipped packs in compiled form.
import { execFile, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import nodeBuild from "../bin/node-build.cjs";
import "./schema-types.mjs";
import "./schema-validators.mjs";
import "./ts-prelude.mjs";

const root = path.dirname(import.meta.dirname);
const dist = path.join(root, "dist");
const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
};

/** The ES modules by output name. The start-up bundle adds each module that it imports dynamically. */
const entryPoints = {
  index: "src/index.ts",
  prebuild: "src/project/packs/prebuild.ts",
  "site-worker": "src/site-build/worker.ts",
};

const deferDynamicImports = {
  name: "defer-dynamic-imports",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^\./ }, ({ kind, path: specifier, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const source = path.resolve(resolveDir, specifier).replace(/(\.js)?$/, ".ts");
      const name = path.relative(path.join(root, "src"), source).slice(0, -".ts".length).replaceAll(path.sep, "-");
      entryPoints[name] = source;
      return { path: `./${name}.js`, external: true };
    });
  },
};

/** For each default import of one of Node's modules, esbuild would copy all its properties at every start. */
const shareNodeModules = {
  name: "share-node-modules",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^node:(fs|path)$/ }, ({ path: name }) => ({ path: name, namespace: "shared" }));
    esbuild.onLoad({ filter: /./, namespace: "shared" }, ({ path: name }) => ({
      contents: `export default process.getBuiltinModule("${name}");`,
    }));
  },
};

fs.rmSync(dist, { recursive: true, force: true });
const { outputFiles } = await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  write: false,
  format: "cjs",
  define: { "import.meta.dirname": "__dirname" },
  plugins: [deferDynamicImports, shareNodeModules],
});
// bin/rules.cjs calls this function. A script from the code cache cannot import, so it is handed `importModule`.
const startUp = outputFiles[0].text.replaceAll('import("./', 'importModule("');
fs.mkdirSync(dist);
fs.writeFileSync(path.join(dist, "cli.js"), `(function (require, __dirname, importModule) {${startUp}})`);
await build({ ...common, entryPoints, outdir: dist, format: "esm", splitting: true });
// `rules site` hands this to Astro, since an installed package has no src/.
await build({
  ...common,
  entryPoints: ["src/browser.ts"],
  outdir: dist,
  format: "esm",
  platform: "browser",
  target: "es2022",
  packages: "bundle",
});

// Of the four builds in @litertjs/core, `rules fix` needs only the one that runs on every engine.
const kernels = path.join(root, "node_modules/@litertjs/core/wasm/litert_wasm_compat_internal");
fs.writeFileSync(path.join(dist, "litert.cjs"), fs.readFileSync(`${kernels}.js`));
fs.writeFileSync(path.join(dist, "litert.wasm"), fs.readFileSync(`${kernels}.wasm`));

const hash = createHash("sha256");
for (const file of fs.readdirSync(dist).sort()) hash.update(fs.readFileSync(path.join(dist, file)));
const tsc = path.join(root, "node_modules/typescript/bin/tsc");
const declarations = promisify(execFile)(process.execPath, [tsc, "-p", path.join(root, "tsconfig.types.json")]);
const { prebuild } = await import(pathToFileURL(path.join(dist, "prebuild.js")));
process.stderr.write(await prebuild(hash.digest("hex")));
await declarations;

// V8 caches only the functions that have run, so the cache is taken after both kinds of report on a model.
const saveCache = `const script = require("./bin/rules.cjs");
process.once("beforeExit", () => {
  process.argv.push("--backend", "xnnpack", "--backend", "neuron");
  script.runInThisContext()(require, path.resolve("dist"));
});
process.on("exit", () => fs.writeFileSync("dist/cli-${nodeBuild}.cache", script.createCachedData()));`;
const warmUp = ["check", "examples/models/classifier.tflite", "--no-config", "--fail-on", "unsupported"];
spawnSync(process.execPath, ["-e", saveCache, "rules", ...warmUp], { cwd: root, stdio: "ignore" });
