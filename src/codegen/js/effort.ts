/** What evaluating costs, for the engine's meter and for the helpers whose results it keeps. */
import type { CompiledHelper } from "../../engine/compiled.js";
import type { Expr, Primitive } from "../../language/expr.js";
import type { Helper, Pack } from "../../language/pack.js";
import { isCostly, measure } from "../cost.js";

const TERMS_PER_STEP = 16;
/** Each of these takes as long as a few hundred other terms. */
const SLOW: ReadonlySet<Primitive> = new Set([
  ...(["compareVersions", "string", "bit", "bitAnd", "pow", "sorted", "distinct", "split", "join"] as const),
  ...(["flexHas", "flexBool", "flexInt", "flexFloat", "flexString", "structInt", "structFloat"] as const),
]);
const SLOW_TERMS = 256;

/** Such a helper's result is kept. */
const isTargetHelper = (expr: Expr, helpers: Pack["helpers"]): boolean =>
  expr.kind === "helper" && helpers.has(expr.name) && keptFor(helpers.get(expr.name) as Helper, helpers) === "target";

const termsOf = measure<number>((expr, ofParts, helpers) => {
  const own = expr.kind === "call" && SLOW.has(expr.name) ? SLOW_TERMS : 1;
  return isTargetHelper(expr, helpers) ? own : ofParts.reduce((terms, part) => terms + part, own);
});

/** The steps that one evaluation counts as, apart from the lists that it visits. */
export const stepsOf = (expr: Expr, helpers: Pack["helpers"]): number =>
  Math.floor(termsOf(expr, helpers) / TERMS_PER_STEP);

/** What the result of a helper depends on, if keeping it is likely to be cheaper than working it out again. */
export function keptFor(helper: Helper, helpers: Pack["helpers"]): CompiledHelper["keptFor"] {
  const { parameters, body, readsNode, readsModel } = helper;
  const takes = parameters.map(({ type }) => type.kind).join();
  if (takes === "" && !readsNode) return readsModel ? "model" : "target";
  if (!isCostly(body.expr, helpers)) return undefined;
  return takes === "" ? "node" : takes === "Tensor" && !readsNode ? "tensor" : undefined;
}
