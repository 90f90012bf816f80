/** What printed mappings call to build the operations of one node. `language/mapping/mapping.ts` says what each step means. */
import type { TensorFacts, OperandFacts as TensorOperand } from "../conditions/facts.js";
import { all, type Maybe } from "../conditions/runtime.js";
import type { MappedOperand, MappedOperation } from "../report.js";
import { type Form, formOf, type OperandTypeInfo, UNKNOWN_VALUE } from "./form.js";

/** Ends the mapping of a node. It is no `Error`, since a check may meet very many and needs no stacks. */
export class Unmappable {
  constructor(
    readonly message: string,
    readonly undecided = message === UNKNOWN_VALUE,
  ) {}
}

type ScalarValue = boolean | number;
type ExtensionRef = NonNullable<MappedOperation["extension"]>;

/** JSON has no infinities and no NaN. */
const writable = (value: ScalarValue): ScalarValue | string =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

/** A small file can declare huge tensors, and a mapping may make constants to match. This bounds one model's report. */
export class OutputBudget {
  private left = 10_000_000;

  /** An operation or operand counts as 20 of a constant's elements. */
  take(elements = 20): void {
    this.left -= elements;
    if (this.left < 0) throw new Unmappable("The model's mappings are too large to report.");
  }
}

export class Lowering {
  readonly operations: MappedOperation[] = [];
  /** The tensors of the model that the operations read and write. */
  readonly read: number[] = [];
  readonly written: number[] = [];
  private operands: MappedOperand[] = [];
  private parameters: [string, MappedOperand][] = [];
  private readonly slots: [MappedOperand, Form][] = [];
  private temps = 0;

  /** Without a budget, this only finds out whether the mapping succeeds: operands are left bare. */
  constructor(
    private readonly budget: OutputBudget | undefined,
    private readonly types: Readonly<Record<string, OperandTypeInfo>>,
    /** Runs one of the pack's conversions. */
    readonly convert: (name: string, tensor: TensorOperand) => Form,
  ) {}

  type(name: string): OperandTypeInfo {
    return this.types[name] as OperandTypeInfo;
  }

  form(type: string): Form {
    return formOf(this.type(type));
  }

  formOfTemp(slot: number, name: string): Form {
    return this.slot(slot, name)[1];
  }

  fail(message: string): never {
    throw new Unmappable(message);
  }

  /** `text` is the expression that gave the value. */
  need<T>(value: Maybe<T>, text: string): T {
    if (value === undefined) throw new Unmappable(`The value of ${text} is not known.`, true);
    return value;
  }

  each<T>(items: ArrayLike<T>, body: (item: T) => void): void {
    const finished = all(items, (item) => {
      body(item);
      return true;
    });
    if (!finished) this.fail("The mapping takes too many steps.");
  }

  operation(head: Omit<MappedOperation, "inputs" | "outputs">, addInputs: () => void, addOutputs: () => void): void {
    this.budget?.take();
    const outer = this.parameters;
    this.parameters = [];
    const [inputs, outputs] = [this.collect(addInputs), this.collect(addOutputs)];
    for (const { tensor } of inputs) if (tensor !== undefined) this.read.push(tensor);
    for (const { tensor } of outputs) if (tensor !== undefined) this.written.push(tensor);
    const named = this.parameters.length > 0 && { parameters: Object.fromEntries(this.parameters) };
    if (this.budget) this.operations.push({ ...head, inputs, outputs, ...named });
    this.parameters = outer;
  }

  parameter(name: string, add: () => void): void {
    const [operand, second] = this.collect(add);
    if (second) this.fail(`The parameter ${name} has more than one operand.`);
    if (operand) this.parameters.push([name, operand]);
  }

  tensor(tensor: TensorFacts, form?: Form, state?: TensorOperand): void {
    this.add({ tensor: tensor.index, ...(form && this.declared(form)), ...this.stateOf(state) });
  }

  temp(slot: number, form: Form, state?: TensorOperand): void {
    const operand = { temp: this.temps++, ...this.declared(form) };
    this.slots[slot] = [operand, form];
    this.add({ ...operand, ...this.stateOf(state) });
  }

  result(slot: number, name: string): void {
    this.add(this.slot(slot, name)[0]);
  }

  constant(form: Form, value: ScalarValue | ArrayLike<ScalarValue>, shaped: boolean): void {
    const values = typeof value === "object" ? value : [value];
    const declared = this.declared(shaped ? form : form.withShape([values.length]));
    const misfit = form.misfit(values);
    if (misfit) this.fail(misfit);
    if (typeof value === "object") this.budget?.take(value.length);
    const elements = this.budget ? Array.from(values, writable) : [];
    this.add({ ...declared, value: typeof value === "object" ? elements : writable(value) });
  }

  table(form: Form, reals: ArrayLike<number>): void {
    this.constant(form, form.quantize(reals) ?? this.fail(UNKNOWN_VALUE), false);
  }

  hook(hook: string, form: Form, args: unknown[]): void {
    this.add({ hook, args: args.map(plain), ...this.declared(form) });
  }

  omitted(type?: string): void {
    this.add(type === undefined ? { omitted: true } : { omitted: true, type });
  }

  extension(extension: ExtensionRef, data: (string | ArrayLike<number>)[], string?: string): void {
    const bytes = data.reduce(
      (total, part) => total + (typeof part === "string" ? new TextEncoder().encode(part) : part).length,
      0,
    );
    this.add(string === undefined ? { extension, bytes } : { extension, bytes, string });
  }

  private add(operand: MappedOperand): void {
    this.budget?.take(20 + 2 * (operand.scales?.length ?? 0));
    this.operands.push(operand);
  }

  private collect(add: () => void): MappedOperand[] {
    const [outer, operands] = [this.operands, [] as MappedOperand[]];
    this.operands = operands;
    add();
    this.operands = outer;
    return operands;
  }

  private slot(slot: number, name: string): [MappedOperand, Form] {
    return this.slots[slot] ?? this.fail(`No operation has written the temporary ${name}.`);
  }

  private declared(form: Form): MappedOperand | undefined {
    const flaw = form.flaw();
    return flaw === undefined ? this.budget && form.declared() : this.fail(flaw);
  }

  private stateOf(state: TensorOperand | undefined): MappedOperand {
    if (!state) return {};
    return { state: state.present ? state.index : this.fail("The tensor that holds the state is absent.") };
  }
}

/** A hook's argument as JSON: a tensor by its index, which is -1 for an absent one. */
function plain(value: unknown): unknown {
  if (typeof value !== "object") return typeof value === "number" ? writable(value) : value;
  if ("length" in (value as object)) return Array.from(value as ArrayLike<unknown>, plain);
  return (value as { index?: number }).index ?? -1;
}
