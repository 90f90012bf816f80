/**
 * Joins source files of this package into one module, so that generated TypeScript runs the engine's own code.
 * It relies on the formatter's layout: a top-level declaration starts in the first column. The files' top-level names
 * must differ, and their code must suit `tsc` with no settings, which refuses bigint literals and iterating a Set.
 */
import path from "node:path";
import { readSource } from "../templates.js";

interface Declaration {
  name: string;
  /** With its comment, and without `export`. */
  text: string;
  file: string;
}

const COMMENT = String.raw`(?:/\*\*(?:[^*]|\*(?!/))*\*/\n)?`;
const HEAD = String.raw`(?:export )?(?:const|let|function|class|interface|type) (\w+)`;
/** A declaration runs on through lines that are indented or close a bracket, and blank lines before those. */
const DECLARATION = new RegExp(String.raw`^${COMMENT}${HEAD}.*(?:\n+[ })\]>].*)*`, "gm");

/** The words of code, leaving out comments, plain strings and properties. */
function identifiersIn(code: string): string[] {
  return code.replace(/\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"|(?<!\.)\.\w+/g, " ").match(/[A-Za-z_]\w*/g) ?? [];
}

export class Library {
  private readonly declarations = new Map<string, Declaration>();
  private readonly read = new Set<string>();

  constructor(files: string[]) {
    for (const file of files) this.add(file);
  }

  get names(): string[] {
    return [...this.declarations.keys()];
  }

  /** The declarations that `code` needs, in an order in which they can run. */
  neededBy(code: string, exported: string[]): string {
    const needed = new Set([...identifiersIn(code), ...exported]);
    // The loop reaches the names that it adds.
    for (const name of needed)
      for (const word of identifiersIn(this.declarations.get(name)?.text ?? "")) needed.add(word);
    return [...this.declarations.values()]
      .filter(({ name }) => needed.has(name))
      .map(({ name, text }) => (exported.includes(name) ? text.replace(/^(?=[a-z])/m, "export ") : text))
      .join("\n\n");
  }

  private add(file: string): void {
    if (this.read.has(file)) return;
    this.read.add(file);
    const source = readSource(file);
    for (const [, imported] of source.matchAll(/ from "(\..*)\.js";$/gm))
      this.add(path.resolve(path.dirname(file), `${imported}.ts`));
    for (const [text, name = ""] of source.matchAll(DECLARATION)) {
      const other = this.declarations.get(name)?.file;
      if (other) throw new Error(`${file} and ${other} are embedded in one module, but both declare ${name}.`);
      this.declarations.set(name, { name, text: text.replace(/^export /m, ""), file });
    }
  }
}
