/** Reads `extensions.yaml` and lints its names and IDs. */
import type { Diagnostics } from "../diagnostics.js";
import { readCondition } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Formula, Pack, Place, Target } from "../pack/pack.js";
import { targetsFor } from "../pack/sample-targets.js";
import { defaultTarget } from "../pack/target.js";
import type { ExtensionIds, ExtensionsFile } from "../schema/extensions.generated.js";
import { entriesOf, placeOf, placeOfKey, spellingOf } from "../yaml/places.js";
import type { Extension, ExtensionId } from "./mapping.js";

/** Evaluates a condition that reads only the target. */
export type Holds = (condition: Formula, target: Target) => boolean | undefined;

export type Evaluator = (helpers: Pack["helpers"]) => Holds;

const REVERSE_DOMAIN = /^[a-z][a-z0-9_]*(\.[a-z0-9_]+)+$/;

interface NamedId {
  name: string;
  cases: ExtensionId;
  place: Place;
}

export function readExtensions(
  files: ExtensionsFile[],
  scope: Scope,
  holds: Holds | undefined,
  diagnostics: Diagnostics,
): Map<string, Extension> {
  const specs = new Map<string, ExtensionsFile[string][]>();
  for (const [name, spec, map] of files.flatMap(entriesOf)) {
    specs.set(name, [...(specs.get(name) ?? []), spec]);
    if (REVERSE_DOMAIN.test(name) && name.length <= 200) continue;
    const rule = "An extension's name is a reverse domain in lower case, such as com.example.fast_path.";
    diagnostics.error(placeOfKey(map, name), rule);
  }
  const read = (layers: (ExtensionIds | undefined)[]): Map<string, ExtensionId> => {
    const latest = new Map(layers.flatMap(entriesOf).map((entry) => [entry[0], entry]));
    const named = [...latest.values()].map(([name, , map]) => readId(name, map, scope, diagnostics));
    if (holds) lintTargets(named, scope, holds, diagnostics);
    return new Map(named.map(({ name, cases }) => [name, cases]));
  };
  return new Map(
    [...specs].map(([name, layers]) => [
      name,
      { operands: read(layers.map((each) => each.operands)), operations: read(layers.map((each) => each.operations)) },
    ]),
  );
}

function readId(name: string, map: ExtensionIds, scope: Scope, diagnostics: Diagnostics): NamedId {
  const specs = map[name] ?? [];
  const cases = diagnostics.attemptEach(specs.entries(), ([i, spec]) => {
    if (i > 0 && specs[i - 1]?.when === undefined)
      diagnostics.error(placeOf(specs, i), "This case is never reached: the one before it has no when.");
    if (spec.id < 0 || spec.id > 0xffff)
      diagnostics.error(
        placeOf(spec, "id"),
        `The ID ${spellingOf(spec, "id")} does not fit 16 bits: the range is 0 to 0xFFFF.`,
      );
    return { id: spec.id, when: readCondition(spec, "when", scope), place: placeOf(spec, "id") };
  });
  // With a case left out for a mistake, the rest say nothing of which targets are covered.
  const whole = cases.length === specs.length ? cases : [];
  return { name, cases: whole, place: placeOfKey(map, name) };
}

/** Reports targets without an ID and IDs that two names share on one target. */
function lintTargets(all: NamedId[], scope: Scope, holds: Holds, diagnostics: Diagnostics): void {
  const named = all.filter(({ cases }) => cases.length > 0);
  const conditions = named.flatMap(({ cases }) => cases.flatMap(({ when }) => when?.expr ?? []));
  const gaps = new Set<NamedId>();
  for (const varied of targetsFor(conditions, scope)) {
    const target = { ...defaultTarget(scope.parameters), ...varied };
    const settings = Object.entries(varied).map(([name, value]) => `${name}=${value}`);
    const where = settings.length > 0 ? ` for ${settings.join(",")}` : "";
    const owners = new Map<number, string>();
    for (const each of named) {
      const { name, cases } = each;
      const results = cases.map(({ when }) => !when || holds(when, target));
      const at = results.findIndex((result) => result !== false);
      const id = results[at] ? cases[at]?.id : undefined;
      if (id === undefined) {
        if (!gaps.has(each))
          diagnostics.error(each.place, `${name} has no ID${where}. End its list with a case that has no when.`);
        gaps.add(each);
        continue;
      }
      const owner = owners.get(id);
      if (owner) diagnostics.error(cases[at]?.place as Place, `This ID collides with that of ${owner}${where}.`);
      else owners.set(id, name);
    }
  }
}
