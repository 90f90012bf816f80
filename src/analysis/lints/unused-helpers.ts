/** A helper that no rule or mapping reaches. */

import { descendants } from "../../language/expression/expr.js";
import type { Formula } from "../../language/pack/pack.js";
import { placeOf } from "../../language/yaml/places.js";
import { isFormula, partsOf } from "../formulas.js";
import { type Lint, warning } from "./lint.js";

export const unusedHelpers: Lint = ({ pack: { helpers, dialect, ...rest } }) => {
  const reached = new Set<Formula>(partsOf(rest, isFormula));
  for (const { expr } of reached)
    for (const each of descendants(expr))
      if (each.kind === "helper") reached.add(helpers.get(each.name)?.body as Formula);
  const prelude = dialect.prelude.map((defined) => placeOf(defined).file);
  const unused = [...helpers.values()].filter(({ body }) => !reached.has(body) && !prelude.includes(body.place.file));
  return unused.map(({ name, body }) =>
    warning(body.place, `The helper ${name} is unused. Remove it, or use it in a rule.`),
  );
};
