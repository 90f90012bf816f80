/** The values that generated code lets a parameter have. */
import type { Parameter } from "../../language/pack/pack.js";

/** As the parameter says, but a table of releases lists its values too, unless it knows every number. */
export function limitsOf({ type, values, min, max, releases, numbering }: Parameter): Omit<Parameter, "default"> {
  const ofReleases = releases && (numbering ? undefined : [...new Set(releases.map(({ value }) => value))]);
  return { type, values: releases ? ofReleases : values, min, max };
}
