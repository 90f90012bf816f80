/** Reads an operand's type, shape and quantization, and a constant's value as its type stores it. */

import { RuleError } from "../diagnostics.js";
import { call, enumCode, fact, int, literal, local } from "../expression/build.js";
import { coerce, isNumber } from "../expression/coerce.js";
import { BOOL, type Expr, FLOAT, INT, listOf, type Type, typeName } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import type { Formula } from "../pack/pack.js";
import { suggestOrList } from "../suggest.js";
import { placeOf } from "../yaml/places.js";
import type { Api } from "./api.js";
import type { Form, OperandType } from "./mapping.js";

export interface FormSpec {
  as?: string;
  shape?: string;
  scale?: string | number;
  zeroPoint?: string | number;
}

const FIELDS = { shape: listOf(INT), scale: FLOAT, zeroPoint: INT } as const;
type FormField = keyof typeof FIELDS;

/** `tensor` is what the operand is, or is like. `type` stands in for `as` where the key of a constant gives it. */
export function readForm(spec: FormSpec, tensor: Formula | undefined, scope: Scope, api: Api, type?: string): Form {
  const name = type ?? spec.as ?? "default";
  const place = placeOf(spec, "as");
  const declared = api.types.get(name);
  if (!declared && !api.conversion(name)) {
    if (spec.as === undefined)
      throw new RuleError(place, "Give this operand a type with as: api.yaml has no default conversion.");
    throw new RuleError(place, `Unknown operand type or conversion ${name}.${suggestOrList(name, api.formNames())}`);
  }
  if (!declared && !tensor) throw new RuleError(place, "Give this operand a type with as, or a tensor to be like.");
  const form: Form = { from: declared || !tensor ? { type: name } : { conversion: name, tensor } };
  for (const field of Object.keys(FIELDS) as FormField[]) {
    if (spec[field] !== undefined) {
      if (declared?.kind === "scalar")
        throw new RuleError(placeOf(spec, field), `${name} is a scalar, which has no ${field}.`);
      form[field] = fitted(readFormula(spec, field, scope), FIELDS[field], field);
    } else if (tensor && declared?.kind === "tensor") {
      form[field] = { ...tensor, expr: fact(tensor.expr, field), text: `${tensor.text}.${field}` };
    }
  }
  return form;
}

/** Every type that an operand of this form may have. */
export function typesOf({ from }: Form, api: Api, seen = new Set<string>()): string[] {
  if ("type" in from) return [from.type];
  if (seen.has(from.conversion)) return [];
  seen.add(from.conversion);
  return api.conversions.get(from.conversion)?.cases.flatMap(({ form }) => typesOf(form, api, seen)) ?? [];
}

/** A constant's value as what its form holds. Where a conversion picks the type, any list of numbers will do. */
export function asValue(value: Formula, form: Form, api: Api): Formula {
  const { type } = value.expr;
  if (!("type" in form.from)) {
    const item = type.kind === "list" && (type.of.kind === "int" || type.of.kind === "bool") ? type.of : FLOAT;
    return fitted(value, listOf(item), "constant");
  }
  const { kind, storage } = api.types.get(form.from.type) as OperandType;
  const item = storage === "bool" ? BOOL : storage.startsWith("float") ? FLOAT : INT;
  const coded = type.kind === "enum" && item === INT ? { ...value, expr: codeOf(value, type.name, api) } : value;
  return fitted(coded, kind === "tensor" ? listOf(item) : item, `The value of ${form.from.type}`);
}

function fitted(formula: Formula, type: Type, what: string): Formula {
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
