/** The example plugin under another name, for `rules init --plugin`. */
import { readdirSync } from "node:fs";
import path from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";
import { pascalCase, snakeCase } from "./common/names.js";
import { readSource } from "./common/templates.js";
import { variableName } from "./cpp/words.js";

const EXAMPLE = path.join(PACKAGE_ROOT, "examples", "plugin");

export function pluginFiles(id: string, dir: string): { file: string; text: string }[] {
  const renamed: Record<string, string> = {
    "../../": `${path.relative(dir, PACKAGE_ROOT).replaceAll(path.sep, "/") || "."}/`,
    "id: acme": `id: ${JSON.stringify(id)}`,
    "::acme": `::${variableName(id)}`,
    acme_: `${snakeCase(id)}_`,
    acme: id,
    Acme: pascalCase(id),
  };
  const ops = readdirSync(path.join(EXAMPLE, "ops")).map((name) => path.join("ops", name));
  return ["README.md", "backend.yaml", "api.yaml", ...ops.sort(), "builder.cc", "Makefile", "compare.py"].map(
    (name) => ({
      file: path.join(dir, name),
      // A path to the package starts with as many steps up as the file lies deep, and then these two.
      text: readSource(path.join(EXAMPLE, name)).replace(
        /\.\.\/\.\.\/(?!\.\.)|id: acme|::acme|acme_|acme|Acme/g,
        (word) => renamed[word] as string,
      ),
    }),
  );
}
