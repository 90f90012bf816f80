/** A helper that no rule or mapping reaches. */
import { descendants } from "../../language/expr.js";
import type { Formula } from "../../language/pack.js";
import { isFormula, partsOf } from "../formulas.js";
import { type Lint, warning } from "./lint.js";

export const unusedHelpers: Lint = ({ pack: { helpers, ...rest } }) => {
  const reached = new Set<Formula>(partsOf(rest, isFormula));
  for (const { expr } of reached)
    for (const each of descendants(expr))
      if (each.kind === "helper") reached.add(helpers.get(each.name)?.body as Formula);
  const unused = [...helpers.values()].filter(({ body }) => !reached.has(body));
  return unused.map(({ name, body }) =>
    warning(body.place, `The helper ${name} is unused. Remove it, or use it in a rule.`),
  );
};
