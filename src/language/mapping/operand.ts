/** Reads the items of a mapping that are single operands. */
import { RuleError } from "../diagnostics.js";
import { STRING, TENSOR, type Type, typeName } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Formula } from "../pack/pack.js";
import type { Item } from "../schema/mapping.generated.js";
import { suggestOrList } from "../suggest.js";
import { placeOf, placeOfKey } from "../yaml/places.js";
import type { Api } from "./api.js";
import { asValue, readForm } from "./form.js";
import type { Extension, Form, Operand } from "./mapping.js";

export type ItemSpec = Exclude<Item, string>;

/** What a pack's mappings may refer to. */
export interface Vocabulary {
  api: Api;
  extensions: Map<string, Extension>;
}

/** `table.get(container[key])`, or a mistake that names what there is. */
export function lookUp<T>(table: ReadonlyMap<string, T>, container: object, key: string, what: string): T {
  const name = (container as Record<string, string | undefined>)[key];
  if (name === undefined) throw new RuleError(placeOf(container), `Missing key ${key}.`);
  const found = table.get(name);
  if (found !== undefined) return found;
  throw new RuleError(placeOf(container, key), `Unknown ${what} ${name}.${suggestOrList(name, table.keys())}`);
}

/** The item's `with`, in the order of the parameters. */
export function readArguments(spec: ItemSpec, parameters: { name: string; type: Type }[], scope: Scope): Formula[] {
  const given = spec.with ?? {};
  const names = parameters.map(({ name }) => name);
  const extra = Object.keys(given).find((name) => !names.includes(name));
  if (extra)
    throw new RuleError(placeOfKey(given, extra), `There is no parameter ${extra}.${suggestOrList(extra, names)}`);
  return parameters.map(({ name, type }) => {
    if (Object.hasOwn(given, name)) return readFormula(given, name, scope, type);
    throw new RuleError(placeOf(spec), `with lacks ${name}, of type ${typeName(type)}.`);
  });
}

const tensorAt = (spec: ItemSpec, key: "like" | "state", scope: Scope): Formula | undefined =>
  spec[key] === undefined ? undefined : readFormula(spec, key, scope, TENSOR);

/** A tensor of the model. In a pack without conversions it needs no type. */
export function tensorOperand(tensor: Formula, spec: ItemSpec | undefined, scope: Scope, api: Api): Operand {
  const converted: Form | undefined = api.conversion("default") && { from: { conversion: "default", tensor } };
  if (!spec) return { kind: "tensor", tensor, form: converted };
  const described = [spec.as, spec.shape, spec.scale, spec.zeroPoint].some((value) => value !== undefined);
  const form = described ? readForm(spec, tensor, scope, api) : converted;
  return { kind: "tensor", tensor, form, state: tensorAt(spec, "state", scope) };
}

export function tempOperand(spec: ItemSpec, slot: number, scope: Scope, api: Api): Operand & { kind: "temp" } {
  const state = tensorAt(spec, "state", scope);
  return { kind: "temp", slot, form: readForm(spec, tensorAt(spec, "like", scope) ?? state, scope, api), state };
}

/** `key` is `constant` or the name of an operand type. */
export function constantOperand(spec: ItemSpec, key: string, scope: Scope, api: Api): Operand {
  const form = readForm(spec, tensorAt(spec, "like", scope), scope, api, key === "constant" ? undefined : key);
  if (spec.shape === undefined) form.shape = undefined;
  return { kind: "constant", form, value: asValue(readFormula(spec, key, scope), form, api) };
}

export function hookOperand(spec: ItemSpec, scope: Scope, api: Api): Operand {
  const { parameters } = lookUp(api.hooks, spec, "hook", "hook");
  const form = readForm(spec, tensorAt(spec, "like", scope), scope, api);
  return { kind: "hook", name: spec.hook as string, form, args: readArguments(spec, parameters, scope) };
}

export function extensionOperand(spec: ItemSpec, scope: Scope, extensions: Vocabulary["extensions"]): Operand {
  const { operands } = lookUp(extensions, spec, "extension", "extension");
  lookUp(operands, spec, "operand", "operand");
  const string = spec.string === undefined ? undefined : readFormula(spec, "string", scope, STRING);
  const { bytes } = spec;
  const whole = typeof bytes === "string" ? readFormula(spec, "bytes", scope) : string;
  const data = Array.isArray(bytes) ? bytes.map((_, i) => readFormula(bytes, i, scope)) : whole && [whole];
  if (!data) throw new RuleError(placeOf(spec), "An extension's operand needs bytes or string.");
  for (const { expr, place } of data) {
    const type = typeName(expr.type);
    if (!["bytes", "string", "list<int>"].includes(type))
      throw new RuleError(place, `This must be bytes, string or list<int>, but is ${type}.`);
  }
  return { kind: "extension", extension: spec.extension as string, name: spec.operand as string, data, string };
}
