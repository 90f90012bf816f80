/** Prints a pack's mappings as code that drives the engine's `Lowering`, which it knows as `m`. */
import type { Code, CompiledMappings } from "../engine/compiled.js";
import type {
  Conversion,
  ExtensionId,
  Form,
  Mappings,
  Operand,
  OperationRef,
  Step,
} from "../language/mapping/mapping.js";
import type { Formula, Pack } from "../language/pack/pack.js";
import { JsPrinter, type LocalNames, printCode } from "./expression.js";

const quote = JSON.stringify;

export function compileMappings(
  mappings: Mappings,
  helpers: Pack["helpers"],
  store: (code: Code) => Code,
): CompiledMappings {
  const { types, conversions, ops, fusions, entry } = mappings;
  const code = (print: (printer: StepPrinter) => string): Code => {
    const printer = new StepPrinter(mappings, helpers);
    const body = print(printer);
    return store(`${printer.declarations()}const m=a0;${body}`);
  };
  const ofSteps = (steps: Step[]): Code => code((printer) => printer.steps(steps, new Map()));
  const ofFormula = ({ expr }: Formula): Code => store(printCode(expr, helpers));
  const each = <T, R>(map: Map<string, T>, convert: (value: T, name: string) => R): Record<string, R> =>
    Object.fromEntries(Array.from(map, ([name, value]) => [name, convert(value, name)]));
  return {
    claims: ops.size > 0,
    types: each(types, ({ kind, storage }, name) => ({ name, kind, storage })),
    conversions: each(conversions, (conversion) => code((printer) => printer.conversion(conversion))),
    ops: each(ops, ({ steps, place }) => ({ code: ofSteps(steps), source: `${place.file}:${place.line}` })),
    fusions: fusions.map(({ id, members, mapping }) => ({
      id,
      members: ofFormula(members),
      code: ofSteps(mapping.steps),
    })),
    entry: entry && {
      function: ofFormula(entry.function),
      arguments: ofFormula(entry.arguments),
      results: ofFormula(entry.results),
    },
  };
}

class StepPrinter extends JsPrinter {
  constructor(
    private readonly mappings: Mappings,
    helpers: Pack["helpers"],
  ) {
    super(helpers);
  }

  conversion({ cases }: Conversion): string {
    const locals = new Map([["tensor", "a1"]]);
    const tries = cases.map(
      ({ when, form }) => `if(${when ? this.need(when, locals) : true})return ${this.form(form, locals)};`,
    );
    return `${tries.join("")}m.fail(\`The backend has no operand type for tensor \${a1.index}, which is \${a1.type??"unknown"}.\`)`;
  }

  steps(steps: Step[], locals: LocalNames): string {
    return steps.map((step) => this.step(step, locals)).join("");
  }

  private step(step: Step, locals: LocalNames): string {
    switch (step.kind) {
      case "let": {
        const name = this.variable();
        return `${name}=${this.metered(step.value.expr, locals)};${this.steps(step.body, new Map(locals).set(step.name, name))}`;
      }
      case "if":
        return `if(${this.need(step.test, locals)}){${this.steps(step.yes, locals)}}else{${this.steps(step.no, locals)}}`;
      case "for": {
        const item = this.variable();
        return `m.each(${this.need(step.list, locals)},${item}=>{${this.steps(step.body, new Map(locals).set(step.name, item))}});`;
      }
      case "fail":
        return `m.fail(${quote(step.message)});`;
      case "operation":
        return `m.operation(${this.head(step.target)},()=>{${this.steps(step.inputs, locals)}},()=>{${this.steps(step.outputs, locals)}});`;
      case "parameter":
        return `m.parameter(${quote(step.name)},()=>{${this.steps(step.body, locals)}});`;
      case "operand":
        return `${this.operand(step.operand, locals)};`;
    }
  }

  private operand(operand: Operand, locals: LocalNames): string {
    const need = (formula: Formula | undefined): string => (formula ? this.need(formula, locals) : "undefined");
    const form = "form" in operand && operand.form ? this.form(operand.form, locals) : "undefined";
    switch (operand.kind) {
      case "tensor": {
        const tensor = this.variable();
        return `(${tensor}=${need(operand.tensor)}).present?m.tensor(${tensor},${form},${need(operand.state)}):m.omitted()`;
      }
      case "temp":
        return `m.temp(${operand.slot},${form},${need(operand.state)})`;
      case "result":
        return `m.result(${operand.slot},${quote(operand.name)})`;
      case "constant":
        return `m.constant(${form},${need(operand.value)},${operand.shaped})`;
      case "table":
        return `m.table(${form},${need(operand.reals)})`;
      case "hook":
        return `m.hook(${quote(operand.name)},${form},[${operand.args.map(need)}])`;
      case "omitted":
        return `m.omitted(${quote(operand.type)})`;
      case "extension": {
        const id = this.id(this.mappings.extensions.get(operand.extension)?.operands.get(operand.name));
        return `m.extension({name:${quote(operand.extension)},id:${id}},[${operand.data.map(need)}],${need(operand.string)})`;
      }
    }
  }

  private head({ name, extension }: OperationRef): string {
    if (extension === undefined) return quote({ op: name, code: this.mappings.operations.get(name)?.code });
    const id = this.id(this.mappings.extensions.get(extension)?.operations.get(name));
    return `{op:"EXTENSION",code:${id},extension:{name:${quote(extension)},id:${id}}}`;
  }

  private id(cases: ExtensionId = []): string {
    const tries = cases.map(({ id, when }) => `${when ? this.need(when, new Map()) : true}?${id}:`);
    return `${tries.join("")}m.fail("The extension has no ID on this target.")`;
  }

  private form({ from, changes }: Form, locals: LocalNames): string {
    const calls = changes.map(({ method, args }) => `.${method}(${args.map((arg) => this.need(arg, locals))})`);
    return this.start(from, locals) + calls.join("");
  }

  private start(from: Form["from"], locals: LocalNames): string {
    if ("conversion" in from) return `m.convert(${quote(from.conversion)},${this.need(from.tensor, locals)})`;
    if (!("slot" in from)) return `m.form(${quote(from.type)})`;
    const retyped = from.type === undefined ? "" : `.withType(m.type(${quote(from.type)}))`;
    return `m.formOfTemp(${from.slot},${quote(from.name)})${retyped}`;
  }

  private need({ expr, text }: Formula, locals: LocalNames): string {
    return `m.need(${this.metered(expr, locals)},${quote(text)})`;
  }
}
