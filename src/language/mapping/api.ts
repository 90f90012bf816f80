/** Reads the `api.yaml` of a pack and of those that it extends. */

import { type Diagnostics, RuleError } from "../diagnostics.js";
import type { Dialect } from "../dialect.js";
import { local } from "../expression/build.js";
import { TENSOR, type Type } from "../expression/expr.js";
import { readCondition } from "../expression/formula.js";
import { readType } from "../expression/helpers.js";
import type { Scope } from "../expression/scope.js";
import { LIMITS } from "../limits.js";
import type { ApiFile } from "../schema/api.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, placeOf, placeOfKey } from "../yaml/places.js";
import { readForm } from "./form.js";
import type { Conversion, Hook, OperandType, Operation, Slot } from "./mapping.js";

type Section = Exclude<keyof ApiFile, "$schema" | "before" | "after">;
type Spec<S extends Section> = NonNullable<ApiFile[S]>[string];
type SectionEntry<S extends Section> = [name: string, spec: Spec<S>, map: object];

export type Template = Spec<"templates">;

const PLAIN_TYPES: [string, OperandType][] = [
  ["BOOL", { kind: "scalar", storage: "bool" }],
  ["INT32", { kind: "scalar", storage: "int32" }],
  ["FLOAT32", { kind: "scalar", storage: "float32" }],
  ["TENSOR_INT32", { kind: "tensor", storage: "int32" }],
  ["TENSOR_FLOAT32", { kind: "tensor", storage: "float32" }],
];

/** What can be handed to a vendor's code and written in a report. */
const HOOK_TYPES = ["bool", "int", "float", "string", "Tensor", "list<int>", "list<float>"];

export function readTypedNames(
  parameters: Record<string, string> | undefined,
  dialect: Dialect,
): { name: string; type: Type }[] {
  return entriesOf(parameters).map(([name, text, map]) => ({
    name,
    type: readType(text, placeOf(map, name), dialect),
  }));
}

export class Api {
  readonly types = new Map<string, OperandType>();
  readonly enums = new Map<string, Record<string, number>>();
  readonly operations = new Map<string, Operation>();
  /** In the order of completion, so that each comes after those that it uses. */
  readonly conversions = new Map<string, Conversion>();
  readonly hooks = new Map<string, Hook>();
  readonly templates: Map<string, Template>;
  private readonly conversionSpecs: Map<string, SectionEntry<"conversions">>;
  private readonly underWay: string[] = [];

  /** `files` run from the base pack down. `scope` is that of a helper. */
  constructor(
    private readonly files: ApiFile[],
    private readonly scope: Scope,
    private readonly diagnostics: Diagnostics,
  ) {
    if (!this.lists("types")) this.types = new Map(PLAIN_TYPES);
    diagnostics.attemptEach(this.entries("types"), (entry) => this.readType(entry));
    diagnostics.attemptEach(this.entries("enums"), (entry) => this.readEnum(entry));
    diagnostics.attemptEach(this.entries("operations"), (entry) => this.readOperation(entry));
    diagnostics.attemptEach(this.entries("hooks"), (entry) => this.readHook(entry));
    this.templates = new Map(this.entries("templates").map(([name, template]) => [name, template]));
    this.conversionSpecs = new Map(this.entries("conversions").map((entry) => [entry[0], entry]));
    diagnostics.attemptEach(this.conversionSpecs.keys(), (name) => this.conversion(name));
  }

  get dialect(): Dialect {
    return this.scope.dialect;
  }

  /** Whether the pack states this part of its API at all. */
  lists(section: Section): boolean {
    return this.files.some((file) => file[section] !== undefined);
  }

  /** The items on one side of every node's mapping. */
  around(side: "before" | "after"): NonNullable<ApiFile["before"]> {
    return this.files.findLast((file) => file[side])?.[side] ?? [];
  }

  /** What `as` may name. */
  formNames(): string[] {
    return [...this.types.keys(), ...this.conversionSpecs.keys()];
  }

  tensorTypes(): string[] {
    return [...this.types].filter(([, { kind }]) => kind === "tensor").map(([name]) => name);
  }

