/** Reads the items of a mapping that are single operands. */
import { RuleError } from "../diagnostics.js";
import { type Expr, STRING, TENSOR, type Type, typeName } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Formula } from "../pack/pack.js";
import type { Item } from "../schema/mapping.generated.js";
import { suggestOrList } from "../suggest.js";
import { placeOf, placeOfKey } from "../yaml/places.js";
import type { Api } from "./api.js";
import { asValue, FORM_FIELDS, readForm } from "./form.js";
import type { Extension, Form, Operand } from "./mapping.js";
import type { LocalValues } from "./origins.js";
import { readReals } from "./table.js";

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

/** The item's `with`, in the order of the parameters. The caller has read the arguments named in `taken`. */
export function readArguments(
  spec: ItemSpec,
  parameters: { name: string; type: Type }[],
  scope: Scope,
  taken: string[] = [],
): Formula[] {
  const given = spec.with ?? {};
  const names = [...parameters.map(({ name }) => name), ...taken];
  const extra = Object.keys(given).find((name) => !names.includes(name));
  if (extra)
    throw new RuleError(placeOfKey(given, extra), `There is no parameter ${extra}.${suggestOrList(extra, names)}`);
  return parameters.map(({ name, type }) => {
    if (Object.hasOwn(given, name)) return readFormula(given, name, scope, type);
    throw new RuleError(placeOf(spec), `with lacks ${name}, of type ${typeName(type)}.`);
  });
}

/** Where an operand is written. */
export interface OperandSite {
  scope: Scope;
  api: Api;
  /** The slots of the temporaries that may be read here. */
  temps: ReadonlyMap<string, number>;
  values: LocalValues;
}

const tensorAt = (spec: ItemSpec, key: "like" | "state" | "from", scope: Scope): Formula | undefined =>
  spec[key] === undefined ? undefined : readFormula(spec, key, scope, TENSOR);

/** The form of an operand that is not a tensor of the model. `otherwise` is what it is like unless it says. */
function ownForm(spec: ItemSpec, site: OperandSite, otherwise?: Formula, type?: string): Form {
  const { scope, api, temps, values } = site;
  const slot = temps.get(spec.like ?? "");
  const like = slot === undefined ? (tensorAt(spec, "like", scope) ?? otherwise) : { slot, name: spec.like as string };
  return readForm(spec, { like, type, values }, scope, api);
}

/** A tensor of the model. In a pack without conversions it needs no type. */
export function tensorOperand(tensor: Formula, spec: ItemSpec | undefined, scope: Scope, api: Api): Operand {
  const converted: Form | undefined = api.conversion("default") && {
    from: { conversion: "default", tensor },
    changes: [],
  };
  if (!spec) return { kind: "tensor", tensor, form: converted };
  const described = spec.as !== undefined || FORM_FIELDS.some((field) => spec[field] !== undefined);
  const form = described ? readForm(spec, { like: tensor }, scope, api) : converted;
  return { kind: "tensor", tensor, form, state: tensorAt(spec, "state", scope) };
}

export function tempOperand(spec: ItemSpec, slot: number, site: OperandSite): Operand & { kind: "temp" } {
  const state = tensorAt(spec, "state", site.scope);
  return { kind: "temp", slot, form: ownForm(spec, site, state), state };
}

/** `key` is `constant` or the name of an operand type. */
export function constantOperand(spec: ItemSpec, key: string, site: OperandSite): Operand {
  const form = ownForm(spec, site, undefined, key === "constant" ? undefined : key);
  const shaped = spec.shape !== undefined || spec.perm !== undefined;
  return { kind: "constant", form, value: asValue(readFormula(spec, key, site.scope), form, site.api), shaped };
}

export function tableOperand(spec: ItemSpec, site: OperandSite): Operand {
  const { scope, api } = site;
  const named = (text: string): Formula => ({ expr: scope.op?.operands.get(text) as Expr, text, place: placeOf(spec) });
  const form = ownForm(spec, site, named("output"));
  const type = api.types.get(spec.as ?? "");
  if (type?.kind === "scalar" || type?.storage === "bool")
    throw new RuleError(placeOf(spec, "as"), `A table is a tensor of numbers, which ${spec.as} is not.`);
  return { kind: "table", form, reals: readReals(spec, tensorAt(spec, "from", scope) ?? named("input"), scope) };
}

export function hookOperand(spec: ItemSpec, site: OperandSite): Operand {
  const { parameters } = lookUp(site.api.hooks, spec, "hook", "hook");
  const args = readArguments(spec, parameters, site.scope);
  return { kind: "hook", name: spec.hook as string, form: ownForm(spec, site), args };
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
