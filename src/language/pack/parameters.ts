/** Reads a pack's parameters, and the values that examples give them. */

import { type Diagnostics, RuleError } from "../diagnostics.js";
import { readReleases } from "../releases/table.js";
import type { BackendFile } from "../schema/backend.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, placeOf, placeOfKey, spellingOf } from "../yaml/places.js";
import { quoteNumber } from "../yaml/validate.js";
import type { Parameter, ParameterValue, Plugin, Release, Target } from "./pack.js";
import { defaultTarget, problemWith } from "./target.js";

function readValue(container: object, key: string | number, parameter: Omit<Parameter, "default">): ParameterValue {
  let value = (container as Record<string, ParameterValue>)[key] as ParameterValue;
  if (typeof value === "number" && (parameter.type === "version" || parameter.type === "string")) {
    // A whole number loses nothing by being read as one.
    if (!/^(0|[1-9]\d{0,8})$/.test(spellingOf(container, key)))
      throw new RuleError(placeOf(container, key), quoteNumber(container, key));
    value = String(value);
  }
  const problem = problemWith(parameter, value);
  if (problem) throw new RuleError(placeOf(container, key), `This ${problem}.`);
  return value;
}

export function readParameters(backends: BackendFile[], diagnostics: Diagnostics): Record<string, Parameter> {
  const entries = backends
    .flatMap((backend) => entriesOf(backend.parameters))
    .map(([name, spec]): [string, Parameter] => {
      const { type, values: written } = spec;
      const values = written && diagnostics.attemptEach(written.keys(), (i) => readValue(written, i, { type }));
      const table = { releases: undefined, ...diagnostics.attempt(() => readReleases(spec)) };
      const whole = values?.length === written?.length ? { ...spec, values, ...table } : { type };
      // A parameter with a mistake is still declared, so that the conditions that read it are checked too.
      return [
        name,
        { ...whole, default: diagnostics.attempt(() => readValue(spec, "default", whole)) ?? spec.default },
      ];
    });
  return Object.fromEntries(entries);
}

/** The known release that `map[product]` names, with its parameter. `undefined` if the key is no product. */
function releaseOf(
  product: string,
  map: Record<string, unknown>,
  parameters: Readonly<Record<string, Parameter>>,
): [string, Release] | undefined {
  for (const [name, { releases = [] }] of Object.entries(parameters)) {
    const own = releases.filter((row) => row.product === product);
    const row = own.find(({ number }) => number === map[product]);
    if (row) return [name, row];
    if (own.length > 0)
      throw new RuleError(placeOf(map, product), `This must be one of ${own.map(({ number }) => number).join(", ")}.`);
  }
  return undefined;
}

/** The defaults, with the values that `given` sets. */
export function readTarget(
  given: Record<string, unknown> | undefined,
  parameters: Readonly<Record<string, Parameter>>,
): Target {
  const target = { ...defaultTarget(parameters) };
  for (const [name, , map] of entriesOf(given)) {
    const [owner, release] = releaseOf(name, map, parameters) ?? [];
    if (owner && release) {
      target[owner] = release.value;
      continue;
    }
    if (!Object.hasOwn(parameters, name))
      throw new RuleError(
        placeOfKey(map, name),
        `The pack has no parameter ${name}.${suggestOrList(name, Object.keys(parameters))}`,
      );
    target[name] = readValue(map, name, parameters[name] as Parameter);
  }
  return target;
}

export function readPlugin(backends: BackendFile[], parameters: Record<string, Parameter>): Plugin | undefined {
  const plugin = backends.findLast((backend) => backend.plugin)?.plugin;
  if (!plugin) return undefined;
  for (const key of ["soc", "sdk"] as const) {
    const name = plugin[key];
    if (name === undefined) continue;
    const place = placeOf(plugin, key);
    if (!Object.hasOwn(parameters, name))
      throw new RuleError(place, `The pack has no parameter ${name}.${suggestOrList(name, Object.keys(parameters))}`);
    if (key === "soc" && !parameters[name]?.values)
      throw new RuleError(place, `LiteRT asks a plugin for its SoCs, so ${name} must list its values.`);
  }
  return plugin;
}
