/** Compiles files of rewrites to the JSON that `src/rewrite` runs. */
import type { CompiledPack } from "../engine/compiled.js";
import { Diagnostics, TooLarge } from "../language/diagnostics.js";
import { Dialect, type DialectSource } from "../language/dialect.js";
import { LIMITS } from "../language/limits.js";
import type { Diagnostic, Helpers } from "../language/pack/pack.js";
import { loadRewrites, type RewriteExample, type RewriteSources } from "../language/rewrite/load.js";
import type { DeclaredRewrite } from "../language/rewrite/rewrites.js";
import type { Print } from "../language/rewrite/steps.js";
import { JsPrinter } from "./expression.js";
import { compileHelpers } from "./pack.js";

export interface CompiledRewrites extends Pick<CompiledPack, "helpers"> {
  rewrites: DeclaredRewrite[];
}

export interface RewriteCompilation {
  /** Left out if any diagnostic is an error. */
  compiled?: CompiledRewrites;
  examples: RewriteExample[];
  diagnostics: Diagnostic[];
}

/** The values of the loops' variables are passed as one list. */
const printerFor =
  (helpers: Helpers): Print =>
  (expr, variables) => {
    const printer = new JsPrinter(helpers);
    const value = printer.metered(expr, new Map(variables.map((name, i) => [name, `a0[${i}]`])));
    return `${printer.declarations()}return ${value}`;
  };

export function compileRewrites(sources: RewriteSources, dialect: DialectSource): RewriteCompilation {
  const diagnostics = new Diagnostics(LIMITS.errors);
  try {
    const { helpers, examples, ...rest } = loadRewrites(
      sources,
      new Dialect(dialect, diagnostics),
      printerFor,
      diagnostics,
    );
    const compiled = diagnostics.hasErrors ? undefined : { ...rest, helpers: compileHelpers(helpers) };
    return { compiled, examples, diagnostics: diagnostics.list() };
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return {
      examples: [],
      diagnostics: [...diagnostics.list(), { ...error.place, severity: "error", message: error.message }],
    };
  }
}
