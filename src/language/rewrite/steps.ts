/** Reads the `emit` of a rewrite, for one of its ops. */
import { RuleError } from "../diagnostics.js";
import { literal, local } from "../expression/build.js";
import { isNumber } from "../expression/coerce.js";
import { BOOL, type Expr, enumOf, INT, listOf, optionType, TENSOR, type Type, typeName } from "../expression/expr.js";
import { readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import { checkOpName } from "../pack/selection.js";
import type { OperandSpec, StepSpec } from "../schema/rewrites.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, placeOf, placeOfKey } from "../yaml/places.js";
import type { Form, Operand, Repetition, Step } from "./rewrites.js";

/** Prints an expression, given the variables of the loops around it from the outermost in. */
export type Print = (expr: Expr, variables: string[]) => string;

const OPERAND_KINDS = ["tensor", "each", "temp", "constant", "TENSOR_INT32"] as const;

/** In a loop, an input may be a temporary that the last turn wrote. */
const tempsOf = ({ emit = [], outputs = [] }: StepSpec): string[] => [
  ...emit.flatMap(tempsOf),
  ...outputs.flatMap((output) => (typeof output === "string" ? [] : (output.temp ?? []))),
];

export class StepReader {
  private readonly temps = new Set<string>();

  constructor(
    private readonly op: string,
    private readonly print: Print,
  ) {}

  steps(specs: StepSpec[], outer: Scope): Step[] {
    return specs.map((spec): Step => {
      const [repetition, scope] = this.repetition(spec, outer);
      if ((spec.op === undefined) === (spec.emit === undefined))
        throw new RuleError(placeOf(spec), "An item has either op or emit.");
      if (spec.for !== undefined) for (const name of tempsOf(spec)) this.temps.add(name);
      if (spec.emit) return { ...repetition, steps: this.steps(spec.emit, scope) };
      const op = this.opOf(spec, scope);
      const operands = (side: "inputs" | "outputs"): Operand[] | undefined =>
        spec[side]?.map((_, i, list) => this.operand(list, i, side, scope));
      return {
        ...repetition,
        op,
        inputs: operands("inputs"),
        outputs: operands("outputs"),
        options: this.options(spec, op, scope),
      };
    });
  }

  /** `undefined` if there is no such key. */
  optional<T extends object>(spec: T, key: keyof T & string, scope: Scope, type: Type): string | undefined {
    return spec[key] === undefined ? undefined : this.code(spec, key, scope, type);
  }

  private code(container: object, key: string | number, scope: Scope, type?: Type): string {
    return this.print(readFormula(container, key, scope, type).expr, [...scope.locals.keys()]);
  }

  private repetition(spec: StepSpec | OperandSpec, outer: Scope): [Repetition, Scope] {
    if (spec.for === undefined) return [{ when: this.optional(spec, "when", outer, BOOL) }, outer];
    const { expr, place } = readFormula(spec, "in", outer);
    if (expr.type.kind !== "list") throw new RuleError(place, `in takes a list, not ${typeName(expr.type)}.`);
    if (outer.locals.has(spec.for)) throw new RuleError(placeOf(spec, "for"), `An outer loop uses ${spec.for} too.`);
    const scope = { ...outer, locals: new Map(outer.locals).set(spec.for, local(spec.for, expr.type.of)) };
    return [{ over: this.code(spec, "in", outer), when: this.optional(spec, "when", scope, BOOL) }, scope];
  }

  private opOf(spec: StepSpec, { dialect }: Scope): string {
    const name = typeof spec.op === "string" ? spec.op : (spec.op?.[this.op] ?? "same");
    const place = placeOf(spec, "op");
    const op = name === "same" ? this.op : checkOpName({ name, place }, dialect.catalogue);
    if (op !== this.op && !dialect.catalogue.ops.has(op)) throw new RuleError(place, "A rewrite emits only builtins.");
    return op;
  }

  private options(spec: StepSpec, op: string, scope: Scope): Record<string, string> {
    const fields = scope.dialect.catalogue.ops.get(op)?.options ?? [];
    const entries = entriesOf(spec.options).map(([name, , map]) => {
      const field = fields.find((each) => each.name === name);
      if (field) return [name, this.code(map, name, scope, optionType(field))];
      const names = fields.map((each) => each.name);
      throw new RuleError(placeOfKey(map, name), `${op} has no option ${name}.${suggestOrList(name, names)}`);
    });
    return Object.fromEntries(entries);
  }

  private operand(list: (string | OperandSpec)[], index: number, side: "inputs" | "outputs", outer: Scope): Operand {
    const spec = list[index] as string | OperandSpec;
    if (typeof spec === "string") return this.tensors(list, index, false, side, outer);
    const [repetition, scope] = this.repetition(spec, outer);
    const form: Form & Repetition = {
      ...repetition,
      shape: this.optional(spec, "shape", scope, listOf(INT)),
      type: this.optional(spec, "as", scope, enumOf("TensorType")),
    };
    const [kind, ...others] = OPERAND_KINDS.filter((key) => key in spec);
    if (!kind || others.length > 0)
      throw new RuleError(placeOf(spec), `An operand has exactly one of ${OPERAND_KINDS.join(", ")}.`);
    if (kind === "tensor" || kind === "each") {
      const rows = this.optional(spec, "rows", scope, listOf(INT));
      return { ...form, ...this.tensors(spec, kind, kind === "each", side, scope), ...(rows && { rows }) };
    }
    if ((kind === "temp") !== (side === "outputs"))
      throw new RuleError(placeOf(spec), "temp makes an output, and a constant is an input. Read a temporary by name.");
    if (kind === "TENSOR_INT32")
      return {
        ...form,
        kind: "constant",
        type: this.print(literal("INT32", enumOf("TensorType")), []),
        values: this.code(spec, kind, scope, listOf(INT)),
      };
    const like = this.optional(spec, "like", scope, TENSOR);
    if (kind === "constant" && (like || spec.as)) return { ...form, kind, like, values: this.numbers(spec, scope) };
    if (!like) throw new RuleError(placeOf(spec), "Say with like which tensor's type it has.");
    this.temps.add(spec.temp as string);
    return { ...form, kind: "new-temp", name: spec.temp as string, like };
  }

  private tensors(container: object, key: string | number, each: boolean, side: string, scope: Scope): Operand {
    const name = (container as Record<string, string>)[key] as string;
    if (!this.temps.has(name))
      return { kind: "tensors", tensors: this.code(container, key, scope, each ? listOf(TENSOR) : TENSOR) };
    if (side === "inputs") return { kind: "temp", name, each };
    throw new RuleError(placeOf(container, key), `${name} has been written already. Make another with temp.`);
  }

  private numbers(spec: OperandSpec, scope: Scope): string {
    const { expr, place } = readFormula(spec, "constant", scope);
    if (isNumber(expr.type.kind === "list" ? expr.type.of : expr.type)) return this.code(spec, "constant", scope);
    throw new RuleError(place, `A constant is a number or a list of numbers, not ${typeName(expr.type)}.`);
  }
}
