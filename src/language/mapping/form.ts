/** Reads an operand's type, shape and quantization, and a constant's value as its type stores it. */

import { RuleError } from "../diagnostics.js";
import { call, enumCode, int, literal, local } from "../expression/build.js";
import { coerce, isNumber } from "../expression/coerce.js";
import { BOOL, type Expr, FLOAT, INT, listOf, type Type, typeName } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Formula } from "../pack/pack.js";
import { suggestOrList } from "../suggest.js";
import { placeOf } from "../yaml/places.js";
import type { Api } from "./api.js";
import type { Form, FormChange, OperandType } from "./mapping.js";
import { type LocalValues, originsOf } from "./origins.js";

export interface FormSpec extends Partial<Record<keyof typeof FIELDS, string | number>> {
  as?: string;
}

/** A temporary that has been made. */
export interface Temporary {
  slot: number;
  name: string;
}

/** In the order in which they apply. */
const FIELDS = {
  perm: [listOf(INT), "withPerm"],
  shape: [listOf(INT), "withShape"],
  scale: [FLOAT, "withScale"],
  scales: [listOf(FLOAT), "withScales"],
  zeroPoint: [INT, "withZeroPoint"],
  zeroPoints: [listOf(INT), "withZeroPoints"],
  axis: [INT, "withAxis"],
} satisfies Record<string, [Type, FormChange["method"]]>;

export const FORM_FIELDS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

export interface FormOrigin {
  /** What the operand is, or is like. */
  like?: Formula | Temporary;
  /** Stands in for `as` where the key of a constant gives it. */
  type?: string;
  /** Set if the operand has data of its own, so that a new shape may be a transpose. It has the mapping's locals. */
  values?: LocalValues;
}

export function readForm(spec: FormSpec, { like, type, values }: FormOrigin, scope: Scope, api: Api): Form {
  const from = readStart(spec, like, type ?? spec.as, api);
  const name = "type" in from ? from.type : undefined;
  const isScalar = api.types.get(name ?? "")?.kind === "scalar";
  const tensor = like && "expr" in like ? like : undefined;
  const changes: FormChange[] = name && tensor && !isScalar ? [{ method: "like", args: [tensor] }] : [];
  for (const field of FORM_FIELDS.filter((each) => spec[each] !== undefined)) {
    if (isScalar) throw new RuleError(placeOf(spec, field), `${name} is a scalar, which has no ${field}.`);
    if (field === "perm" && !like) throw new RuleError(placeOf(spec, field), "perm needs an operand to be like.");
    const [wanted, method] = FIELDS[field];
    const value = fitted(readFormula(spec, field, scope), wanted, field);
    if (field !== "shape" || !like || !values || spec.perm !== undefined) changes.push({ method, args: [value] });
    else changes.push({ method: "withDims", args: [value, { ...value, expr: originsOf(value, tensor, values) }] });
  }
  return { from, changes };
}

function readStart(spec: FormSpec, like: FormOrigin["like"], as: string | undefined, api: Api): Form["from"] {
  const name = as ?? "default";
  const place = placeOf(spec, "as");
  const isType = api.types.has(name);
  if (like && "slot" in like && (isType || as === undefined)) return { ...like, type: as };
  if (isType) return { type: name };
  if (!api.conversion(name)) {
    if (as === undefined)
      throw new RuleError(place, "Give this operand a type with as: api.yaml has no default conversion.");
    throw new RuleError(place, `Unknown operand type or conversion ${name}.${suggestOrList(name, api.formNames())}`);
  }
  if (!like) throw new RuleError(place, "Give this operand a type with as, or a tensor to be like.");
  if ("slot" in like) throw new RuleError(place, `A conversion takes a tensor, but ${like.name} is a temporary.`);
  return { conversion: name, tensor: like };
}

/** Every type that an operand of this form may have. `slots` has those of each temporary. */
export function typesOf({ from }: Form, api: Api, slots: string[][] = [], seen = new Set<string>()): string[] {
  if ("slot" in from) return from.type === undefined ? (slots[from.slot] ?? []) : [from.type];
  if ("type" in from) return [from.type];
  if (seen.has(from.conversion)) return [];
  seen.add(from.conversion);
  return api.conversions.get(from.conversion)?.cases.flatMap(({ form }) => typesOf(form, api, slots, seen)) ?? [];
}

/** A constant's value as what its form holds. Where a conversion picks the type, any list of numbers will do. */
export function asValue(value: Formula, form: Form, api: Api): Formula {
  const { type } = value.expr;
  const name = "type" in form.from ? form.from.type : undefined;
  if (name === undefined) {
    const item = type.kind === "list" && (type.of.kind === "int" || type.of.kind === "bool") ? type.of : FLOAT;
    return fitted(value, listOf(item), "constant");
  }
  const { kind, storage } = api.types.get(name) as OperandType;
  const item = storage === "bool" ? BOOL : storage.startsWith("float") ? FLOAT : INT;
  const coded = type.kind === "enum" && item === INT ? { ...value, expr: codeOf(value, type.name, api) } : value;
  return fitted(coded, kind === "tensor" ? listOf(item) : item, `The value of ${name}`);
}

export function fitted(formula: Formula, type: Type, what: string): Formula {
  const expr = narrow(formula.expr, type);
  if (expr) return { ...formula, expr };
  const found = formula.expr.type;
  const advice = type.kind === "int" && (found.kind === "bool" || isNumber(found)) ? " Convert it with int()." : "";
  throw new RuleError(formula.place, `${what} must be ${typeName(type)}, but is ${typeName(found)}.${advice}`);
}

/** As `coerce`, but a double may also become a float, and any list is converted item by item. */
function narrow(expr: Expr, type: Type): Expr | undefined {
  const converted = coerce(expr, type);
  if (converted) return converted;
  if (type.kind === "float" && expr.type.kind === "double") return call("float", FLOAT, expr);
  if (type.kind !== "list" || expr.type.kind !== "list") return undefined;
  const body = narrow(local("item", expr.type.of), type.of);
  return body && { kind: "loop", macro: "map", name: "item", list: expr, body, type };
}

/** The target's code for a member of a TFLite enum; undecided for a member that the target lacks. */
function codeOf({ expr, place }: Formula, name: string, api: Api): Expr {
  const own = api.dialect.enums.get(name) ?? {};
  const codes = api.lists("enums") ? api.enums.get(name) : own;
  if (!codes)
    throw new RuleError(place, `api.yaml gives no codes for ${name}. Add them to enums, or use int() for TFLite's.`);
  if (Object.keys(own).every((member) => codes[member] === own[member])) return enumCode(expr, own);
  const member = local("member", expr.type);
  const body = Object.entries(codes).reduceRight<Expr>(
    (no, [each, code]) => ({
      kind: "if",
      test: call("eq", BOOL, member, literal(each, expr.type)),
      yes: int(code),
      no,
      type: INT,
    }),
    { kind: "undecided", type: INT },
  );
  return { kind: "bind", name: "member", value: expr, body, type: INT };
}
