/** Compares the parameters of two packs. */
import type { Pack, Parameter, ParameterValue, Release } from "../../language/pack/pack.js";
import { problemWith } from "../../language/pack/target.js";
import type { Difference } from "./changes.js";

/** All the values that its rules can see, if they are few. */
function valuesOf({ type, values, releases, numbering }: Parameter): ParameterValue[] | undefined {
  if (releases && !numbering) return releases.map(({ value }) => value);
  return values ?? (type === "bool" ? [false, true] : undefined);
}

const allows = (parameter: Parameter, value: ParameterValue): boolean =>
  valuesOf(parameter)?.includes(value) ?? !problemWith(parameter, value);

/** The parameter with only the values that both its forms allow, if there are any. */
export function inCommon(old: Parameter | undefined, now: Parameter): Parameter | undefined {
  if (old?.type !== now.type) return undefined;
  const values = (valuesOf(now) ?? valuesOf(old))?.filter((value) => allows(old, value) && allows(now, value));
  return values?.length === 0 ? undefined : { ...now, values };
}

/** The rows of one table of releases that the other lacks. */
export function rowsOnlyIn(own: Parameter, other?: Parameter): Release[] {
  const keyOf = ({ product, number, value }: Release): string => `${product} ${number} ${value}`;
  const known = new Set(other?.releases?.map(keyOf));
  return own.releases?.filter((row) => !known.has(keyOf(row))) ?? [];
}

export function parameterChanges(before: Pack, after: Pack): Difference[] {
  const added = Object.keys(after.parameters).filter((name) => !Object.hasOwn(before.parameters, name));
  return [
    ...added.map((name): Difference => ({ kind: "other", text: `The parameter ${name} is new.` })),
    ...Object.entries(before.parameters).flatMap(([name, old]) => [...changesOf(name, old, after.parameters[name])]),
  ];
}

function* changesOf(name: string, old: Parameter, now?: Parameter): Generator<Difference> {
  if (!now) return yield { kind: "lost", text: `The parameter ${name} is gone.` };
  if (now.type !== old.type)
    return yield { kind: "reworked", text: `The type of ${name} changed from ${old.type} to ${now.type}.` };
  const only = (own: Parameter, other: Parameter): string[] =>
    own.releases && other.releases
      ? rowsOnlyIn(own, other).map(({ product, number }) => `${product}=${number}`)
      : (valuesOf(own) ?? []).filter((value) => !allows(other, value)).map((value) => `${name}=${value}`);
  for (const setting of only(old, now)) yield { kind: "lost", text: `${setting} is no longer a target.` };
  const isNarrower = (now.min ?? -Infinity) > (old.min ?? -Infinity) || (now.max ?? Infinity) < (old.max ?? Infinity);
  if (!valuesOf(old) && (valuesOf(now) || isNarrower)) yield { kind: "lost", text: `${name} takes fewer values.` };
  for (const setting of only(now, old)) yield { kind: "gained", text: `${setting} is a new target.` };
  if (old.default !== now.default)
    yield { kind: "other", text: `The default of ${name} changed from ${old.default} to ${now.default}.` };
}
