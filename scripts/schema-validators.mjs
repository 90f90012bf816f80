// Has Ajv write the validators of the files that people edit. Compiling them in each run would take a third of its time.
import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";

const KINDS = ["api", "backend", "config", "evidence", "extensions", "helpers", "ops", "rewrites"];
const SHARED = ["common", "linking", "mapping", "tflite"];

const root = path.dirname(import.meta.dirname);
const out = path.join(root, "src/language/schema/validators.generated");
const idOf = (kind) => `${kind}.schema.json`;

const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  allowUnionTypes: true,
  inlineRefs: false,
  code: { source: true },
  keywords: ["tsType"],
  schemas: [...KINDS, ...SHARED].map((kind) =>
    JSON.parse(fs.readFileSync(path.join(root, "rules/schema", idOf(kind)))),
  ),
});
const contents = standaloneCode(ajv, Object.fromEntries(KINDS.map((kind) => [kind, idOf(kind)])));
await build({ stdin: { contents, resolveDir: root }, bundle: true, format: "esm", minify: true, outfile: `${out}.js` });
fs.writeFileSync(
  `${out}.d.ts`,
  `import type { ValidateFunction } from "ajv";
declare const validators: Record<${KINDS.map((kind) => `"${kind}"`).join(" | ")}, ValidateFunction>;
export default validators;
`,
);
