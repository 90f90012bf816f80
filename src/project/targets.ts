/** Reads `--backend ID[:key=value,...]`. */
import { Backend } from "../engine/backend.js";
import type { Memo } from "../engine/cache/memo.js";
import type { Pack, ParameterValue, Target } from "../language/pack/pack.js";
import { defaultTarget, parseValue, problemWith } from "../language/pack/target.js";
import { UsageError, unknownChoice } from "./errors.js";
import type { Packs } from "./packs/packs.js";

export const backendIdOf = (spec: string): string => spec.split(":", 1)[0] as string;

export async function targetOf(spec: string, pack: Pick<Pack, "id" | "parameters">): Promise<Target> {
  return { ...defaultTarget(pack.parameters), ...(await settingsOf(spec, pack)) };
}

/** Only the parameters that the spec sets. */
export async function settingsOf(spec: string, { id, parameters }: Pick<Pack, "id" | "parameters">): Promise<Target> {
  const target: Record<string, ParameterValue> = {};
  const settings = spec.slice(backendIdOf(spec).length + 1);
  for (const setting of settings === "" ? [] : settings.split(",")) {
    const [, name, text] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/.exec(setting) ?? [];
    if (name === undefined || text === undefined)
      throw new UsageError(`In --backend ${spec}, write each parameter as key=value.`);
    const parameter = Object.hasOwn(parameters, name) ? parameters[name] : undefined;
    if (!parameter) throw await unknownChoice(`${id} parameter`, name, Object.keys(parameters));
    if (Object.hasOwn(target, name)) throw new UsageError(`--backend ${spec} sets ${name} twice.`);
    const value = parseValue(parameter, text);
    const problem = problemWith(parameter, value);
    if (problem) throw new UsageError(`The ${id} parameter ${name} ${problem}, not ${text || "empty"}.`);
    target[name] = value;
  }
  return target;
}

/** The named backends, or with none named all of them. One whose pack has mistakes is left out. */
export async function openBackends(packs: Packs, specs: readonly string[] = [], brief = false): Promise<Backend[]> {
  const backends = new Map<string, Backend>();
  const memos: Memo[] = [];
  for (const spec of specs.length > 0 ? specs : packs.ids) {
    const pack = await packs.compiled(backendIdOf(spec));
    if (!pack) continue;
    const target = await targetOf(spec, pack);
    backends.set(JSON.stringify([pack.id, target]), new Backend(pack, target, { memos, brief }));
  }
  return [...backends.values()];
}
