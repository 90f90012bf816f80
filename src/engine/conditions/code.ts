/** Turns printed code into functions. */
import type { Backend } from "../backend.js";
import type { Code, CompiledPack } from "../compiled.js";
import { ABSENT, type ModelFacts, type NodeFacts } from "./facts.js";
import * as primitives from "./runtime.js";

/** The names by which printed code knows its arguments. A helper's own come last, and may be more. */
export const CODE_PARAMETERS = "r,b,node,model,a0,a1,a2,a3";

export type Compiled = (
  runtime: object,
  backend: Backend,
  node?: NodeFacts,
  model?: ModelFacts,
  ...args: unknown[]
) => unknown;

/** What printed code knows as `r`. */
export const RUNTIME = { ...primitives, ABSENT };

/** Code names its backend only as an argument, so packs that share a condition share its function. */
const functions = new Map<Code, Compiled>();

export function toFunction(code: Code, { precompiled }: CompiledPack): Compiled {
  let compiled = functions.get(code);
  if (!compiled) {
    compiled = precompiled?.(code) ?? (new Function(CODE_PARAMETERS, code) as Compiled);
    functions.set(code, compiled);
  }
  return compiled;
}
