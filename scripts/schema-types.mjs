// Writes the TypeScript types of each file format from its JSON Schema.
import fs from "node:fs";
import path from "node:path";
import { compileFromFile } from "json-schema-to-typescript";

const root = path.dirname(import.meta.dirname);
const schemas = path.join(root, "rules/schema");
const out = path.join(root, "src/language/schema");

fs.mkdirSync(out, { recursive: true });
for (const file of fs.readdirSync(schemas).filter((name) => name.endsWith(".schema.json"))) {
  const types = await compileFromFile(path.join(schemas, file), {
    cwd: schemas,
    format: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
  });
  fs.writeFileSync(path.join(out, file.replace(".schema.json", ".generated.ts")), types);
}
