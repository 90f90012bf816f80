/** Prints a pack's mappings as functions that drive a `Lowering`. After a step fails, the later ones do nothing. */
import type { Expr } from "../../language/expression/expr.js";
import type {
  Conversion,
  ExtensionId,
  Form,
  Mappings,
  Operand,
  OperationRef,
  Step,
} from "../../language/mapping/mapping.js";
import type { Formula } from "../../language/pack/pack.js";
import { block, call, type Doc, hugging, render } from "./layout.js";
import { itemType, type Printer, type Routine } from "./printer.js";
import type { LexicalScope } from "./scope.js";

export type IdKind = "operands" | "operations";

/** Every formula at any depth of a piece of a mapping. */
export function formulasIn(value: unknown): Formula[] {
  if (typeof value !== "object" || value === null) return [];
  return "expr" in value ? [value as Formula] : Object.values(value).flatMap(formulasIn);
}

const exprsIn = (value: unknown): Expr[] => formulasIn(value).map(({ expr }) => expr);

export class MappingPrinter {
  /** Those that some mapping uses, each after those that it uses. */
  readonly conversions = new Map<string, Routine>();
  /** The functions that give IDs, by extension. They give -1 on a target that has none. */
  readonly ids = new Map<string, Record<IdKind, Map<string, Routine>>>();
  readonly ops = new Map<string, Routine>();
  /** The target's operations that the mappings emit, also where `api.yaml` lists none. */
  readonly emitted = new Set<string>();
  readonly fusions: { id: string; members: Routine; map: Routine }[];
  readonly entry?: Record<"function" | "arguments" | "results", Routine>;

  constructor(
    private readonly printer: Printer,
    private readonly mappings: Mappings,
  ) {
    // Named first, so that no variable takes the name of one that is printed later.
    for (const name of mappings.conversions.keys()) this.conversionName(name);
    for (const [extension, sides] of mappings.extensions) {
      const printed = (side: IdKind): Map<string, Routine> =>
        new Map([...sides[side]].map(([name, id]) => [name, this.id(`${extension} ${name} ${side.slice(0, -1)}`, id)]));
      this.ids.set(extension, { operands: printed("operands"), operations: printed("operations") });
    }
    for (const [op, { steps }] of mappings.ops) this.ops.set(op, this.mapper(`map ${op}`, steps, true));
    this.fusions = mappings.fusions.map(({ id, says, members, mapping }) => {
      const name = id.slice(id.indexOf("/") + 1);
      const matcher = printer.function({
        name: printer.freshFunction(`match ${name}`),
        about: says,
        result: printer.type(members.expr.type),
        roots: ["node", "target"],
        reads: [members.expr],
        body: (scope) => printer.returning(members.expr, scope),
      });
      return { id: render(printer.text(id)), members: matcher, map: this.mapper(`fuse ${name}`, mapping.steps, false) };
    });
    const { entry } = mappings;
    this.entry = entry && {
      function: this.ofModel("entry function", entry.function),
      arguments: this.ofModel("entry arguments", entry.arguments),
      results: this.ofModel("entry results", entry.results),
    };
  }

  get idRoutines(): Routine[] {
    return [...this.ids.values()].flatMap(({ operands, operations }) => [...operands.values(), ...operations.values()]);
  }

  /** All the other functions, each after those that it calls. */
  get routines(): Routine[] {
    const ofFusions = this.fusions.flatMap(({ members, map }) => [members, map]);
    return [...this.conversions.values(), ...this.ops.values(), ...ofFusions, ...Object.values(this.entry ?? {})];
  }

  private mapper(name: string, steps: Step[], optional: boolean): Routine {
    const { printer } = this;
    return printer.function({
      name: printer.freshFunction(name),
      roots: printer.callsHooks ? ["node", "target", "hooks"] : ["node", "target"],
      optional,
      extra: [printer.support("out")],
      reads: exprsIn(steps),
      body: (scope) => this.steps(steps, scope),
    });
  }

  private ofModel(name: string, { expr }: Formula): Routine {
    const { printer } = this;
    return printer.function({
      name: printer.freshFunction(name),
      result: printer.type(expr.type),
      roots: ["model", "target"],
      reads: [expr],
      body: (scope) => printer.returning(expr, scope),
    });
  }

  private id(name: string, cases: ExtensionId): Routine {
    const { printer } = this;
    const choices = cases.map(({ id, when }) => ({ when, value: () => `0x${id.toString(16).padStart(4, "0")}` }));
    return printer.function({
      name: printer.freshFunction(name),
      result: printer.intType,
      roots: ["target"],
      reads: exprsIn(cases),
      body: (scope) => this.firstOf(choices, "-1", scope),
    });
  }

  /** Returns the first choice whose `when` holds, and `otherwise` if none does or an earlier one is undecided. */
  private firstOf(choices: { when?: Formula; value(): Doc }[], otherwise: Doc, scope: LexicalScope): Doc[] {
    const { printer } = this;
    const [first] = choices;
    if (first && !first.when) return [["return ", first.value(), ";"]];
    const tries = choices.map(({ when, value }) => {
      const test = when
        ? printer.method("cases", "take", printer.value(when.expr, scope))
        : printer.method("cases", "otherwise");
      return block(["if (", test, ")"], [["return ", value(), ";"]]);
    });
    return [printer.instance("Cases", "cases"), ...tries, ["return ", otherwise, ";"]];
  }

  private conversionName(name: string): string {
    return this.printer.functions.of(`conversion ${name}`, this.printer.functionName(`as ${name}`));
  }

