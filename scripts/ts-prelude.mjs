// Bundles the code that every generated TypeScript module ends with, so that it runs the engine's own functions.
// Its top-level names must differ, and it must suit `tsc` with no settings, which refuses bigint literals and
// iterating a Set.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const root = path.dirname(import.meta.dirname);
/** Generated code may use any declaration of these files. Other files give only what these need. */
const ENTRIES = [
  "src/engine/conditions/runtime.ts",
  "src/engine/mapping/form.ts",
  "templates/ts/conditions.ts",
  "templates/ts/judge.ts",
  "templates/ts/lowering.ts",
  "templates/ts/claims.ts",
  "templates/ts/target.ts",
];
/** The types that the module's functions take and give. */
const EXPORTED = [
  ...["Graph", "Subgraph", "Signature", "Node", "Options", "Tensor", "Quantization", "Data"],
  ...["Judgement", "Violation", "Hazard", "TypedOperand", "ExtensionOperand", "ExtensionId"],
];

/** By name, in an order in which they can run. */
const declarations = new Map();
const read = new Set();

function identifiersIn(node, found = new Set()) {
  if (ts.isIdentifier(node) && node.parent.name !== node) found.add(node.text);
  if (ts.isShorthandPropertyAssignment(node)) found.add(node.name.text);
  ts.forEachChild(node, (child) => void identifiersIn(child, found));
  return found;
}

function add(file) {
  if (read.has(file)) return;
  read.add(file);
  const text = fs.readFileSync(path.join(root, file), "utf8").replaceAll("\r\n", "\n");
  for (const statement of ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true).statements) {
    if (ts.isImportDeclaration(statement)) {
      add(path.posix.join(path.posix.dirname(file), statement.moduleSpecifier.text.replace(/\.js$/, ".ts")));
      continue;
    }
    const name = (statement.declarationList?.declarations[0] ?? statement).name.text;
    if (declarations.has(name)) throw new Error(`${file} and ${declarations.get(name).file} both declare ${name}.`);
    const comment = statement.pos > 0 ? statement.jsDoc?.at(-1)?.getText() : undefined;
    const code = statement.getText().replace(/^(export )?/, EXPORTED.includes(name) ? "export " : "");
    declarations.set(name, { file, text: comment ? `${comment}\n${code}` : code, uses: identifiersIn(statement) });
  }
}

ENTRIES.forEach(add);
const needed = new Set([...declarations].flatMap(([name, { file }]) => (ENTRIES.includes(file) ? [name] : [])));
// The loop reaches the names that it adds.
for (const name of needed) for (const used of declarations.get(name)?.uses ?? []) needed.add(used);
const names = [...declarations.keys()].filter((name) => needed.has(name));
const prelude = { names, code: names.map((name) => declarations.get(name).text).join("\n\n") };
fs.writeFileSync(
  path.join(root, "src/codegen/ts/prelude.generated.ts"),
  `export const PRELUDE: { names: string[]; code: string } = ${JSON.stringify(prelude)};\n`,
);
