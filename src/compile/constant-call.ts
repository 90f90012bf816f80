import * as runtime from "../engine/conditions/runtime.js";
import type { Expr } from "../language/expression/expr.js";
import { runtimeName } from "../language/expression/functions.js";

const functions: Record<string, unknown> = { ...runtime };

/** The value of a call whose arguments are known, or `undefined` if working it out takes more than `steps`. */
export function evaluateCall(
  call: Expr & { kind: "call" },
  args: unknown[],
  steps: number,
): { value: unknown } | undefined {
  runtime.begin(steps);
  const value = (functions[runtimeName(call)] as (...args: unknown[]) => unknown)(...args);
  return runtime.isExhausted() ? undefined : { value };
}
