/** Takes out of the site's data what a vendor chooses not to publish. */
import type { Backend, Rule } from "../language/schema/matrix.generated.js";
import type { PackData } from "./pack.js";

export const PARTS = ["mappings", "conditions", "manual"] as const;
export type Part = (typeof PARTS)[number];

/** The kinds of change that tell of mappings. */
const OF_MAPPINGS = ["id", "mapping", "other"];

export function omitParts({ column, changes, compiled }: PackData, parts: Part[]): void {
  if (parts.includes("mappings")) {
    omitMappings(column);
    compiled.mappings = undefined;
    for (const change of changes)
      change.sections = change.sections.filter(([, [first]]) => !OF_MAPPINGS.includes(first?.kind as string));
  }
  if (parts.includes("conditions")) {
    omitConditions(column);
    // A change is told by quoting the conditions.
    changes.length = 0;
  }
}

function omitMappings(backend: Backend): void {
  backend.extensions = [];
  for (const support of Object.values(backend.ops)) support.mapping = undefined;
}

function omitConditions(backend: Backend): void {
  Object.assign(backend, {
    helpers: [],
    limits: backend.limits.map(({ name, text }) => ({ name, text: /^(\d+|true|false)$/.test(text) ? text : "varies" })),
    citations: [],
    availability: backend.availability.map((each) => ({ ...each, when: "" })),
    rules: backend.rules.map(sentenceOnly),
    modelRules: backend.modelRules.map(sentenceOnly),
  });
  for (const support of Object.values(backend.ops)) support.examples = [];
}

/** The sentence of a type table quotes the conditions of its rows. */
function sentenceOnly({ scope: _, when: _when, check: _check, types, says, ...rule }: Rule): Rule {
  return {
    ...rule,
    says: types?.some(({ when }) => when && says.includes(when)) ? "The types match a row of this table." : says,
    types: types?.map((row) => ({ ...row, when: row.when && "some cases" })),
    lets: [],
    helpers: [],
    citations: [],
  };
}