  private conversion(name: string): Routine {
    const { printer } = this;
    const { cases } = this.mappings.conversions.get(name) as Conversion;
    const routine =
      this.conversions.get(name) ??
      printer.function({
        name: this.conversionName(name),
        result: "Form",
        roots: ["node", "target"],
        optional: true,
        parameters: [{ name: "tensor", type: { kind: "Tensor" } }],
        reads: exprsIn(cases),
        body: (scope, locals) => {
          for (const local of locals) local.decided = false;
          const choices = cases.map(({ when, form }) => ({ when, value: () => this.form(form, scope) }));
          return this.firstOf(
            choices,
            call(printer.functionName("no form"), printer.method("cases", "otherwise")),
            scope,
          );
        },
      });
    this.conversions.set(name, routine);
    return routine;
  }

  private form({ from, changes }: Form, scope: LexicalScope): Doc {
    const { printer } = this;
    const calls = changes.map(({ method, args }) =>
      printer.method("", method, ...args.map(({ expr }) => printer.value(expr, scope))),
    );
    return printer.chain(this.start(from, scope), ...calls);
  }

  private start(from: Form["from"], scope: LexicalScope): Doc {
    const { printer } = this;
    if ("conversion" in from)
      return printer.invoke(this.conversion(from.conversion), scope, printer.value(from.tensor.expr, scope));
    if (!("slot" in from)) return [printer.functionName("form of"), "(", printer.described("types", from.type), ")"];
    const temp = printer.method("out", "form of temp", String(from.slot), printer.text(from.name));
    return from.type === undefined ? temp : printer.method(temp, "with type", printer.described("types", from.type));
  }

  private steps(steps: Step[], scope: LexicalScope): Doc[] {
    return steps.flatMap((step, i) => {
      const docs = this.step(step, scope);
      // Braces end the variable's life, so that a later step may take its name.
      return step.kind === "let" && i < steps.length - 1 ? [block("", docs)] : docs;
    });
  }

  private step(step: Step, scope: LexicalScope): Doc[] {
    const { printer } = this;
    switch (step.kind) {
      case "let": {
        const { expr } = step.value;
        const value = printer.value(expr, scope);
        const [body, variable] = printer.within(scope, step.name, expr.type, false, (inner) =>
          this.steps(step.body, inner),
        );
        return [printer.constant(variable, value), ...body];
      }
      case "if": {
        const test = printer.method("out", "test", printer.value(step.test.expr, scope));
        const yes = block(["if (", test, ")"], this.steps(step.yes, scope));
        const no = this.steps(step.no, scope);
        if (no.length === 0) return [yes];
        return [[yes, step.no.length === 1 && step.no[0]?.kind === "if" ? [" else ", no] : block(" else", no)]];
      }
      case "for": {
        const { expr } = step.list;
        const list = printer.value(expr, scope);
        const [body, variable] = printer.within(scope, step.name, itemType(expr.type), true, (inner) =>
          this.steps(step.body, inner),
        );
        return [[hugging(`out.${printer.functionName("for each")}`, [list], printer.closure(body, variable)), ";"]];
      }
      case "fail":
        return [[printer.method("out", "fail", printer.text(step.message)), ";"]];
      case "operation": {
        const sides = [step.inputs, step.outputs].map((side) => printer.closure(this.steps(side, scope)));
        return [[printer.method("out", "emit", this.operation(step.target, scope), ...sides), ";"]];
      }
      case "parameter": {
        const add = printer.closure(this.steps(step.body, scope));
        return [[hugging(`out.${printer.functionName("add parameter")}`, [printer.text(step.name)], add), ";"]];
      }
      case "operand":
        return [[this.operand(step.operand, scope), ";"]];
    }
  }

  private operation({ name, extension }: OperationRef, scope: LexicalScope): Doc {
    if (extension !== undefined) return this.extensionId(extension, "operations", name, scope);
    this.emitted.add(name);
    return this.printer.described("operations", name);
  }

  private extensionId(extension: string, side: IdKind, name: string, scope: LexicalScope): Doc {
    const { printer } = this;
    const id = printer.invoke(this.ids.get(extension)?.[side].get(name) as Routine, scope);
    return call(printer.functionName("in extension"), printer.text(extension), id);
  }

  private operand(operand: Operand, scope: LexicalScope): Doc {
    const { printer } = this;
    const typed = ({ expr }: Formula): Doc => printer.typed(expr, scope);
    const add = (what: string, ...args: Doc[]): Doc => printer.method("out", `add ${what}`, ...args);
    const then = (first: Doc, method: string, formula?: Formula): Doc =>
      formula ? printer.chain(first, printer.method("", method, typed(formula))) : first;
    switch (operand.kind) {
      case "tensor": {
        const form = operand.form ? [this.form(operand.form, scope)] : [];
        return then(add("tensor", typed(operand.tensor), ...form), "with state", operand.state);
      }
      case "temp":
        return then(add("temp", String(operand.slot), this.form(operand.form, scope)), "with state", operand.state);
      case "result":
        return add("result", String(operand.slot), printer.text(operand.name));
      case "constant":
        return add(
          operand.shaped ? "shaped constant" : "constant",
          this.form(operand.form, scope),
          typed(operand.value),
        );
      case "table":
        return add("table", this.form(operand.form, scope), typed(operand.reals));
      case "hook":
        return printer.hook(operand.name, this.form(operand.form, scope), exprsIn(operand.args), scope);
      case "omitted":
        return add("omitted", printer.described("types", operand.type));
      case "extension": {
        const first = add("extension", this.extensionId(operand.extension, "operands", operand.name, scope));
        const parts = operand.data.map((part) => printer.method("", "append", typed(part)));
        return then(printer.chain(first, ...parts), "with string", operand.string);
      }
    }
  }
}
