/** Reads `--backend ID[:key=value,...]`. */

import { Backend } from "../engine/backend.js";
import type { Memo } from "../engine/cache/memo.js";
import { parameterOf, productsOf } from "../engine/releases/table.js";
import type { Pack, Parameter, Target } from "../language/pack/pack.js";
import { defaultTarget, parseValue, problemWith } from "../language/pack/target.js";
import { UsageError, unknownChoice } from "./errors.js";
import type { Check } from "./flex.js";
import type { Packs } from "./packs/packs.js";
import { listReleases, readRelease, type Setting } from "./releases.js";

export const backendIdOf = (spec: string): string => spec.split(":", 1)[0] as string;

type Parameterized = Pick<Pack, "id" | "parameters">;

export async function targetOf(spec: string, pack: Parameterized): Promise<Target> {
  return { ...defaultTarget(pack.parameters), ...(await settingsOf(spec, pack)) };
}

/** Only the parameters that the spec sets. It may name no release between known ones, which only a check can judge. */
export async function settingsOf(spec: string, pack: Parameterized): Promise<Target> {
  const { values, between } = await readSpec(spec, pack);
  if (between)
    throw new UsageError(`This needs a release that the rules know. Next to ${spec} are ${listReleases(between)}.`);
  return values;
}

/** The parameters that the spec sets, and what is to be said of the release that it names. */
export async function readSpec(spec: string, { id, parameters }: Parameterized): Promise<Setting> {
  const read: Setting = { values: {} };
  const keys = new Set<string>();
  const settings = spec.slice(backendIdOf(spec).length + 1);
  for (const setting of settings === "" ? [] : settings.split(",")) {
    const [, key, text] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/.exec(setting) ?? [];
    if (key === undefined || text === undefined)
      throw new UsageError(`In --backend ${spec}, write each parameter as key=value.`);
    const name = Object.hasOwn(parameters, key) ? key : parameterOf(key, parameters);
    if (name === undefined) {
      const products = Object.values(parameters).flatMap(productsOf);
      throw await unknownChoice(`${id} parameter`, key, new Set([...products, ...Object.keys(parameters)]));
    }
    if (keys.has(key)) throw new UsageError(`--backend ${spec} sets ${key} twice.`);
    keys.add(key);
    const parameter = parameters[name] as Parameter;
    const own = parameter.releases ? readRelease(id, name, parameter, key, text) : readValue(id, name, parameter, text);
    if ((read.values[name] ?? own.values[name]) !== own.values[name])
      throw new UsageError(`--backend ${spec} names two releases. Keep one, or give --backend twice.`);
    Object.assign(read, { ...own, values: { ...read.values, ...own.values } });
  }
  return read;
}

function readValue(id: string, name: string, parameter: Parameter, text: string): Setting {
  const value = parseValue(parameter, text);
  const problem = problemWith(parameter, value);
  if (problem) throw new UsageError(`The ${id} parameter ${name} ${problem}, not ${text || "empty"}.`);
  return { values: { [name]: value } };
}

/** The named backends, or with none named all of them. One whose pack has mistakes is left out. */
export async function openBackends(packs: Packs, specs: readonly string[] = [], brief = false): Promise<Backend[]> {
  const backends = new Map<string, Backend>();
  const memos: Memo[] = [];
  for (const spec of specs.length > 0 ? specs : packs.ids) {
    const pack = await packs.compiled(backendIdOf(spec));
    if (!pack) continue;
    const { values, warning } = await readSpec(spec, pack);
    if (warning) packs.warn(pack, warning);
    const target = { ...defaultTarget(pack.parameters), ...values };
    const backend = new Backend(pack, target, { memos, brief });
    await linkFlexPacks(packs, backend);
    backends.set(JSON.stringify([pack.id, target]), backend);
  }
  return [...backends.values()];
}

/** Opens the packs that judge Flex ops for a backend on its target. `checkFor` may give more than a plain check. */
export async function linkFlexPacks(
  packs: Packs,
  backend: Backend,
  checkFor?: (id: string) => Promise<Check | undefined>,
): Promise<void> {
  for (const each of [...backend.older, backend]) {
    const ids = each.pack.flexOps.flatMap((op) => each.plan(op).rules.flatMap(({ flexPack }) => flexPack ?? []));
    for (const id of new Set(ids)) {
      const judge = await (await import("./flex.js")).openFlexJudge(packs, id, each, await checkFor?.(id));
      if (judge) each.flexJudges.set(id, judge);
    }
  }
}
