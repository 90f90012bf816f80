/** Finds a release in a parameter's table, and names a target's releases as users do. */
import type { Parameter, ParameterValue, Release, Target } from "../../language/pack/pack.js";
import { compareVersions } from "../conditions/runtime.js";

type Parameters = Readonly<Record<string, Parameter>>;

export const isOlder = (a: string, b: string): boolean => compareVersions(a, b) === -1;

/** In the order in which they first appear. */
export const productsOf = ({ releases = [] }: Parameter): string[] => [...new Set(releases.map((row) => row.product))];

/** The name of the parameter whose table has the product. */
export const parameterOf = (product: string, parameters: Parameters): string | undefined =>
  Object.keys(parameters).find((name) => productsOf(parameters[name] as Parameter).includes(product));

/**
 * The known releases that stand for a number: the one that it names, or all those between which it may lie. There is
 * none for a number beyond either end of the table. `2.4` names the newest 2.4.x.
 */
export function releasesFor(table: Release[], product: string, number: string): Release[] {
  const own = table.filter((row) => row.product === product);
  const named = own.findLast((row) => `${row.number}.`.startsWith(`${number}.`));
  if (named) return [named];
  const before = own.findLast((row) => isOlder(row.number, number));
  const after = own.find((row) => isOlder(number, row.number));
  // Past a product's own rows, nothing says where it stands among those of the others.
  const span = table.slice(before ? table.indexOf(before) : 0, after ? table.indexOf(after) + 1 : undefined);
  return span.length > 1 ? span : [];
}

/** The known targets that stand for this one, oldest first: itself, unless it names a release between known ones. */
export function knownTargets(parameters: Parameters, target: Target): Target[] {
  for (const [name, parameter] of Object.entries(parameters)) {
    const product = productsOf(parameter).find((each) => Object.hasOwn(target, each));
    const rows = product ? releasesFor(parameter.releases ?? [], product, String(target[product])) : [];
    if (!product || rows.length < 2) continue;
    const { [product]: _, ...rest } = target;
    return rows.flatMap(({ value }) => knownTargets(parameters, { ...rest, [name]: value }));
  }
  return [target];
}

/** A value of a parameter as users set it: `["litert", "2.4.1"]` for a release, and else the parameter's own name. */
export function settingOf(name: string, parameter: Parameter, value: ParameterValue): [string, ParameterValue] {
  const row = parameter.releases?.find((each) => each.value === value);
  return row ? [row.product, row.number] : [parameter.numbering ?? name, value];
}

/** The target with each release also under the name of its product. */
export function withProducts(parameters: Parameters, target: Target): Target {
  const named = Object.entries(parameters)
    .filter(([, parameter]) => parameter.releases && !productsOf(parameter).some((each) => Object.hasOwn(target, each)))
    .map(([name, parameter]) => settingOf(name, parameter, target[name] ?? parameter.default));
  return named.length > 0 ? { ...Object.fromEntries(named), ...target } : target;
}

/** Of what `withProducts` gives, each release under its product alone. One that is neither first nor set is left out. */
export function withoutAliases(parameters: Parameters, target: Target): Target {
  const shown = { ...target };
  for (const [i, [name, parameter]] of Object.entries(parameters).entries()) {
    const product = productsOf(parameter).find((each) => Object.hasOwn(target, each));
    if (!product || product === name) continue;
    if (i > 0 && target[name] === parameter.default) delete shown[product];
    delete shown[name];
  }
  return shown;
}
