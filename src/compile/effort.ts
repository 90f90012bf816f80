/** What evaluating costs, for the engine's meter and for the helpers whose results it keeps. */

import type { CompiledHelper } from "../engine/compiled.js";
import type { Expr } from "../language/expression/expr.js";
import { PRIMITIVES } from "../language/expression/functions.js";
import type { Helper, Pack } from "../language/pack/pack.js";
import { isCostly, measure } from "./cost.js";

const TERMS_PER_STEP = 16;
/** What a slow primitive counts as. */
const SLOW_TERMS = 256;

/** Such a helper's result is kept. */
const isTargetHelper = (expr: Expr, helpers: Pack["helpers"]): boolean =>
  expr.kind === "helper" && helpers.has(expr.name) && cachedPer(helpers.get(expr.name) as Helper, helpers) === "target";

const termsOf = measure<number>((expr, ofParts, helpers) => {
  const own = expr.kind === "call" && PRIMITIVES[expr.name].slow ? SLOW_TERMS : 1;
  return isTargetHelper(expr, helpers) ? own : ofParts.reduce((terms, part) => terms + part, own);
});

/** The steps that one evaluation counts as, apart from the lists that it visits. */
export const stepsOf = (expr: Expr, helpers: Pack["helpers"]): number =>
  Math.floor(termsOf(expr, helpers) / TERMS_PER_STEP);

/** What the result of a helper depends on, if keeping it is likely to be cheaper than working it out again. */
export function cachedPer(helper: Helper, helpers: Pack["helpers"]): CompiledHelper["cachedPer"] {
  const { parameters, body, readsNode, readsModel } = helper;
  const takes = parameters.map(({ type }) => type.kind).join();
  if (takes === "" && !readsNode) return readsModel ? "model" : "target";
  if (!isCostly(body.expr, helpers)) return undefined;
  return takes === "" ? "node" : takes === "Tensor" && !readsNode ? "tensor" : undefined;
}