  conversion(name: string): Conversion | undefined {
    const entry = this.conversionSpecs.get(name);
    if (!entry || this.conversions.has(name)) return this.conversions.get(name);
    const [, specs, map] = entry;
    const place = placeOfKey(map, name);
    if (this.types.has(name))
      throw new RuleError(place, `${name} is an operand type. Give the conversion another name.`);
    if (this.underWay.includes(name) || this.underWay.length > LIMITS.helperDepth)
      throw new RuleError(place, `Conversions use each other without end: ${[...this.underWay, name].join(" -> ")}.`);
    this.underWay.push(name);
    const tensor = { expr: local("tensor", TENSOR), text: "tensor", place };
    const scope = { ...this.scope, locals: new Map([["tensor", tensor.expr]]) };
    const cases = this.diagnostics.attemptEach(specs.entries(), ([i, spec]) => {
      if (specs[i - 1] && specs[i - 1]?.when === undefined)
        throw new RuleError(placeOf(specs, i), "This case is never reached: the one before it has no when.");
      return { when: readCondition(spec, "when", scope), form: readForm(spec, { like: tensor }, scope, this) };
    });
    this.underWay.pop();
    return this.conversions.set(name, { cases }).get(name);
  }

  private entries<S extends Section>(section: S): SectionEntry<S>[] {
    return this.files.flatMap((file) => entriesOf(file[section] as Record<string, Spec<S>> | undefined));
  }

  private readType([name, { code, scalar, tensor }, map]: SectionEntry<"types">): void {
    this.types.set(name, { code, kind: scalar ? "scalar" : "tensor", storage: scalar ?? tensor ?? "int32" });
    if (!scalar === !tensor) throw new RuleError(placeOfKey(map, name), `Give ${name} either scalar or tensor.`);
  }

  private readEnum([name, codes, map]: SectionEntry<"enums">): void {
    const { dialect } = this;
    if (!dialect.enums.has(name))
      throw new RuleError(placeOfKey(map, name), `Unknown enum ${name}.${suggestOrList(name, dialect.enums.keys())}`);
    this.enums.set(name, codes);
    const members = dialect.membersOf(name);
    for (const member of Object.keys(codes).filter((each) => !members.includes(each)))
      this.diagnostics.error(placeOfKey(codes, member), `${name} has no ${member}.${suggestOrList(member, members)}`);
  }

  private readHook([name, { parameters, says }]: SectionEntry<"hooks">): void {
    this.hooks.set(name, { parameters: readTypedNames(parameters, this.dialect), says });
    for (const [parameter, type, map] of entriesOf(parameters))
      if (!HOOK_TYPES.includes(type))
        this.diagnostics.error(placeOf(map, parameter), `A hook's parameter is one of ${HOOK_TYPES.join(", ")}.`);
  }

  private readOperation([name, spec]: SectionEntry<"operations">): void {
    const model = spec.like === undefined ? undefined : this.operations.get(spec.like);
    const earlier = [...this.operations.keys()];
    const operation: Operation = { code: spec.code, signature: model?.signature };
    this.operations.set(name, operation);
    if (spec.like !== undefined && !model)
      throw new RuleError(
        placeOf(spec, "like"),
        `No earlier operation is ${spec.like}.${suggestOrList(spec.like, earlier)}`,
      );
    if (!spec.inputs && !spec.outputs && !spec.parameters) return;
    const oneTensor: Slot[] = [{ name: "output", types: this.tensorTypes(), count: "one" }];
    operation.signature = {
      inputs: spec.inputs ? this.readSlots(spec.inputs) : (model?.signature?.inputs ?? []),
      outputs: spec.outputs ? this.readSlots(spec.outputs) : (model?.signature?.outputs ?? oneTensor),
      parameters: spec.parameters ? this.readSlots(spec.parameters) : (model?.signature?.parameters ?? []),
    };
    for (const { name: parameter, count } of operation.signature.parameters)
      if (count === "any" && spec.parameters)
        throw new RuleError(
          placeOf(spec.parameters, parameter),
          "A parameter is one operand. Use a tensor type for a list.",
        );
  }

  private readSlots(slots: Record<string, string>): Slot[] {
    return Object.entries(slots).map(([name, text]) => {
      const count = text.endsWith("?") ? "optional" : text.endsWith("*") ? "any" : "one";
      const written = (count === "one" ? text : text.slice(0, -1)).split("|").map((type) => type.trim());
      const types = written.flatMap((type) => {
        if (type === "tensor") return this.tensorTypes();
        if (this.types.has(type)) return [type];
        const advice = suggestOrList(type, ["tensor", ...this.types.keys()]);
        throw new RuleError(placeOf(slots, name), `Unknown operand type ${type}.${advice}`);
      });
      return { name, types, count };
    });
  }
}
