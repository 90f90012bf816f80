/** Picks the targets that the site offers for a pack: the combinations of listed values that its rules tell apart. */
import { settingOf } from "../../engine/releases/table.js";
import type { Pack, Parameter, ParameterValue, Target } from "../../language/pack/pack.js";
import { defaultTarget } from "../../language/pack/target.js";
import type { Target as ListedTarget } from "../../language/schema/matrix.generated.js";

/** Enough for a thousand SoCs in each of four releases. */
const MAX_TARGETS = 4096;

export class TooManyTargets extends Error {
  constructor(id: string) {
    super(
      `The rules of ${id} tell more than ${MAX_TARGETS} targets apart, which is more than a site shows. A parameter without values keeps its default there.`,
    );
  }
}

export interface Survey {
  /** The parameters that the rules reached. The others cannot matter on this target. */
  read: ReadonlySet<string>;
}

export interface Surveyed<T> extends ListedTarget {
  survey: T;
  isDefault: boolean;
}

const listed = ({ parameters }: Pack): [string, ParameterValue[]][] =>
  Object.entries(parameters).flatMap(([name, parameter]) => {
    const values = parameter.releases?.map(({ value }) => value) ?? parameter.values;
    return values ? [[name, values]] : [];
  });

/** In the order in which the pack lists the values, which for versions is the oldest first. */
export function surveyTargets<T extends Survey>(pack: Pack, survey: (target: Target) => T): Surveyed<T>[] {
  const defaults = defaultTarget(pack.parameters);
  const axes = listed(pack);
  const found: { target: Target; survey: T }[] = [];
  const queue = new Map([[JSON.stringify(defaults), defaults]]);
  for (const target of queue.values()) {
    const isKnown = found.some((other) => [...other.survey.read].every((name) => other.target[name] === target[name]));
    if (isKnown) continue;
    if (found.length === MAX_TARGETS) throw new TooManyTargets(pack.id);
    const result = survey(target);
    found.push({ target, survey: result });
    for (const [name, values] of axes.filter(([name]) => result.read.has(name)))
      for (const next of values.map((value) => ({ ...target, [name]: value }))) queue.set(JSON.stringify(next), next);
  }
  const rank = (a: Target, b: Target): number =>
    axes.reduce<number>(
      (order, [name, values]) =>
        order || values.indexOf(a[name] as ParameterValue) - values.indexOf(b[name] as ParameterValue),
      0,
    );
  return found
    .toSorted((a, b) => rank(a.target, b.target))
    .map(({ target, survey }) => {
      const telling = axes.filter(([name]) => survey.read.has(name) || target[name] !== defaults[name]);
      const settings = telling.map(([name]) =>
        settingOf(name, pack.parameters[name] as Parameter, target[name] as ParameterValue).join("="),
      );
      return {
        spec: settings.length > 0 ? `${pack.id}:${settings.join(",")}` : pack.id,
        name: telling
          .map(([name]) => nameOfValue(name, pack.parameters[name] as Parameter, target[name] as ParameterValue))
          .join(", "),
        label: settings.join(", "),
        parameters: target,
        survey,
        isDefault: target === found[0]?.target,
      };
    });
}

const PRODUCTS: Record<string, string> = { litert: "LiteRT", tensorflow: "TensorFlow" };

/** The value's label, or else the value, which follows the name of its parameter or product unless it is a word. */
export function nameOfValue(name: string, parameter: Parameter, value: ParameterValue): string {
  const { labels = {} } = parameter;
  if (Object.hasOwn(labels, String(value))) return labels[String(value)] as string;
  const [key, setting] = settingOf(name, parameter, value);
  if (typeof setting === "string" && /^\D/.test(setting)) return setting;
  return `${Object.hasOwn(PRODUCTS, key) ? PRODUCTS[key] : key} ${setting}`;
}

/** The first listed version or number on which the default target's rules depend. */
export function versionParameter(pack: Pack, { read }: Survey): string | undefined {
  const isAxis = ([name, { type, releases = [], values = releases }]: [
    string,
    Omit<Parameter, "values"> & { values?: unknown[] },
  ]): boolean => (type === "version" || type === "int") && values.length > 1 && read.has(name);
  return Object.entries(pack.parameters).find(isAxis)?.[0];
}

/** The targets that differ from the default in nothing but the version. */
export function versionsOf<T extends ListedTarget>(targets: T[], defaultTarget: number, axis?: string): T[] {
  const others = Object.entries(targets[defaultTarget]?.parameters ?? {}).filter(([name]) => name !== axis);
  return targets.filter(({ parameters }) => others.every(([name, value]) => parameters[name] === value));
}
