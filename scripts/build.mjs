// Builds dist/: one CommonJS bundle with all that `rules check` needs at start-up, ES modules for what it loads
// later and for the library, and the shipped packs in compiled form.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import "./schema-types.mjs";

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
const entryPoints = { index: "src/index.ts", prebuild: "src/cli/prebuild.ts" };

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

fs.rmSync(dist, { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: dist,
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  define: { "import.meta.dirname": "__dirname" },
  plugins: [deferDynamicImports],
});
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

const hash = createHash("sha256");
for (const file of fs.readdirSync(dist).sort()) hash.update(fs.readFileSync(path.join(dist, file)));
const { prebuild } = await import(pathToFileURL(path.join(dist, "prebuild.js")));
await prebuild(hash.digest("hex"));
